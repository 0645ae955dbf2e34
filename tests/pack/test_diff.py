import json
import subprocess

import pytest
from pack_support import BOOKS, TEXTS, edited
from support import FILE_OF, run, write_files

STRONGER = edited("**44** (v0", "**50** (v0")


def diff(folder, files, *arguments):
    write_files(folder / "new", files)
    result = run(folder, "diff", BOOKS, "new", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        (("**44** (v0", "**50** (v0"), ["changed Novice Boss Vigor 44 → 50"]),
        (("Hex · Quick · 1", "Hex · Quick · 3"), ["changed Tinker: Pull Strain 1 → 3"]),
        (("| d6 | 7 |", "| d10 | 7 |"), ["changed Adept Rank Die 1d6 → 1d10"]),
        (("**Oiled**", "**Greased**"), ["renamed Tinker: Oiled → Greased"]),
        (
            ("**Oiled** · passive · you never squeak.", "**Kick** · Hex · Move · 1 · ow."),
            ["added Tinker: Kick", "removed Tinker: Oiled"],
        ),
        (("(22): it dives", "(20): it dives"), ["changed the Mill Eel Phases 2 Vigor 22 → 20"]),
        (("ruled (R2) |", "open |"), ["changed H1 Status ruled → open", "changed H1 Ruling R2 → none"]),
        (
            ("Lay a role over", "Put a role over"),
            ['changed GMG: Roles: "Lay a role over…" → "Put a role over…"'],
        ),
        (("### 1.2 Roles", "### 1.2 Enemy roles"), ["renamed GMG: Roles → Enemy roles"]),
        (
            ("### 1.2", "### 1.7", "§1.2", "§1.7", "## 2. Ex", "\n\n## 2. Ex"),
            ["moved GMG: Roles §1.2 → §1.7"],
        ),
    ],
)
def test_each_edit_is_told_once(tmp_path, edits, expected):
    changes = json.loads(diff(tmp_path, edited(*edits), "--format", "json"))["changes"]
    assert [f"{change['change']} {change['summary']}" for change in changes] == expected


def test_prose_edit_is_not_hidden_by_a_number_beside_it(tmp_path):
    output = diff(tmp_path, edited("Vigor 44, Guard", "Vigor 48, Guard", "(eel)", "(a very old pike)"))
    assert "Vigor 44 → 48" in output
    assert "very old pike" in output


def test_json_gives_typed_values(tmp_path):
    (change,) = json.loads(diff(tmp_path, STRONGER, "--format", "json"))["changes"]
    assert [change[key] for key in ("id", "field", "old", "new")] == ["tiers/novice", "boss.vigor", 44, 50]


def test_markdown_keeps_names_as_text(tmp_path):
    output = diff(tmp_path, edited("**Oiled**", "**Oiled \\<x\\>**"), "--format", "markdown")
    assert output == "## Abilities\n\n- **Renamed** Tinker: Oiled → Oiled \\<x\\>\n"


def test_packs_and_their_folders(tmp_path):
    run(tmp_path, "compile", BOOKS, "--out", "old")
    run(write_files(tmp_path / "new", STRONGER), "compile", "--out", "../out")
    assert "Vigor 44 → 50" in run(tmp_path, "diff", "old/rules-pack.json", "out").stdout
    assert run(tmp_path, "diff", "old", BOOKS).stdout == "No changes.\n"


@pytest.fixture
def repository(tmp_path):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-C", tmp_path]
    subprocess.run([*git, "init", "-q"], check=True)
    for files in ({"GMG": b"\0"}, TEXTS, STRONGER):
        write_files(tmp_path / "bücher", files)
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", "Edit"], check=True)
    return tmp_path


@pytest.mark.parametrize(
    ("where", "old", "new"),
    [(".", "HEAD~1", "HEAD"), ("bücher", "HEAD~1", "."), (".", "HEAD~1:bücher", "bücher")],
)
def test_git_revisions(repository, where, old, new):
    assert run(repository / where, "diff", old, new).stdout.endswith(
        "Novice Boss Vigor 44 → 50\n\n1 changed.\n"
    )


@pytest.mark.parametrize(
    ("old", "message"),
    [
        ("v9", "v9: no such file, folder or git revision"),
        ("HEAD:elsewhere", "has no books at elsewhere"),
        ("HEAD~2", f"HEAD~2:bücher/{FILE_OF['GMG']}"),
    ],
)
def test_bad_edition_is_an_input_error(repository, old, message):
    result = run(repository, "diff", old, "HEAD")
    assert result.exit_code == 2
    assert message in result.stderr
