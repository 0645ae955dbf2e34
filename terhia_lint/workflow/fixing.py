"""Applying the rules' fixes: first in memory, until nothing is left to fix, then to the files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.document.book import Book
from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.atomic import write_atomically
from terhia_lint.workflow.checking import Result, check_rulebook

_MOST_PASSES = 25
_LINE_END = re.compile(r"\r\n|\r|\n")
# A path, a line, and the replacement that may not be written there; None bars them all.
_Bar = tuple[str, int, str | None]


class Change(NamedTuple):
    before: Book
    after: Book


def fix_rulebook(result: Result, config: Config, *, unsafe: bool) -> Result:
    """The check of the fixed books. One fix can make a derived value stale, so this repeats.

    Fixes that never settle are barred and the work starts over, so that a second run changes nothing.
    """
    barred: set[_Bar] = set()
    while isinstance(outcome := _settle(result, config, unsafe, barred), set):
        barred |= outcome
    # What this run could not fix must not be offered to the next.
    left = [d._replace(fix=None) if d.fix and (d.fix.safe or unsafe) else d for d in outcome.diagnostics]
    return outcome._replace(diagnostics=left)


def _settle(result: Result, config: Config, unsafe: bool, barred: set[_Bar]) -> Result | set[_Bar]:
    """The result once no fix is left, or else the fixes that keep it from getting there."""
    passes: list[list[Diagnostic]] = []
    states = [_texts(result.rulebook)]
    while applied := list(_applicable(result, unsafe, barred)):
        if len(passes) == _MOST_PASSES:
            return {(fix.span.path, fix.span.line, None) for fix in _fixes(applied)}
        passes.append(applied)
        result = check_rulebook(_rewritten(result.rulebook, _fixes(applied)), config)
        if (state := _texts(result.rulebook)) in states:
            cycle = [fix for again in passes[states.index(state) :] for fix in _fixes(again)]
            return {(fix.span.path, fix.span.line, fix.replacement) for fix in cycle}
        states.append(state)
    return result._replace(fixed=[diagnostic for applied in passes for diagnostic in applied])


def _fixes(diagnostics: list[Diagnostic]) -> list[Fix]:
    return [diagnostic.fix for diagnostic in diagnostics if diagnostic.fix]


def changes(before: Rulebook, after: Rulebook) -> list[Change]:
    pairs = map(Change, before.books, after.books)
    return [pair for pair in pairs if pair.before.document.source != pair.after.document.source]


def save(before: Rulebook, after: Rulebook) -> None:
    """A fix in one book may rest on a value in another, so nothing is written if any of them has changed."""
    pending = changes(before, after)
    for book in before.books if pending else ():
        _require_unchanged(book)
    for old, new in pending:
        _require_unchanged(old)
        write_atomically(new.file, _bytes(new.document.source))


def _require_unchanged(book: Book) -> None:
    try:
        unchanged = book.file.read_bytes() == _bytes(book.document.source)
    except OSError:
        unchanged = False
    if not unchanged:
        raise InputError("has changed since it was read, so it was left alone; run the fix again", book.path)


def _bytes(source: Source) -> bytes:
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
            if (fix.safe or unsafe) and barred.isdisjoint(bars):
                offers[fix] = diagnostic
    reached = ("", 0, 0)
    for fix in sorted(offers):
        span = fix.span
        source = result.rulebook.by_path[span.path].document.source
        if len(replacements[span]) == 1 and span[:3] >= reached and _fits(fix.replacement, source.encoding):
            reached = (span.path, span.end_line, span.end_column)
            yield offers[fix]


def _fits(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def _rewritten(rulebook: Rulebook, applied: list[Fix]) -> Rulebook:
    books = []
    for book in rulebook.books:
        fixes = [fix for fix in applied if fix.span.path == book.path]
        source = book.document.source
        books.append(
            book._replace(document=parse(source._replace(text=_edit(source.text, fixes)))) if fixes else book
        )
    return Rulebook(books, rulebook.profile, rulebook.since)


def _edit(text: str, fixes: list[Fix]) -> str:
    """`fixes` are in the order of the file and do not overlap."""
    starts = [0, *(end.end() for end in _LINE_END.finditer(text))]
    for span, replacement, _ in reversed(fixes):
        start, end = starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1
        text = text[:start] + replacement + text[end:]
    return text
