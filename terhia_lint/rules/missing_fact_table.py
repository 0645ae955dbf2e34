"""A table, a column or a statement that the profile takes facts or records from cannot be found.

## Why it matters

Every check that rests on it would otherwise switch off in silence, and its records leave the rules pack. It
is a warning when numbers in the books went unchecked for want of it, when only part of the table is there,
or when it is written in a form that is not read (aligned with spaces, or in HTML); an `info` otherwise.

A pattern that fits no number is listed in one `info`, unless the books lack most of what the profile knows.
One that fitted in the earlier edition is a finding of its own: a warning if it found a value that other
numbers repeat, and they are now unchecked.

## Example

Renaming a table's "Seats" column to "Places" leaves every stated number of seats unread. Restore the name, or
give the new one under `[tables]` in `terhia-lint.toml`.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Damage
from terhia_lint.model.lexicon.matching import Labelled
from terhia_lint.model.lexicon.phrases import Phrase
from terhia_lint.model.tables.records import FoundTable
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_FEW = 0.1  # of a profile's patterns
_LISTED = 8
_FORMS = {"aligned-table": "is aligned with spaces", "html-table": "is written in HTML"}


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    lacking = rulebook.claims.lacking
    told: set[Damage] = set()
    for found in rulebook.model.tables.found:
        book = rulebook.by_name[found.book]
        damage = found.in_another_form
        if damage and damage not in told:
            told.add(damage)
            yield _unread_form(f"The {found.key} table", damage, found.key)
        if found.table is None:
            if not damage:
                yield from _absent(found, book, not lacking.isdisjoint(found.spec.decides))
        elif found.missing or found.renamed:
            lost = "what rests on it is unchecked" if found.missing else "the rules pack lacks it"
            message = f"The {found.key} table has no {', '.join(found.missing + found.renamed)}, so {lost}"
            place = (found.table.header or found.table.rows[0].cells)[0].span()
            yield Diagnostic("warning", place, message, found=found.key)
    if rulebook.earlier:
        from terhia_lint.editions import alignment_of
        from terhia_lint.editions.blanks import recast_tables

        recast = recast_tables(rulebook.earlier, alignment_of(rulebook))
        yield from (_unread_form("This table", damage, "table") for damage in recast if damage not in told)
    yield from _unstated(rulebook)
    yield from _unmatched(rulebook)


def _unread_form(name: str, damage: Damage, found: str) -> Diagnostic:
    message = f"{name} {_FORMS[damage.kind]}, so it is not read; put | between its cells"
    return Diagnostic("warning", damage.span, message, found=found)


def _unstated(rulebook: Rulebook) -> Iterator[Diagnostic]:
    unstated: dict[str, list[str]] = {}
    for key in sorted(rulebook.claims.lacking):
        quantity = rulebook.model.lexicon.quantities[key]
        if (book := quantity.decided.partition(":")[0]) in rulebook.by_name:
            unstated.setdefault(book, []).append(quantity.name)
    for book, names in unstated.items():
        listed = "; ".join(dict.fromkeys(names))
        message = f"{book} was not found to state these, so their copies are unchecked: {listed}"
        yield Diagnostic("info", _opening(rulebook.by_name[book]), message, found=book)


def _unmatched(rulebook: Rulebook) -> Iterator[Diagnostic]:
    """A finding for each quantity whose patterns this edition has left behind, and a note for the rest."""
    model = rulebook.model
    idle = model.idle_phrases()
    earlier = rulebook.earlier if idle else None
    lost: dict[str, Phrase] = {}
    if earlier:
        for number in earlier.model.labelled:
            path = number.passage.text.path
            for phrase, _ in number.matches:
                if phrase in idle and path in rulebook.by_path and phrase.owner not in lost:
                    lost[phrase.owner] = phrase
                    yield _left_behind(phrase, number, rulebook)
    rest = [phrase for phrase in idle if phrase.owner not in lost]
    # A short edition lacks most of what a profile knows, and that is no news.
    if rest and len(idle) <= max(1, len(model.lexicon.every_phrase) * _FEW):
        listed = "; ".join(f'"{phrase.source}" ({phrase.owner})' for phrase in rest[:_LISTED])
        more = f"; and {len(rest) - _LISTED} more" if len(rest) > _LISTED else ""
        message = f"No number fits these patterns of the profile: {listed}{more}"
        yield Diagnostic("info", _opening(rulebook.books[0]), message, found="patterns")


def _left_behind(phrase: Phrase, number: Labelled, rulebook: Rulebook) -> Diagnostic:
    from terhia_lint.editions import alignment_of

    old, alignment = number.passage.text, alignment_of(rulebook)
    section = alignment.section(old.section)
    text = alignment.text(old) or (section.heading if section else None)
    place = text.span() if text else _opening(rulebook.by_path[old.path])
    message = (
        f'The pattern "{phrase.source}" ({phrase.owner}) read the {number.group.first.written} '
        "in this section, and fits no number now"
    )
    is_needed = phrase.owner in rulebook.claims.lacking
    return Diagnostic("warning" if is_needed else "info", place, message, found=phrase.owner)


def _absent(found: FoundTable, book: Book, needed: bool) -> Iterator[Diagnostic]:
    # An edition may lack a table that only holds entries; `compile` says so.
    if found.missing or not found.shape.known_by:
        where = f' under a heading with "{found.spec.heading}"' if found.spec.heading else ""
        having = f" with {', '.join(found.missing)}" if found.missing else ""
        message = f"{book.name} has no {found.key} table{where}{having}, so what rests on it is unchecked"
        sections = book.document.find_sections(found.spec.heading or found.key)
        place = sections[0].heading.span() if sections and sections[0].heading else _opening(book)
        yield Diagnostic("warning" if needed else "info", place, message, found=found.key)


def _opening(book: Book) -> Span:
    return book.document.texts[0].span() if book.document.texts else Span(book.path, 1, 1, 1, 1)
