"""The cache's folder, its bounds, and what a stored document holds."""

import os
import sys
import time
from pathlib import Path

import pytest
from support import SAMPLE, load

from terhia_lint.cache import caching, documents, pickling, store
from terhia_lint.cache.store import Store, user_store
from terhia_lint.document.source import Source
from terhia_lint.loading.config import Config
from terhia_lint.profile import GENERIC, load_profile
from terhia_lint.workflow.checking import check_rulebook

KEYS = [digit * 64 for digit in "0123"]
LONG = Source("rules.md", "# Ferries\n\n" + "A crossing costs 3 coins.\n\n" * 200)


@pytest.mark.parametrize(
    ("platform", "below"), [("linux", ".cache"), ("darwin", "Library/Caches"), ("win32", "AppData/Local")]
)
def test_each_system_has_its_own_place(tmp_path, monkeypatch, platform, below):
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    assert user_store().folder == Path(tmp_path, below, "terhia-lint")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_the_folder_is_private_or_unused(cache_folder):
    entries = Store(cache_folder)
    entries.put(KEYS[0], b"kept")
    assert (cache_folder.stat().st_mode & 0o777, entries.get(KEYS[0])) == (0o700, b"kept")
    cache_folder.chmod(0o777)
    entries.put(KEYS[1], b"kept")
    assert (entries.get(KEYS[0]), os.listdir(cache_folder)) == (None, KEYS[:1])


@pytest.mark.parametrize(("bound", "value"), [("MOST_DAYS", 1.5), ("MOST_ENTRIES", 3), ("MOST_BYTES", 350)])
def test_the_least_recently_used_entries_are_dropped(cache_folder, monkeypatch, bound, value):
    entries = Store(cache_folder)
    for days, key in enumerate(KEYS):
        entries.put(key, bytes(100))
        os.utime(cache_folder / key, (time.time() - days * 86_400,) * 2)
    (cache_folder / "not ours").touch()
    os.utime(cache_folder / "not ours", (0, 0))
    entries.get(KEYS[3])
    monkeypatch.setattr(store, bound, value)
    entries.prune()
    assert sorted(os.listdir(cache_folder)) == [KEYS[0], KEYS[1], KEYS[3], "not ours"]


def test_all_that_a_check_remembers_can_be_stored():
    rulebook = load(SAMPLE)
    check_rulebook(rulebook, Config())
    for book in rulebook.books:
        copy = pickling.load(pickling.dump(book.document, rulebook.profile), rulebook.profile)
        assert copy._remembered.keys() == pickling.own_work(book.document).keys() != set()


def test_remembered_work_comes_back_under_the_running_profile():
    def first_text():
        profile, made = load_profile(GENERIC), []
        with caching():
            document = documents.parsed(LONG, profile, "rules")
            kept = document.remember(("first", profile), lambda: made.append(1) or document.texts[0])
        assert kept is document.texts[0]
        return made

    assert (first_text(), first_text()) == ([1], [])


@pytest.mark.parametrize("unfit", [lambda: lambda: 0, lambda: documents.parse(LONG).texts[1]])
def test_work_that_cannot_be_stored_is_left_out(unfit):
    profile, document = load_profile(GENERIC), documents.parse(LONG)
    document.remember("unfit", unfit)
    copy = pickling.load(pickling.dump(document, profile), profile)
    assert (copy.title, copy.remember("unfit", list)) == ("Ferries", [])


def test_a_long_chain_of_sections_is_stored():
    text = "".join(f"{'#' * (1 + n % 6)} Stop {n}\n\n| A |\n|---|\n| {n} |\n\n" for n in range(2000))
    profile, document = load_profile(GENERIC), documents.parse(Source("rules.md", text))
    copy = pickling.load(pickling.dump(document, profile), profile)
    assert [text.span() for text in copy.texts] == [text.span() for text in document.texts]


def test_an_entry_does_not_grow_for_ever():
    profile, sizes = load_profile(GENERIC), []
    for turn in range(12):
        with caching():
            document = documents.parsed(LONG, profile, "rules")
            document.remember(("turn", turn), list)
        sizes.append(len(document._remembered))
    assert 1 < max(sizes) < 8


def test_short_notes_are_not_stored(cache_folder):
    with caching():
        assert documents.parsed(Source("note.md", "# Toll\n"), load_profile(GENERIC), "note").title == "Toll"
    assert not cache_folder.exists()
