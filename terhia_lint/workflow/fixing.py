"""Applying the rules' fixes: first in memory, until nothing is left to fix, then to the files."""

import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.document.book import Book
from terhia_lint.document.parser import parse
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_places import Lines
from terhia_lint.workflow.abridging import abridged
from terhia_lint.workflow.atomic import write_atomically
from terhia_lint.workflow.checking import Result, check_rulebook
from terhia_lint.workflow.misreadings import misread_fixes

_MOST_PASSES = 25
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
# A path, a line, and the replacement that may not be written there; None bars them all, and line 0 the book.
_Bar = tuple[str, int, str | None]


class Change(NamedTuple):
    before: Book
    after: Book


def fix_rulebook(result: Result, config: Config, *, unsafe: bool, leave: Collection[str] = ()) -> Result:
    """The check of the fixed books. One fix can make a derived value stale, so this repeats.

    Fixes that never settle are barred and the work starts over, so that a second run changes nothing.
    The books whose paths are in `leave` keep their text and their findings.
    """
    barred: set[_Bar] = {(path, 0, None) for path in leave}
    for fix in misread_fixes(result.rulebook, result.diagnostics) if unsafe else ():
        barred.add((fix.span.path, fix.span.line, fix.replacement))
    while isinstance(outcome := _settle(result, config, unsafe, barred), set):
        barred |= outcome
    # What this run could not fix must not be offered to the next.
    left = [
        d._replace(fix=None) if d.fix and (d.fix.safe or unsafe) and d.fix.span.path not in leave else d
        for d in outcome.diagnostics
    ]
    return outcome._replace(diagnostics=left)


def _settle(result: Result, config: Config, unsafe: bool, barred: set[_Bar]) -> Result | set[_Bar]:
    """The result once no fix is left, or else the fixes that keep it from getting there."""
    passes: list[list[Diagnostic]] = []
    listed: list[Diagnostic] = []
    states = [_texts(result.rulebook)]
    while applied := list(_applicable(result, unsafe, barred)):
        if len(passes) == _MOST_PASSES:
            return {(fix.span.path, fix.span.line, None) for fix in _fixes(applied)}
        passes.append(applied)
        listed += (_as_listed(result.rulebook, finding) for finding in applied)
        result = check_rulebook(with_fixes(result.rulebook, _fixes(applied)), config)
        if (state := _texts(result.rulebook)) in states:
            cycle = [fix for again in passes[states.index(state) :] for fix in _fixes(again)]
            return {(fix.span.path, fix.span.line, fix.replacement) for fix in cycle}
        states.append(state)
    return result._replace(fixed=listed)


def _fixes(diagnostics: list[Diagnostic]) -> list[Fix]:
    return [diagnostic.fix for diagnostic in diagnostics if diagnostic.fix]


def _as_listed(rulebook: Rulebook, finding: Diagnostic) -> Diagnostic:
    """Where a fix is wider than its finding, the list of what was fixed shows all that it changed."""
    fix = finding.fix
    if fix is None or fix.span == finding.span:
        return finding
    old, new = abridged(
        Lines(rulebook.by_path[fix.span.path].document.source.text).at(fix.span), fix.replacement
    )
    return finding._replace(found=old, fix=fix._replace(replacement=new))


def apply_fixes(rulebook: Rulebook, fixes: Iterable[Fix]) -> Rulebook:
    """Write the chosen fixes to the files, and return the books as they then are."""
    fixed = with_fixes(rulebook, fixes)
    save(rulebook, fixed)
    return fixed


def with_fixes(rulebook: Rulebook, fixes: Iterable[Fix]) -> Rulebook:
    """The books with the fixes made, in memory. Equal fixes count once; of two that overlap, the first."""
    by_path = defaultdict(list)
    for fix in _apart(fixes):
        by_path[fix.span.path].append(fix)
    books = [_rewritten(book, by_path[book.path]) for book in rulebook.books]
    fixed = Rulebook(books, rulebook.profile, rulebook.since)
    if rulebook.earlier:
        fixed.earlier = rulebook.earlier  # so that it is read once, however many passes there are
    return fixed


def require_whole(rulebook: Rulebook) -> None:
    """In a half-merged book, or after a fence that never closes, headings and mentions cannot be told."""
    for book in rulebook.books:
        for kind, span, _ in book.document.damage:
            if kind in ("merge-conflict", "unclosed-fence", "unclosed-comment"):
                what = kind.replace("-", " ")
                raise InputError(f"mend this {what} first; no book was changed", span.path, span.line)


def read_only(rulebook: Rulebook) -> list[str]:
    """The paths of the books that nobody may write. The mode decides, since root may write anything."""
    return [book.path for book in rulebook.books if _is_read_only(book)]


def _is_read_only(book: Book) -> bool:
    try:
        return not book.file.stat().st_mode & _WRITABLE
    except OSError:
        return False  # `save` reports a book that has gone


def changes(before: Rulebook, after: Rulebook) -> list[Change]:
    pairs = map(Change, before.books, after.books)
    return [pair for pair in pairs if pair.before.document.source != pair.after.document.source]


def save(before: Rulebook, after: Rulebook) -> None:
    """A fix in one book may rest on a value in another, so nothing is written if any of them has changed."""
    pending = changes(before, after)
    for book in before.books if pending else ():
        _require_unchanged(book)
    if locked := [old.path for old, _ in pending if _is_read_only(old)]:
        cause = "is read-only, so it was left alone and no book was fixed; make it writable, or use --diff"
        raise InputError(cause + "".join(f". {path} is read-only too" for path in locked[1:]), locked[0])
    for done, (old, new) in enumerate(pending):
        try:
            _require_unchanged(old)
            write_atomically(new.file, saved_bytes(new))
        except InputError as error:
            written = ", ".join(change.after.path for change in pending[:done])
            raise InputError(error.cause + f". Already fixed: {written}" * bool(done), error.path) from None


def _require_unchanged(book: Book) -> None:
    try:
        unchanged = book.file.read_bytes() == saved_bytes(book)
    except OSError:
        unchanged = False
    if not unchanged:
        raise InputError("has changed since it was read, so it was left alone; run the fix again", book.path)


def saved_bytes(book: Book) -> bytes:
    source = book.document.source
    return source.bom + source.text.encode(source.encoding)


def _texts(rulebook: Rulebook) -> list[str]:
    return [book.document.source.text for book in rulebook.books]


def _applicable(result: Result, unsafe: bool, barred: set[_Bar]) -> Iterator[Diagnostic]:
    """The fixes of one pass. Of two that overlap the later waits; two that disagree on one token cancel."""
    offers: dict[Fix, Diagnostic] = {}
    replacements = defaultdict(set)
    for diagnostic in result.diagnostics:
        if fix := diagnostic.fix:
            replacements[fix.span].add(fix.replacement)
            bars = {(fix.span.path, fix.span.line, text) for text in (fix.replacement, None)}
            bars.add((fix.span.path, 0, None))
            if (fix.safe or unsafe) and barred.isdisjoint(bars):
                offers[fix] = diagnostic
    books = result.rulebook.by_path
    sound = (
        fix
        for fix in offers
        if len(replacements[fix.span]) == 1 and _fits(fix.replacement, books[fix.span.path])
    )
    return (offers[fix] for fix in _apart(sound))


def _apart(fixes: Iterable[Fix]) -> Iterator[Fix]:
    reached = ("", 0, 0)
    for fix in sorted(set(fixes)):
        if fix.span[:3] >= reached:
            reached = (fix.span.path, fix.span.end_line, fix.span.end_column)
            yield fix


def _fits(text: str, book: Book) -> bool:
    encoding = book.document.source.encoding
    return text.encode(encoding, "ignore").decode(encoding) == text


def _rewritten(book: Book, fixes: list[Fix]) -> Book:
    if not fixes:
        return book
    source = book.document.source
    for fix in fixes:
        if not _fits(fix.replacement, book):
            cause = f'cannot hold "{fix.replacement}" in its encoding, {source.encoding}; save it as UTF-8'
            raise InputError(cause, book.path, fix.span.line)
    return book._replace(document=parse(source._replace(text=Lines(source.text).edited(fixes))))
