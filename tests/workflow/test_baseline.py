import json
import subprocess

import pytest
from support import FILE_OF, SAMPLE, findings, load, run, write_files

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.loading.config import find_config
from terhia_lint.rules import missing_target
from terhia_lint.workflow.checking import check_rulebook

BASELINE = "terhia-lint.baseline.json"
FAULT = "A tired walker must first consult §7.4 before crossing any ford."
TABLE = "| Act | Where |\n|:--|:--|\n| Swim | §8.2 |\n"
BOOK = f"# Rules\n\n## 1. Moving\n\nRoads are quick. {FAULT} Hills are slow.\n\n## 2. Resting\n\n{TABLE}"


def edit(folder, old, new):
    text = (folder / "rules.md").read_text("utf-8")
    assert old in text
    write_files(folder, {"rules.md": text.replace(old, new)})


def summary(folder, *flags):
    return json.loads(run(folder, "check", "--format", "json", *flags).stdout)["summary"]


@pytest.fixture
def books(tmp_path):
    write_files(tmp_path, {"rules.md": BOOK})
    assert run(tmp_path, "check", "--write-baseline").exit_code == 0
    return tmp_path


def test_later_runs_pick_it_up(books):
    result = run(books, "check")
    assert (result.exit_code, "(2 baselined)" in result.stdout) == (0, True)
    assert len(findings(books, "--no-baseline")) == 2


UNRELATED = [
    ("# Rules\n", "# Rules\n\nA new opening.\n\nAnd more.\n"),
    ("## 1. Moving", "## 1. Before play\n\n## 2. Moving"),
    ("Roads are quick.", "Paved roads are very quick indeed. So are rivers."),
    ("Hills are slow.", "Hills halve your pace."),
    ("first consult", "first\nconsult"),
    ("| Swim |", "| Climb | none |\n|  Swim   |"),
    ("\n", "\r\n"),
]


@pytest.mark.parametrize(("old", "new"), UNRELATED)
def test_fingerprints_survive_unrelated_edits(books, old, new):
    def fingerprints():
        return [d["fingerprint"] for d in findings(books, "--no-baseline", "--select", "missing-target")]

    before = fingerprints()
    edit(books, old, new)
    assert fingerprints() == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *UNRELATED,
        ("first consult", "always read"),
        ("## 2. Resting", "## 2. Making camp"),
        (f"{FAULT} Hills are slow.\n\n## 2. Resting\n", f"\n\n## 2. Resting\n\n{FAULT}\n"),
    ],
)
def test_it_survives_edits(books, old, new):
    edit(books, old, new)
    after = summary(books, "--select", "missing-target")
    assert (after["errors"], after["baselined"], after["unneeded_baseline_entries"]) == (0, 2, [])


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("§7.4", "§7.5", 5),
        ("# Rules\n", f"# Rules\n\n{FAULT}\n", 3),
        ("## 1. Moving\n", f"## 1. Moving\n\n{FAULT}\n", 5),
        ("Hills are slow.", f"Hills are slow.\n\n{FAULT}", 7),
        ("## 2. Resting", f"{TABLE}\n## 2. Resting", 9),
        (f"## 2. Resting\n\n{TABLE}", f"{TABLE}\n## 2. Resting", 9),
        ("| Swim | §8.2 |", "| Swim | none |\n| Climb | §8.2 |", 12),
        (f"{FAULT} Hills are slow.", "\n\nMounts have their own table in §7.4.", 7),
        (
            FAULT,
            f"{FAULT.replace('§7.4', '§2')} A rider must first consult §7.4 before crossing any bridge.",
            5,
        ),
        (
            FAULT,
            f"{FAULT.replace('§7.4', '§2')}\n\nA mule must first consult §7.4 before crossing any ford.",
            7,
        ),
        (FAULT, "Any ferryman will consult §7.4 before dusk.", 5),
    ],
)
def test_it_hides_neither_a_new_fault_nor_the_same_in_a_new_place(books, old, new, line):
    edit(books, old, new)
    assert [finding["line"] for finding in findings(books)] == [line]


def test_a_doubtful_citation_is_known_by_its_target_and_not_by_its_number(tmp_path, monkeypatch):
    def doubt_every_citation(rulebook):
        for citation in (reference.citation for reference in rulebook.references):
            yield Diagnostic("warning", citation.span, "Doubtful", citation.written, f"{citation.written}.1")

    monkeypatch.setattr(missing_target, "check", doubt_every_citation)
    run(write_files(tmp_path, {"rules.md": BOOK.replace("§7.4", "§2")}), "check", "--write-baseline")
    edit(tmp_path, "## 2. Resting", "## 2. Hunting\n\nBring a bow.\n\n## 3. Resting")
    assert [finding["found"] for finding in findings(tmp_path, "--select", "missing-target")] == ["§2"]
    edit(tmp_path, "§2", "§3")
    assert findings(tmp_path, "--select", "missing-target") == []


def test_a_stale_copy_is_reported_again_when_its_source_changes(tmp_path):
    books = write_files(tmp_path, {file.name: file.read_bytes() for file in SAMPLE.glob("*.md")})
    run(books, "check", "--write-baseline")
    write_files(books, {"GMG": (books / FILE_OF["GMG"]).read_bytes().replace(b"64 / 132", b"64 / 140")})
    assert ("126", "140") in [(finding["found"], finding["expected"]) for finding in findings(books)]


def test_it_tells_of_an_entry_that_is_no_longer_needed(books):
    edit(books, "§7.4", "§2")
    result = run(books, "check", "--fail-on", "warning")
    assert result.exit_code == 0
    assert "1 baseline entry is no longer needed" in result.stdout
    assert "missing-target in rules, Moving: §7.4" in result.stdout


def test_pruning_accepts_nothing_new(books):
    edit(books, "§7.4", "§7.5")
    assert "holds 1 finding: 0 added, 1 removed" in run(books, "check", "--prune-baseline").stdout
    assert [finding["found"] for finding in findings(books)] == ["§7.5"]


@pytest.mark.parametrize("flags", [["other.md"], ["--ignore", "missing-target"]])
def test_a_partial_run_leaves_the_rest_alone(books, flags):
    write_files(books, {"other.md": "# Other\n"})
    before = (books / BASELINE).read_bytes()
    assert summary(books, "--write-baseline", *flags)["unneeded_baseline_entries"] == []
    assert (books / BASELINE).read_bytes() == before


def test_the_entries_of_a_deleted_book_are_not_needed(books):
    (books / "rules.md").unlink()
    assert len(summary(write_files(books, {"other.md": "# Other\n"}))["unneeded_baseline_entries"]) == 2


@pytest.mark.parametrize("marker", [{".git/HEAD": ""}, {"terhia-lint.toml": ""}])
def test_it_is_found_from_a_folder_below(books, marker):
    write_files(books, {**marker, "below/.keep": ""})
    assert summary(books / "below", "..")["baselined"] == 2


def test_an_editor_finds_it_whatever_its_working_folder(books):
    assert check_rulebook(load(books), find_config(books)).baselined == 2


def test_it_can_be_moved_or_switched_off(books):
    write_files(books, {"terhia-lint.toml": "baseline = false"})
    assert len(findings(books)) == 2
    write_files(books, {"terhia-lint.toml": 'baseline = "meta/known.json"'})
    run(books, "check", "--write-baseline")
    assert (books / "meta" / "known.json").read_bytes() == (books / BASELINE).read_bytes()


def test_two_branches_merge(books):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *arguments], cwd=books, check=True, capture_output=True)

    git("init", "--initial-branch", "start")
    git("add", ".")
    git("commit", "-m", "Start")
    for branch, old, new in (("one", "§7.4", "§7.5"), ("two", "§8.2", "§8.3")):
        git("switch", "-c", branch, "start")
        edit(books, old, new)
        run(books, "check", "--write-baseline")
        git("commit", "-am", "Edit")
    git("merge", "one", "-m", "Merge")
    after = summary(books)
    assert (after["errors"], after["baselined"], after["unneeded_baseline_entries"]) == (0, 2, [])


@pytest.mark.parametrize("flags", [[], ["--write-baseline"]])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{\n<<<<<<< HEAD\n", ":2: holds a merge conflict"),
        ('{\n"schema_version": 1,\n', ":3: is not valid JSON"),
        ('{"schema_version": 2}', "upgrade terhia-lint"),
        ("[]", "is not a baseline"),
        ('{"schema_version": 1,\n"findings": {"00": [\n{"rule": "x"}\n]}}', ":3: is not a baseline"),
    ],
)
def test_a_broken_one_is_refused_and_kept(books, text, message, flags):
    result = run(write_files(books, {BASELINE: text}), "check", *flags)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert (books / BASELINE).read_text() == text
