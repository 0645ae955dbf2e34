"""`check --tracked` sees what a clone of the commit would."""

import pytest
from support import findings, run, write_files
from versions import commit, git


@pytest.fixture
def books(tmp_path):
    commit(tmp_path, {"rules.md": "# Rules\n", ".gitignore": "private.md\n"})
    return tmp_path


@pytest.mark.parametrize("draft", ["draft.md", "drafts/deep/one.md", "private.md"])
def test_a_draft_does_not_block_a_commit(books, draft):
    write_files(books, {draft: "# Draft\n\nSee [the map](nowhere.md).\n"})
    assert (len(findings(books)), findings(books, "--tracked")) == (1, [])
    git(books, "add", "--force", draft)
    assert len(findings(books, "--tracked")) == 1


@pytest.mark.parametrize("target", ["boats.md", "art/map.png", "/boats.md"])
def test_a_link_to_a_file_that_was_never_added(books, target):
    write_files(books, {"rules.md": f"# Rules\n\nSee [this]({target}).\n", target.lstrip("/"): "# Boats\n"})
    assert findings(books) == []
    (finding,) = findings(books, "--tracked")
    assert (finding["rule"], finding["line"], "git add" in finding["message"]) == ("missing-target", 3, True)
    git(books, "add", target.lstrip("/"))
    assert findings(books, "--tracked") == []


def test_the_configuration_its_books_and_the_baseline_must_be_added(books):
    write_files(books, {"terhia-lint.toml": 'paths = ["rules.md", "boats.md"]', "boats.md": "# Boats\n"})
    run(books, "check", "--write-baseline")
    for name in ("terhia-lint.toml", "boats.md", "terhia-lint.baseline.json"):
        result = run(books, "check", "--tracked")
        assert (result.exit_code, f"{name}: is not in git" in result.stderr) == (2, True)
        git(books, "add", name)
    assert run(books, "check", "--tracked").exit_code == 0


def test_the_index_of_a_partial_commit_counts(books, monkeypatch):
    (books / ".git/next-index").write_bytes((books / ".git/index").read_bytes())
    git(write_files(books, {"draft.md": "# Draft\n\nSee [the map](nowhere.md).\n"}), "add", "draft.md")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/next-index")
    assert findings(books, "--tracked") == []


def test_outside_git_every_file_counts(tmp_path):
    assert len(findings(write_files(tmp_path, {"a.md": "# A\n\n[Map](nowhere.md)\n"}), "--tracked")) == 1
