"""Time a cold `check` beside markdown-it-py merely parsing the same books, and beside markdownlint-cli2.

python benchmarks/cold_check.py [BOOKS] [--runs N]

Each is a fresh process, and nothing is cached between runs. Exits 1 above the bar.
"""

import argparse
import shutil

from timing import REAL_BOOKS, bare_parse, compare, report, terhia_lint_command

from terhia_lint.api import load_books

BAR = 2
BAR_MEGABYTES = 150
CHECK = "terhia-lint check"


def main():
    parser = argparse.ArgumentParser(description="Time check beside a bare parse.")
    parser.add_argument("books", nargs="?", default=REAL_BOOKS)
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()
    files = list(load_books(arguments.books).files.values())
    commands = {
        "markdown-it-py, parse only": bare_parse(files),
        CHECK: terhia_lint_command("check", arguments.books),
    }
    if linter := shutil.which("markdownlint-cli2"):
        commands["markdownlint-cli2"] = [linter, *files]
    cost, ratio = report(compare(commands, arguments.runs))[CHECK]
    print(f"bar: {BAR}× and {BAR_MEGABYTES} MB")
    return ratio > BAR or cost.megabytes > BAR_MEGABYTES


if __name__ == "__main__":
    raise SystemExit(main())
