"""A table or a statement that the profile takes facts from cannot be found.

## Why it matters

Every check that rests on it would otherwise switch off in silence. It is a warning when numbers in the books
went unchecked for want of it, or when only part of the table is there, and an `info` otherwise.

## Example

Renaming the tier table's "Attack" column to "To hit" leaves every stated attack bonus unread. Restore the
name, or give the new one under `[tables]` in `terhia-lint.toml`.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.book import Book
from terhia_lint.model.facts.tables import FactTable
from terhia_lint.model.lexicon.quantities import lexicon_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    claims = rulebook.claims
    for found in claims.tables:
        if found.table is None:
            needed = not claims.lacking.isdisjoint(
                key for name in found.missing for key in found.quantities(name)
            )
            yield Diagnostic(
                "warning" if needed else "info", _place(found), _not_found(found), found=found.key
            )
        elif found.missing:
            message = (
                f"The {found.key} table has no {', '.join(found.missing)}, so what rests on it is unchecked"
            )
            yield Diagnostic("warning", _place(found), message, found=found.key)
    unstated: dict[str, list[str]] = {}
    for key in sorted(claims.lacking):
        quantity = lexicon_of(rulebook.profile).quantities[key]
        if (book := quantity.decided.partition(":")[0]) in rulebook.by_name:
            unstated.setdefault(book, []).append(quantity.name)
    for book, names in unstated.items():
        listed = "; ".join(dict.fromkeys(names))
        message = f"{book} was not found to state these, so their copies are unchecked: {listed}"
        yield Diagnostic("info", _opening(rulebook.by_name[book]), message, found=book)


def _not_found(found: FactTable) -> str:
    where = f' under a heading with "{found.spec["heading"]}"' if "heading" in found.spec else ""
    having = f" with {', '.join(found.missing)}" if found.missing else ""
    return f"{found.book.name} has no {found.key} table{where}{having}, so what rests on it is unchecked"


def _place(found: FactTable) -> Span:
    if found.table:
        return (found.table.header or found.table.rows[0].cells)[0].span()
    sections = found.book.document.find_sections(found.spec.get("heading", found.key))
    return sections[0].heading.span() if sections and sections[0].heading else _opening(found.book)


def _opening(book: Book) -> Span:
    return book.document.texts[0].span() if book.document.texts else Span(book.path, 1, 1, 1, 1)
