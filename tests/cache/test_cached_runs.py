"""With the cache or without it, a command prints the same."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import FILE_OF, ROOT, SAMPLE, run, write_files

from terhia_lint import api
from terhia_lint.cache import documents
from terhia_lint.cli import _inputs, check

FAULTY = "# 1. Ferries\n\nThe toll is in §9.\n"
BASELINE = "terhia-lint.baseline.json"


def outcome(folder, *arguments):
    result = run(folder, *arguments)
    return result.exit_code, result.stdout_bytes, result.stderr_bytes


def checked(folder, *arguments):
    """The exit status, once it is shown that the cache changes nothing."""
    fresh = outcome(folder, "check", *arguments, "--no-cache")
    assert outcome(folder, "check", *arguments) == fresh
    assert outcome(folder, "check", *arguments) == fresh
    return fresh[0]


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "books")


@pytest.fixture
def parsed_paths(monkeypatch):
    paths, parse = [], documents.parse
    monkeypatch.setattr(documents, "parse", lambda source: paths.append(source.path) or parse(source))
    return paths


_CHANGES = [
    (r"\d+", lambda found: str(int(found) + 1)),
    (r"(?<=\| )\d+", lambda found: found + "0"),
    (r"(?<=\| )[A-Z][a-z]+", lambda found: "Quill"),
    (r"(?<=\*)[A-Z][a-z]+", lambda found: "Quill"),
    (r"(?<=# )\d+", lambda found: "77"),
    (r"(?m)^#.*\n", lambda found: ""),
    (r"(?m)^.+\n", lambda found: ""),
    (r"(?m)^.+\n", lambda found: found * 2),
    (r"(?m)^$", lambda found: "```"),
]
_EDITS = st.tuples(
    st.sampled_from(sorted(file.name for file in SAMPLE.glob("*.md"))),
    st.sampled_from(_CHANGES),
    st.integers(0, 999),
)


@settings(max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(_EDITS, min_size=1, max_size=3), st.sampled_from(["text", "json", "sarif", "github"]))
def test_random_edits_give_the_same_output_as_no_cache(edits, output_format):
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(SAMPLE, Path(scratch, "books"))
        run(folder, "check")
        for name, (pattern, change), index in edits:
            text = (folder / name).read_text("utf-8")
            if places := list(re.finditer(pattern, text)):
                place = places[index % len(places)]
                write_files(folder, {name: text[: place.start()] + change(place[0]) + text[place.end() :]})
            checked(folder, "--format", output_format)


@pytest.mark.parametrize("command", ["compile", "coverage", "graph", "report"])
def test_other_commands_use_stored_books_and_give_the_same(sample, parsed_paths, command):
    def results(*flags):
        printed = outcome(sample, command, *flags)
        return printed, {file: file.read_bytes() for file in sample.rglob("*") if file.is_file()}

    fresh = results("--no-cache")
    run(sample, "check")
    parsed_paths.clear()
    assert results() == fresh
    assert parsed_paths == []


def test_after_an_edit_only_that_book_is_parsed(sample, parsed_paths):
    run(sample, "check")
    parsed_paths.clear()
    book = sample / FILE_OF["GMG"]
    book.write_bytes(book.read_bytes() + b"\nOne more line.\n")
    run(sample, "check")
    assert parsed_paths == [book.name]
    for _ in range(2):
        run(sample, "coverage")
    assert parsed_paths == [book.name] * 2  # the new text is stored when it is met again


def test_the_run_after_an_edit_stores_no_book(sample, monkeypatch):
    before = shutil.copytree(sample, sample.parent / "before")
    run(sample, "check", "--since", before)
    book = sample / FILE_OF["GMG"]
    book.write_text(re.sub(r"(?<=\| )(\d\d) ", r"1\1 ", book.read_text("utf-8"), count=1), "utf-8")
    stored = []
    monkeypatch.setattr(documents, "dump", lambda document, _: stored.append(document.path))
    run(sample, "check", "--since", before)
    assert stored == []


def test_an_unchanged_run_imports_neither_parser_nor_rules(sample):
    write_files(sample, {"terhia-lint.toml": 'ignore = ["arithmetic", "range-gap", "stated-count"]\n'})
    command = [sys.executable, "-X", "importtime", "-m", "terhia_lint", "check"]
    first, second = (subprocess.run(command, cwd=sample, capture_output=True) for _ in range(2))
    heavy = rb"terhia_lint\.(?:document\.parser|model|claims|rules)|markdown_it"
    assert re.search(heavy, first.stderr)
    assert not re.search(heavy, second.stderr)
    assert (second.returncode, second.stdout) == (first.returncode, first.stdout)


def test_an_edit_that_keeps_size_and_time_is_seen(tmp_path):
    book = write_files(tmp_path, {"rules.md": FAULTY}) / "rules.md"
    assert checked(tmp_path) == 1
    before = book.stat()
    book.write_text(FAULTY.replace("9", "1"), "utf-8")
    os.utime(book, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert checked(tmp_path) == 0


def test_arguments_configuration_and_new_books_are_seen(tmp_path):
    write_files(tmp_path, {"rules.md": FAULTY})
    assert checked(tmp_path) == 1
    assert checked(tmp_path, "--fail-on", "never") == 0
    write_files(tmp_path, {"terhia-lint.toml": '[severity]\nmissing-target = "warning"\n'})
    assert checked(tmp_path) == 0
    write_files(tmp_path, {"more.md": "\0"})
    assert checked(tmp_path) == 2


def test_a_baseline_that_appears_changes_or_goes_is_seen(tmp_path):
    folder = write_files(tmp_path, {".git/HEAD": "", "books/rules.md": FAULTY}) / "books"
    assert checked(folder) == 1
    run(folder, "check", "--write-baseline", "--baseline", tmp_path / BASELINE)
    assert checked(folder) == 0
    shutil.rmtree(tmp_path / ".git")
    assert checked(folder) == 1
    (tmp_path / BASELINE).rename(folder / BASELINE)
    assert checked(folder) == 0
    (folder / BASELINE).write_text("{")
    assert checked(folder) == 2
    (folder / BASELINE).unlink()
    assert checked(folder) == 1


@pytest.mark.parametrize(
    ("link", "file"),
    [
        ("map.png", "map.png"),
        ("art/a%20b.pdf?raw=1#top", "art/a b.pdf"),
        ("notes", "notes.md"),
        (r"a\_&amp;b.png", "a_&b.png"),
    ],
)
def test_a_linked_file_that_appears_or_goes_is_seen(tmp_path, link, file):
    write_files(tmp_path, {"rules.md": f"# Ferries\n\nSee [the route]({link}).\n"})
    assert checked(tmp_path, "rules.md") == 1
    write_files(tmp_path, {file: "A route."})
    assert checked(tmp_path, "rules.md") == 0
    (tmp_path / file).unlink()
    assert checked(tmp_path, "rules.md") == 1


def test_the_workspace_is_seen(tmp_path, monkeypatch):
    folder = write_files(tmp_path, {"books/rules.md": FAULTY}) / "books"
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    assert "file=rules.md" in run(folder, "check", "--format", "github").stdout
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    assert "file=books/rules.md" in run(folder, "check", "--format", "github").stdout


def test_a_file_that_appears_in_a_vault_is_seen(tmp_path):
    books = write_files(
        tmp_path, {".obsidian/app.json": "{}", "art/.keep": "", "a.md": "# A\n\n![[ford.png]]\n"}
    )
    assert "missing-target" in run(books, "check").stdout
    write_files(books, {"art/ford.png": ""})
    assert "missing-target" not in run(books, "check").stdout


def test_every_variable_that_shapes_a_result_is_in_the_key():
    files = [
        file for file in (ROOT / "terhia_lint").rglob("*.py") if file.parent.name not in ("cli", "cache")
    ]
    read = r'(?:environ(?:\.get\(|\[)|getenv\()"(\w+)"'
    assert {name for file in files for name in re.findall(read, file.read_text("utf-8"))} == {
        *_inputs._ENVIRONMENT,
        "GIT_INDEX_FILE",  # the key holds the untracked files that it leads to
    }


def test_a_change_to_the_tool_is_seen(tmp_path):
    tool = shutil.copytree(ROOT / "terhia_lint", tmp_path / "tool/terhia_lint")
    folder = write_files(tmp_path / "books", {"rules.md": FAULTY})

    def printed():
        command = [sys.executable, "-m", "terhia_lint", "check"]
        environment = os.environ | {"PYTHONPATH": str(tool.parent)}
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True).stdout

    assert b"Read 1 file" in printed()
    with (tool / "output/advice.py").open("a") as module:
        module.write("\nrender = lambda result: 'changed'\n")
    assert printed().strip() == b"changed"


def test_a_run_that_writes_files_is_never_repeated(tmp_path):
    write_files(tmp_path, {"rules.md": FAULTY})
    summary = tmp_path / "summary.out"
    for _ in range(2):
        run(tmp_path, "check", "--job-summary", summary)
        assert "§9" in summary.read_text("utf-8")
        summary.unlink()


def test_a_run_that_fails_stores_nothing(sample, cache_folder, monkeypatch):
    monkeypatch.setattr(check, "_FORMATS", {"text": "no_such_module"})
    with pytest.raises(ImportError):
        run(sample, "check")
    assert not cache_folder.exists()


def test_no_cache_and_the_python_api_store_nothing(sample, cache_folder):
    run(sample, "check", "--no-cache")
    api.check(api.load_books(sample))
    assert not cache_folder.exists()
    run(sample, "check")
    assert any(cache_folder.iterdir())


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"e", b"a")]
)
def test_a_damaged_cache_is_ignored_and_mended(sample, cache_folder, parsed_paths, damage):
    fresh = outcome(sample, "check")
    for entry in cache_folder.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert outcome(sample, "check") == fresh
    run(sample, "coverage")
    parsed_paths.clear()
    run(sample, "coverage")
    assert parsed_paths == []


def test_a_cache_that_cannot_be_written_is_ignored(sample, cache_folder):
    cache_folder.parent.write_text("a file in the folder's place")
    assert checked(sample) == outcome(sample, "check", "--no-cache")[0]


@pytest.mark.parametrize("setting", ["", "cache", "{books}/.cache"])
def test_the_cache_is_never_among_the_books(sample, tmp_path, monkeypatch, setting):
    (sample / ".git").mkdir()
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", setting.format(books=sample))
    before = set(sample.rglob("*"))
    run(sample, "check")
    assert set(sample.rglob("*")) == before


def test_runs_at_once_agree(sample, cache_folder):
    command = [sys.executable, "-m", "terhia_lint", "check", "--format", "json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    processes = [subprocess.Popen(command, cwd=sample, **pipes) for _ in range(3)]
    printed = {process.communicate() for process in processes}
    assert printed == {(subprocess.run([*command, "--no-cache"], cwd=sample, **pipes).stdout, b"")}
    assert not list(cache_folder.glob("*.tmp"))
