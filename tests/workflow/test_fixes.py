"""The fixing machinery. A sum and a Contents title drive it; only fixes that never settle need a stand-in."""

import codecs
import re
import subprocess

import pytest
from support import load, run, write_files

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.rules import missing_target
from terhia_lint.workflow.checking import check_rulebook
from terhia_lint.workflow.fixing import apply_fixes, fix_rulebook, read_only, save

ALL = ("--fix", "--unsafe-fixes")
BOOK = "table top/règles, 2.md"
WRONG, RIGHT = "So 2 + 3 + 4 = 10.", "So 2 + 3 + 4 = 9."
CONTENTS = "## Contents\n\n1. Oars\n2. {}\n\n## 1. Oars\n\nWood.\n\n## 2. Sails\n\n{}"
SWAPS = {
    "RAW": ["MID"],
    "MID": ["END"],
    "TICK": ["TOCK"],
    "TOCK": ["TICK"],
    "EITHER": ["A", "B"],
    "LESS": ["−1"],
    "GROW": ["GROW UP"],
}


@pytest.fixture
def swapping_rule(monkeypatch):
    def check(rulebook):
        for text in (text for book in rulebook.books for text in book.document.texts):
            for word in re.finditer("|".join(SWAPS), text.plain):
                for new in SWAPS[word[0]]:
                    span = text.span(*word.span())
                    yield Diagnostic("error", span, "Swap it", word[0], new, fix=Fix(span, new, False))

    monkeypatch.setattr(missing_target, "check", check)


def fixed(folder, content, *flags):
    result = run(write_files(folder, {BOOK: content}), "check", *flags)
    return result.exit_code, (folder / BOOK).read_bytes()


def test_unsafe_fixes_wait_for_their_flag(tmp_path):
    before, after = (CONTENTS.format(title, WRONG) for title in ("Canvas", "Sails"))
    assert fixed(tmp_path, before, "--fix") == (1, after.encode())
    assert "1 can be fixed with --fix --unsafe-fixes" in run(tmp_path, "check").stdout


@pytest.mark.usefixtures("swapping_rule")
@pytest.mark.parametrize("restless", ["TICK", "EITHER", "GROW"])
def test_fixes_are_followed_through_and_those_that_cannot_settle_are_left(tmp_path, restless):
    assert fixed(tmp_path, f"{restless}\n\nRAW", *ALL) == (1, f"{restless}\n\nEND".encode())
    inode = (tmp_path / BOOK).stat().st_ino
    assert "fixed" not in run(tmp_path, "check", *ALL).stdout.lower()
    assert (tmp_path / BOOK).stat().st_ino == inode


MIXED = "🎲 e\u0301\t{0}  \r\n\r\n| a |\n|---|\r| \u2028’ {0} |\r\n\n{0}"
SAVED = pytest.mark.parametrize(
    ("bom", "encoding", "text"),
    [
        (b"", "utf-8", MIXED),
        (codecs.BOM_UTF8, "utf-8", "{0}\r\n\r\nSame.\r\n"),
        (codecs.BOM_UTF8 * 2, "utf-8", "{0}\r\rSame.\r"),
        (codecs.BOM_UTF16_LE, "utf-16-le", MIXED),
        (codecs.BOM_UTF16_BE, "utf-16-be", MIXED),
        (codecs.BOM_UTF32_LE, "utf-32-le", MIXED),
        (b"", "cp1252", "The café’s sum. {0}\r\n"),
    ],
)


@SAVED
def test_only_the_token_changes(tmp_path, bom, encoding, text):
    before, after = (bom + text.format(sum_).encode(encoding) for sum_ in (WRONG, RIGHT))
    assert fixed(tmp_path, before, *ALL) == (0, after)


@SAVED
def test_diff_writes_nothing_and_git_applies_it(tmp_path, bom, encoding, text):
    before, after = (bom + text.format(sum_).encode(encoding) for sum_ in (WRONG, RIGHT))
    result = run(write_files(tmp_path, {BOOK: before}), "check", "--diff", "--unsafe-fixes")
    assert (result.exit_code, (tmp_path / BOOK).read_bytes()) == (1, before)
    subprocess.run(["git", "apply"], input=result.stdout_bytes, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / BOOK).read_bytes() == after


@pytest.mark.usefixtures("swapping_rule")
def test_a_windows_encoding_is_never_forced(tmp_path):
    book = "The café’s debt is LESS.".encode("cp1252")
    assert fixed(tmp_path, book, *ALL) == (1, book)


def test_mode_and_symlink_are_kept(tmp_path):
    real = write_files(tmp_path, {".store/real.md": WRONG}) / ".store" / "real.md"
    real.chmod(0o640)
    (tmp_path / "rules.md").symlink_to(real)
    run(tmp_path, "check", *ALL)
    assert (tmp_path / "rules.md").is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (RIGHT, 0o640)
    assert list(real.parent.iterdir()) == [real]


def two_books(folder):
    return load(write_files(folder, {"a.md": WRONG, "b.md": WRONG}))


def texts(folder):
    return [(folder / name).read_text() for name in ("a.md", "b.md")]


def fix(rulebook, **options):
    return fix_rulebook(check_rulebook(rulebook, Config()), Config(), unsafe=True, **options)


def test_nothing_is_written_if_a_book_changed_since_it_was_read(tmp_path):
    rulebook = two_books(tmp_path)
    result = fix(rulebook)
    write_files(tmp_path, {"b.md": "Edited"})
    with pytest.raises(InputError, match=r"b\.md: has changed since it was read"):
        save(rulebook, result.rulebook)
    assert texts(tmp_path) == [WRONG, "Edited"]


def test_a_read_only_book_is_left_alone_and_named(tmp_path):
    two_books(tmp_path)
    (tmp_path / "b.md").chmod(0o444)
    result = run(tmp_path, "check", *ALL)
    assert result.exit_code
    assert re.search(r"b\.md:? is read-only", result.output)
    assert texts(tmp_path)[1] == WRONG


def test_the_other_books_are_fixed_only_if_the_read_only_one_is_set_aside(tmp_path):
    rulebook = two_books(tmp_path)
    (tmp_path / "b.md").chmod(0o444)
    with pytest.raises(InputError, match="no book was fixed"):
        save(rulebook, fix(rulebook).rulebook)
    assert texts(tmp_path) == [WRONG, WRONG]
    result = fix(rulebook, leave=read_only(rulebook))
    save(rulebook, result.rulebook)
    assert texts(tmp_path) == [RIGHT, WRONG]
    assert [finding.span.path for finding in result.diagnostics] == read_only(rulebook)


def test_only_the_chosen_fixes_are_applied_and_each_once(tmp_path):
    rulebook = two_books(tmp_path)
    chosen = check_rulebook(rulebook, Config()).diagnostics[1].fix
    after = apply_fixes(rulebook, [chosen, chosen])
    assert texts(tmp_path) == [book.document.source.text for book in after.books] == [WRONG, RIGHT]


def test_a_failed_write_leaves_the_book_whole_and_names_those_already_fixed(tmp_path, monkeypatch):
    def disk_with_room_for_one(_):
        if texts(tmp_path)[0] == RIGHT:
            raise OSError(28, "No space left on device")

    rulebook = two_books(tmp_path)
    monkeypatch.setattr("os.fsync", disk_with_room_for_one)
    with pytest.raises(InputError, match=r"b\.md: cannot be written.*Already fixed: .*a\.md"):
        save(rulebook, fix(rulebook).rulebook)
    assert texts(tmp_path) == [RIGHT, WRONG]
    assert len(list(tmp_path.iterdir())) == 2


def test_suppressed_and_baselined_findings_are_not_fixed(tmp_path):
    old = "Once 1 + 1 + 1 = 4.\n\nAnd 5 + 5 + 5 = 16. <!-- terhia-lint: ignore -->\n\n"
    fixed(tmp_path, old, "--write-baseline")
    assert fixed(tmp_path, old + WRONG, *ALL) == (0, (old + RIGHT).encode())


@pytest.mark.parametrize(
    "flags", [["--unsafe-fixes"], ["--fix", "--write-baseline"], ["--diff", "--format", "json"]]
)
def test_flags_that_do_not_go_together(tmp_path, flags):
    assert fixed(tmp_path, WRONG, *flags) == (2, WRONG.encode())
