"""`review`, and the baseline entries that rest on an edit. One small rule stands in for the real ones."""

import io
import json
import re
from contextlib import chdir

import pytest
from click.testing import CliRunner
from support import findings, run, write_files
from versions import commit, git

from terhia_lint.cli import main
from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.rules import stale_value

BASELINE = "terhia-lint.baseline.json"
BOOK = "# Rules\n\nThe toll is 40.\n\nBring 40 for the bridge.\n\nA mill has 40 sacks.\n\nCarts pay 40.\n"


def numbers(rulebook):
    texts = rulebook.books[0].document.texts
    return [(m[0], text.span(*m.span())) for text in texts for m in re.finditer(r"\d+", text.plain)]


def left_behind(rulebook):
    (new, source), *copies = numbers(rulebook)
    old = numbers(rulebook.earlier)[0][0] if rulebook.earlier else new
    cause = Related(source, f"The toll went from {old} to {new}")
    for span in (span for written, span in copies if written == old != new):
        proposal = Fix(span, new, safe=False)
        yield Diagnostic("warning", span, "Left behind", old, new, (cause,), cause=cause, proposal=proposal)


@pytest.fixture
def books(tmp_path, monkeypatch):
    monkeypatch.setattr(stale_value, "check", left_behind)
    settings = 'select = ["stale-value", "missing-target"]\nfail-on = "warning"\n'
    commit(tmp_path / "game", {"rules.md": BOOK, "terhia-lint.toml": settings})
    return write_files(tmp_path / "game", {"rules.md": BOOK.replace("40", "55", 1)})


def review(folder, answers):
    with chdir(folder):
        return CliRunner(env={"TERHIA_LINT_DEBUG": "1"}).invoke(
            main, ["review"], answers, catch_exceptions=False
        )


def written(folder):
    return re.findall(r"\d+", (folder / "rules.md").read_text())


def entries(folder):
    return [
        entry for shelf in json.loads((folder / BASELINE).read_text())["findings"].values() for entry in shelf
    ]


class Typist(io.BytesIO):
    """Gives one answer a read, and calls whatever stands between the answers."""

    def __init__(self, *steps):
        self.steps = list(steps)

    def read1(self, size=-1):
        while size and self.steps and callable(self.steps[0]):
            self.steps.pop(0)()
        return self.steps.pop(0) if size and self.steps else b""


def test_check_groups_them_and_never_applies_a_proposal(books):
    output = run(books, "check", "--fix", "--unsafe-fixes").stdout
    assert output.splitlines()[0].endswith(" went from 40 to 55: 3 places follow")
    assert "`terhia-lint review`" in output
    assert written(books) == ["55", "40", "40", "40"]


def test_rewrite_accept_and_leave(books):
    result = review(books, "r\na\nl\n")
    assert (result.exit_code, written(books)) == (1, ["55", "55", "40", "40"])
    assert "1 rewritten, 1 accepted, 1 left." in result.stdout
    first = result.stdout.split("(2/3)")[0]
    assert all(line in first for line in ("Bring 40 for the bridge.", "The toll is 55.", "write: 55"))
    assert [finding["line"] for finding in findings(books)] == [9]
    assert review(books, "y\n").exit_code == 0
    assert "Nothing to review." in review(books, "").stdout


@pytest.mark.parametrize("answers", ["r\nq\nr\n", "r\n", "?\nwhat\n\nr\n"])
def test_quitting_or_running_out_of_answers_keeps_those_given(books, answers):
    result = review(books, answers)
    assert (result.exit_code, written(books)) == (1, ["55", "55", "40", "40"])
    assert "1 rewritten, 0 accepted, 0 left, 2 not reviewed." in result.stdout
    assert ("in a terminal" in result.stderr) == ("q" not in answers)


def test_an_interruption_keeps_them_too(books):
    def interrupt():
        raise KeyboardInterrupt

    result = review(books, Typist(b"r\n", b"a\n", interrupt))
    assert (result.exit_code, written(books), len(entries(books))) == (130, ["55", "55", "40", "40"], 1)


def test_a_book_that_is_saved_meanwhile_is_checked_again_and_not_overwritten(books):
    reworded = BOOK.replace("40", "55", 1).replace("Bring 40", "Bring coin")
    result = review(books, Typist(lambda: write_files(books, {"rules.md": reworded}), b"r\n", b"q\n"))
    assert "checked again" in result.stdout
    assert (books / "rules.md").read_text() == reworded


def test_a_finding_without_a_rewriting(books):
    write_files(books, {"rules.md": BOOK + "\nSee [the map](nowhere.md).\n"})
    assert "0 rewritten, 0 accepted, 1 left." in review(books, "r\n").stdout
    result = review(books, "a\n")
    assert ("[r]ewrite" in result.stdout, result.exit_code) == (False, 0)
    assert "edit" not in entries(books)[0]


@pytest.mark.parametrize(
    "accept", [lambda f: review(f, "a\na\na\n"), lambda f: run(f, "check", "--write-baseline")]
)
def test_what_was_accepted_is_quiet_after_the_commit_and_still_hidden_from_ci(books, accept):
    accept(books)
    commit(books, {})
    after = run(books, "check")
    assert (after.exit_code, "no longer needed" in after.stdout) == (0, False)
    assert findings(books, "--since", "HEAD~1") == []
    commit(books, {"rules.md": BOOK.replace("40", "60", 1)})
    assert findings(books, "--since", "HEAD~2") == []
    assert len(findings(books, "--since", "HEAD~2", "--no-baseline")) == 3


def test_an_entry_is_dropped_once_its_edit_has_reached_the_main_branch(books):
    git(books, "update-ref", "refs/remotes/origin/main", "HEAD")
    review(books, "r\na\nr\n")
    commit(books, {})
    run(books, "check", "--prune-baseline")
    assert len(entries(books)) == 1
    git(books, "update-ref", "refs/remotes/origin/main", "HEAD")
    write_files(books, {"rules.md": (books / "rules.md").read_text().replace("55", "70", 1)})
    review(books, "a\nq\n")
    assert [entry["found"] for entry in entries(books)] == ["55"]


def test_without_a_remote_pruning_drops_it_after_the_commit(books):
    review(books, "r\na\nr\n")
    assert "0 added, 0 removed" in run(books, "check", "--prune-baseline").stdout
    commit(books, {})
    assert "holds 0 findings: 0 added, 1 removed" in run(books, "check", "--prune-baseline").stdout


def test_the_pack_is_compared_with_nothing(books):
    run(books, "compile")
    assert json.loads((books / "build/rules-pack.json").read_text())["diagnostics"] == []
