"""`register --since`."""

import json
import subprocess

import pytest
from support import run, write_files

OLD = """# Ferry

## 1. Fares

A crossing costs a coin.

## 2. Register

| # | Rule | Where | Note |
|---|---|---|---|
| F1 | Pets ride free | §1 | |
| F2 | Carts pay 4 | §1 | |
"""
NEW = OLD.replace("pay 4", "pay 6").replace("1. Fares", "3. Fares").replace("§1", "§3")
NEW += "| F3 | Ghosts pay \\<b\\>twice | §3 | |\n"


@pytest.fixture
def ferry(tmp_path):
    write_files(tmp_path, {"rules.md": OLD, "terhia-lint.toml": "registers.F = {}\n"})
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-C", tmp_path]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Begin"]):
        subprocess.run([*git, *command], check=True)
    return write_files(tmp_path, {"rules.md": NEW})


def rows(folder, *arguments):
    return json.loads(run(folder, "register", "--format", "json", *arguments).stdout)["rows"]


def test_new_and_changed_rows(ferry):
    assert [(row["id"], row["change"], row["edits"]) for row in rows(ferry, "--since", "HEAD")] == [
        ("F2", "changed", ['Rule "Carts pay 4" → "Carts pay 6"']),
        ("F3", "added", []),
    ]
    assert '\n    Rule "Carts pay 4" → "Carts pay 6"\n' in run(ferry, "register", "--since", "HEAD").stdout


def test_filters_still_apply_and_nothing_is_compared_unasked(ferry):
    assert rows(ferry, "--since", "HEAD", "--status", "ruled") == []
    assert ["change" in row for row in rows(ferry)] == [False] * 3


def test_markdown(ferry):
    assert run(ferry, "register", "--since", "HEAD", "--format", "markdown").stdout == (
        "## New rows\n\n- **F3** (rules, open) Ghosts pay \\<b\\>twice\n\n"
        "## Changed rows\n\n- **F2** (rules, open) Carts pay 6\n"
        '  - **Changed** Rule "Carts pay 4" → "Carts pay 6"\n\n2 rows: 2 open.\n'
    )


def test_unchanged_books(ferry):
    assert run(write_files(ferry, {"rules.md": OLD}), "register", "--since", "HEAD").stdout == "0 rows\n"


@pytest.mark.parametrize("since", ["v9", "HEAD~4"])
def test_missing_edition_is_an_error(ferry, since):
    result = run(ferry, "register", "--since", since)
    assert (result.exit_code, result.stdout) == (2, "")
    assert since in result.stderr
