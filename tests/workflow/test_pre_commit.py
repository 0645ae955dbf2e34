"""The author's day, with the real git and pre-commit."""

import re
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


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def lines_with(file, pattern):
    lines = enumerate(file.read_text("utf-8").split("\n"), 1)
    return [f"{file.name}:{number}:" for number, line in lines if re.search(pattern, line)]


def start(shell):
    shell("terhia-lint", "init", "--pre-commit", "--workflow")
    shell("terhia-lint", "check", status=1)
    shell("terhia-lint", "check", "--write-baseline")
    shell("pre-commit", "install")
    return commit(shell)


def test_a_changed_value_is_stopped_listed_and_fixed(shell, repository):
    guide, beasts = (repository / TABLE_TOP / FILE_OF[book] for book in ("GMG", "GB"))
    # With no tier named, nothing says which Boss's Vigor this should become.
    edit(guide, "Price a fight in", "A Boss with Vigor 380 is dear. Price a fight in")
    assert "Passed" in start(shell)
    edit(guide, "## 2. Opposition\n", "## 2. Opposition\n\nEnemies are built in two steps.\n")
    assert "Passed" in commit(shell)

    edit(guide, "**380**", "**400**")
    stopped = commit(shell, status=1)
    copies = [place for book in (guide, beasts) for place in lines_with(book, r"\| 380 \||Vigor 380")]
    assert len(copies) >= 6
    assert [place for place in copies if place not in stopped] == []
    assert "missing-target" not in stopped

    fixed = shell("terhia-lint", "check", "--fix", "--unsafe-fixes", "--fail-on", "warning", status=1)
    (left,) = [place for book in (guide, beasts) for place in lines_with(book, r"\| 380 \||Vigor 380")]
    assert f"--> {TABLE_TOP}/{left}" in fixed
    after = guide.read_bytes(), beasts.read_bytes()
    shell("terhia-lint", "check", "--fix", "--unsafe-fixes", "--fail-on", "never")
    assert (guide.read_bytes(), beasts.read_bytes()) == after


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
