"""Which edition the books are compared with, in every state that a repository can be in."""

import json
import subprocess

import pytest
from support import load, run, write_files
from versions import commit, git

OLD = "# Rules\n\nA raft seats 4.\n\nOars are sold in pairs.\n\nTolls are paid ashore.\n"
NEW = OLD.replace("4", "5")
OTHER = "# Towns\n\nEvery town has a quay.\n"


@pytest.fixture
def books(tmp_path):
    folder = tmp_path / "my game"
    commit(folder, {"books/rulés.md": OLD, "books/towns.md": OTHER})
    return write_files(folder, {"books/rulés.md": NEW})


def compared(folder, *flags):
    result = run(folder, "check", "--format", "json", "--fail-on", "never", *flags)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["summary"]["compared"]


def old_texts(folder):
    return {book.name: book.document.source.text for book in load(folder).earlier.books}


def test_head_is_the_default_and_an_unchanged_book_is_the_same_object(books):
    rulebook = load(books)
    assert old_texts(books) == {"rulés": OLD, "towns": OTHER}
    assert rulebook.earlier.by_name["towns"] is rulebook.by_name["towns"]
    head = git(books, "rev-parse", "HEAD")
    expected = {"with": "HEAD", "commit": head, "changed": ["rulés"], "new": [], "note": None}
    assert compared(books) == compared(books / "books") == expected
    assert f"Compared with HEAD ({head[:7]}): rulés changed" in run(books, "check").stdout


def test_a_stored_result_does_not_outlive_a_commit(books):
    assert compared(books)["changed"] == compared(books)["changed"] == ["rulés"]
    commit(books, {})
    assert compared(books)["changed"] == []


def test_one_git_process_reads_the_edition(books, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(a) or start(*a, **k))
    assert compared(books)["changed"] == ["rulés"]
    assert len(started) == 1


@pytest.mark.parametrize("revision", ["HEAD~1", "v1", ":/Edit", "main^"])
def test_any_revision(books, revision):
    git(books, "tag", "--annotate", "--message", "First", "v1")
    write_files(books, {"books/towns.md": OTHER + "\nAnd an inn.\n"})
    git(books, "commit", "--all", "--message", "Second")
    assert compared(books, "--since", revision)["changed"] == ["rulés", "towns"]


def test_line_ends_are_no_change(books):
    write_files(
        books, {"books/rulés.md": NEW.replace("\n", "\r\n"), "books/towns.md": OTHER.replace("\n", "\r\n")}
    )
    assert compared(books)["changed"] == ["rulés"]
    assert old_texts(books)["rulés"] == OLD.replace("\n", "\r\n")


def test_renamed_new_and_deleted_books(books):
    (books / "books/rulés.md").rename(books / "boats.md")
    (books / "books/towns.md").unlink()
    write_files(books, {"beasts.md": "# Beasts\n\nOtters bite.\n"})
    assert old_texts(books) == {"boats": OLD}
    assert compared(books)["new"] == ["beasts"]


@pytest.mark.parametrize("place", ["../old", "old"])
def test_a_folder_is_an_edition_and_no_part_of_the_books(books, place):
    write_files(books / place, {"rulés.md": NEW, "towns.md": OTHER + "\nAnd an inn.\n"})
    found = compared(books, "--since", place)
    assert (found["with"], found["changed"], found["new"]) == (place, ["towns"], [])
    write_files(books / place, {"towns.md": OTHER})
    assert compared(books, "--since", place)["changed"] == []


def test_none(books):
    assert compared(books, "--since", "none")["with"] is None


@pytest.mark.parametrize("name", ["mian", "--output=x", "HEAD\nHEAD", "HEAD:books", ""])
def test_a_name_that_must_be_a_typo_is_refused(books, name):
    result = run(books, "check", f"--since={name}")
    assert (result.exit_code, "no such folder or git revision" in result.stderr) == (2, True)
    assert not (books / "x").exists()


@pytest.mark.parametrize("name", ["HEAD~9", "0" * 40])
def test_a_commit_that_is_not_there_is_only_noted(books, name):
    assert compared(books, "--since", name)["note"] == f"the repository lacks {name}"


def test_a_shallow_clone(books, tmp_path):
    commit(books, {})
    git(tmp_path, "clone", "--depth=1", books.as_uri(), "clone")
    assert compared(tmp_path / "clone")["with"] == "HEAD"
    assert compared(tmp_path / "clone", "--since", "v1")["note"] == "this shallow clone lacks v1"


def test_no_repository_no_commits_a_broken_repository_and_no_git(tmp_path, monkeypatch):
    write_files(tmp_path, {"rules.md": OLD})
    assert compared(tmp_path)["note"] == "the books are in no git repository"
    write_files(tmp_path, {".git/HEAD": "torn"})
    assert compared(tmp_path)["note"] == "git could not read the repository"
    (tmp_path / ".git/HEAD").unlink()
    git(tmp_path, "init")
    assert compared(tmp_path)["note"] == "the repository has no commits"
    monkeypatch.setenv("PATH", str(tmp_path))
    assert compared(tmp_path)["note"] == "git is not installed"


@pytest.mark.parametrize("old", [b"%PDF-1.7", b"version https://git-lfs.github.com/spec/v1\n"])
def test_an_unreadable_old_book_and_one_outside_count_as_unchanged(books, old):
    commit(books, {"books/rulés.md": OLD, "books/towns.md": old})
    write_files(books, {"books/rulés.md": NEW, "books/towns.md": OTHER, "../apart.md": "# Apart\n"})
    found = compared(books, ".", "../apart.md")
    assert (found["changed"], found["new"]) == (["rulés"], [])
    assert "towns" in found["note"] and "apart" in found["note"]


def test_a_merge_in_progress(books):
    git(books, "switch", "--create", "side")
    commit(books, {})
    git(books, "switch", "main")
    commit(books, {"books/rulés.md": OLD.replace("4", "6")})
    git(books, "merge", "side", check=False)
    assert "<<<<<<<" in (books / "books/rulés.md").read_text("utf-8")
    assert compared(books)["changed"] == ["rulés"]


def test_the_variables_that_git_gives_a_hook(books, monkeypatch):
    for name, value in {"GIT_DIR": ".git", "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": ".git/index"}.items():
        monkeypatch.setenv(name, value)
    assert compared(books / "books")["changed"] == ["rulés"]


def test_a_push_is_compared_with_what_the_remote_has(books, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", git(books, "rev-parse", "HEAD"))
    commit(books, {})
    assert compared(books)["changed"] == ["rulés"]
