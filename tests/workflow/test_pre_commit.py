"""The author's day, with the real git and pre-commit."""

import subprocess

import pytest
import yaml
from support import FILE_OF, write_files

TABLE_TOP = "adaptations/table top"


@pytest.fixture
def shell(repository, environment):
    def run(*command, status=0, cwd=repository):
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    run("git", "init")
    return run


def commit(shell, status=0):
    shell("git", "add", "--all")
    return shell("git", "commit", "--message", "Edit", status=status)


def start(shell):
    shell("terhia-lint", "init", "--pre-commit", "--workflow")
    shell("terhia-lint", "check", status=1)
    shell("terhia-lint", "check", "--write-baseline")
    shell("pre-commit", "install")
    return commit(shell)


def test_a_deletion_alone_runs_the_check(shell, repository):
    start(shell)
    (repository / TABLE_TOP / FILE_OF["PG"]).unlink()
    assert f"{FILE_OF['PG']}, but there is no such file" in commit(shell, status=1)


def test_the_hooks_that_this_repository_publishes(shell, repository, installable):
    for command in (["init"], ["add", "--all"], ["commit", "--message", "Release"], ["tag", "v1"]):
        shell("git", *command, cwd=installable)
    hooks = [{"id": "terhia-lint", "verbose": True}, {"id": "terhia-lint-compile"}]
    config = {"repos": [{"repo": str(installable), "rev": "v1", "hooks": hooks}]}
    write_files(repository, {".pre-commit-config.yaml": yaml.safe_dump(config), ".gitignore": "build/\n"})
    output = start(shell)
    assert (output.count("Passed"), output.count("Read 3 files")) == (2, 1)
    assert (repository / "build" / "rules-pack.json").exists()
