from terhia_lint.cli import run

run()
