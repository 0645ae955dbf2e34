"""The fixing machinery, driven by a rule of the tests' own: it rewrites words as `SWAPS` says."""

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
from terhia_lint.workflow.fixing import fix_rulebook, save

SWAPS = {
    "teh": ["the"],
    "ONE": ["TWO"],
    "TWO": ["THREE"],
    "TICK": ["TOCK"],
    "TOCK": ["TICK"],
    "EITHER": ["A", "B"],
}
ALL = ("--fix", "--unsafe-fixes")
BOOK = "table top/règles, 2.md"


@pytest.fixture(autouse=True)
def swapping_rule(monkeypatch):
    def check(rulebook):
        for text in (text for book in rulebook.books for text in book.document.texts):
            for word in re.finditer("|".join(SWAPS), text.plain):
                for new in SWAPS[word[0]]:
                    span = text.span(*word.span())
                    yield Diagnostic(
                        "error", span, "Swap it", word[0], new, fix=Fix(span, new, new.islower())
                    )

    monkeypatch.setattr(missing_target, "check", check)


def fixed(folder, content, *flags):
    result = run(write_files(folder, {BOOK: content}), "check", *flags)
    return result.exit_code, (folder / BOOK).read_bytes()


def test_unsafe_fixes_wait_for_their_flag(tmp_path):
    assert fixed(tmp_path, "teh ONE", "--fix") == (1, b"the ONE")
    assert "1 can be fixed with --fix --unsafe-fixes" in run(tmp_path, "check").stdout


def test_a_fix_that_makes_another_is_followed_through(tmp_path):
    assert fixed(tmp_path, "teh **ONE**, TWO", *ALL) == (0, b"the **THREE**, THREE")


@pytest.mark.parametrize("restless", ["TICK", "EITHER"])
def test_fixes_that_cannot_settle_are_left_and_a_second_run_changes_nothing(tmp_path, restless):
    assert fixed(tmp_path, f"{restless} ONE", *ALL) == (1, f"{restless} THREE".encode())
    inode = (tmp_path / BOOK).stat().st_ino
    assert "fixed" not in run(tmp_path, "check", *ALL).stdout.lower()
    assert (tmp_path / BOOK).stat().st_ino == inode


def test_a_fix_that_feeds_itself_is_left(tmp_path, monkeypatch):
    monkeypatch.setitem(SWAPS, "GROW", ["GROW UP"])
    assert fixed(tmp_path, "GROW\n\nONE", *ALL) == (1, b"GROW\n\nTHREE")


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_only_the_token_changes(tmp_path, bom, encoding):
    text = "{0} 🎲 e\u0301\t{0}  \r\n\r\n| a |\n|---|\r| \u2028’ {0} |\r\n\n{0}"
    before, after = (bom + text.format(word).encode(encoding) for word in ("teh", "the"))
    assert fixed(tmp_path, before, "--fix") == (0, after)


def test_a_windows_encoding_is_kept_and_never_forced(tmp_path, monkeypatch):
    monkeypatch.setitem(SWAPS, "LESS", ["−1"])
    assert fixed(tmp_path, "teh café’s LESS".encode("cp1252"), *ALL) == (
        1,
        "the café’s LESS".encode("cp1252"),
    )


def test_mode_and_symlink_are_kept(tmp_path):
    real = write_files(tmp_path, {".store/real.md": "teh"}) / ".store" / "real.md"
    real.chmod(0o640)
    (tmp_path / "rules.md").symlink_to(real)
    run(tmp_path, "check", "--fix")
    assert (tmp_path / "rules.md").is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("the", 0o640)
    assert list(real.parent.iterdir()) == [real]


def test_nothing_is_written_if_a_book_changed_since_it_was_read(tmp_path):
    rulebook = load(write_files(tmp_path, {"a.md": "teh", "b.md": "teh"}))
    result = fix_rulebook(check_rulebook(rulebook, Config()), Config(), unsafe=False)
    write_files(tmp_path, {"b.md": "teh, edited"})
    with pytest.raises(InputError, match=r"b\.md: has changed since it was read"):
        save(rulebook, result.rulebook)
    assert [(tmp_path / name).read_text() for name in ("a.md", "b.md")] == ["teh", "teh, edited"]


def test_a_failed_write_leaves_the_book_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    assert fixed(tmp_path, "teh", "--fix") == (2, b"teh")
    assert len(list((tmp_path / BOOK).parent.iterdir())) == 1


def test_suppressed_and_baselined_findings_are_not_fixed(tmp_path):
    old = "Old teh fault. \n\nteh <!-- terhia-lint: ignore -->\n\n"
    fixed(tmp_path, old, "--write-baseline")
    assert fixed(tmp_path, old + "New teh.", "--fix") == (0, f"{old}New the.".encode())


def test_diff_writes_nothing_and_git_applies_it(tmp_path):
    before = "\ufeffteh\r\n\r\nSame.\r\n\r\nONE".encode()
    result = run(write_files(tmp_path, {BOOK: before}), "check", "--diff", "--unsafe-fixes")
    assert (result.exit_code, (tmp_path / BOOK).read_bytes()) == (1, before)
    subprocess.run(["git", "apply"], input=result.stdout_bytes, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / BOOK).read_bytes() == before.replace(b"teh", b"the").replace(b"ONE", b"THREE")


@pytest.mark.parametrize(
    "flags", [["--unsafe-fixes"], ["--fix", "--write-baseline"], ["--diff", "--format", "json"]]
)
def test_flags_that_do_not_go_together(tmp_path, flags):
    assert fixed(tmp_path, "teh", *flags) == (2, b"teh")
