"""The sections and register rows that a half-typed citation may go on to name."""

import re

from lsprotocol import types

from terhia_lint.document.book import Book
from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source
from terhia_lint.lsp.positions import to_range
from terhia_lint.output.previews import target_excerpt, target_title
from terhia_lint.references.records import Target
from terhia_lint.references.resolution import citations_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_HALF_TYPED = re.compile(r"(?:(?P<sign>§) ?(?P<number>[\d.]*)|\b(?P<prefix>[A-Z]+)(?P<row>\d*))$")
_LONGEST = 30


def completions(rulebook: Rulebook, book: Book, line: int, column: int) -> list[types.CompletionItem]:
    before = book.document.lines[line - 1][: column - 1]
    typed = _HALF_TYPED.search(before, max(0, len(before) - _LONGEST))
    if typed is None:
        return []
    if typed["sign"]:
        meant = _book_meant(rulebook, book, before[: typed.start()])
        sections = (found[0] for (name, _), found in rulebook.targets.numbered.items() if name == meant)
        offered = {
            f"§{s.key}": s for s in sections if s.key[0].isdigit() and s.key.startswith(typed["number"])
        }
    else:
        wanted = re.compile(rf"{typed[0]}\d*")
        offered = {row.key: row for row in rulebook.targets.rows if wanted.fullmatch(row.key)}
    replaced = to_range(book.document.lines, Span(book.path, line, typed.start() + 1, line, column))
    return [_item(label, target, replaced, order) for order, (label, target) in enumerate(offered.items())]


def _book_meant(rulebook: Rulebook, book: Book, before: str) -> str | None:
    """Finish the citation and let the citation reader say which book it points into."""
    finished = parse(Source(book.path, before.rpartition("|")[2].lstrip() + "§1"))
    citations = citations_of(book._replace(document=finished), rulebook.profile)
    return next(iter(citations[-1].books), None) if citations else None


def _item(label: str, target: Target, replaced: types.Range, order: int) -> types.CompletionItem:
    return types.CompletionItem(
        label,
        label_details=types.CompletionItemLabelDetails(description=target_title(target)),
        kind=types.CompletionItemKind.Reference,
        detail=f"{target.book}: {target_title(target)}",
        documentation=target_excerpt(target),
        sort_text=f"{order:05}",
        text_edit=types.TextEdit(replaced, label),
    )
