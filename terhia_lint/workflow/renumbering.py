"""Giving headings new numbers, with the citations and the Contents that follow them."""

from collections.abc import Mapping
from functools import partial

from terhia_lint.document.book import Book
from terhia_lint.document.sections import NUMBERED
from terhia_lint.document.structure import Section
from terhia_lint.editions import alignment_of
from terhia_lint.errors import InputError
from terhia_lint.restructuring.contents import contents_of
from terhia_lint.restructuring.headings import awaiting_numbers, numbering_edit
from terhia_lint.restructuring.numbering import has_new_headings, numbers_in_order, with_subsections
from terhia_lint.restructuring.relisting import relisted
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.fixing import require_whole, with_fixes
from terhia_lint.workflow.restructuring import Note, Restructuring, with_citations_following


def renumber(rulebook: Rulebook) -> Restructuring:
    """Put the numbered headings in order: in the books whose headings have been edited, or else in all."""
    require_whole(rulebook)
    numbers: dict[Section, str] = {}
    models: dict[Section, Section] = {}
    for book in [each for each in rulebook.books if has_new_headings(rulebook, each)] or rulebook.books:
        awaiting = awaiting_numbers(book.document, partial(_is_new, rulebook, book))
        numbers |= numbers_in_order(rulebook, book, awaiting)
        models |= awaiting
    return _renumbered(rulebook, numbers, models, since_earlier=True)


def renumber_section(rulebook: Rulebook, section: Section, number: str) -> Restructuring:
    """Give one numbered heading another number, and its subsections with it."""
    require_whole(rulebook)
    heading = section.heading
    if heading is None or not section.number:
        raise InputError("this is no numbered heading", heading and heading.path, section.line)
    number = number.strip().removeprefix("§").strip().removesuffix(".")
    noun = section.number.rpartition(" ")[0]
    number = f"{noun} {number}" if noun and " " not in number else number
    match = NUMBERED.match(number)
    if not match or match["number"] != number or number.rpartition(" ")[0] != noun:
        raise InputError(f'"{number}" is not a number like {section.number}', heading.path, section.line)
    numbers = with_subsections(section, number)
    for other in rulebook.by_path[heading.path].document.sections:
        if other not in numbers and other.number in numbers.values():
            raise InputError(f'{other.number} is already "{other.title}"', heading.path, other.line)
    return _renumbered(rulebook, numbers, {}, since_earlier=False)


def _is_new(rulebook: Rulebook, book: Book, section: Section) -> bool | None:
    if rulebook.since is None or all(old.name != book.name for old in rulebook.since.books):
        return None
    old = alignment_of(rulebook).earlier_section(section)
    return old is None or bool(old.number)


def _renumbered(
    rulebook: Rulebook,
    numbers: Mapping[Section, str],
    models: Mapping[Section, Section],
    *,
    since_earlier: bool,
) -> Restructuring:
    changed = {section: number for section, number in numbers.items() if number != section.number}
    edits = {s: numbering_edit(s, number, models.get(s, s)) for s, number in changed.items()}
    done = [
        Note("heading", edits[section].span, f"{section.number or 'new'} → {number} {section.title}")
        for section, number in changed.items()
    ]
    done.sort(key=lambda note: note.span)
    work = Restructuring(rulebook, with_fixes(rulebook, edits.values()), done, [], [])
    return _with_contents(with_citations_following(work, since_earlier=since_earlier))


def _with_contents(work: Restructuring) -> Restructuring:
    """An entry that names no heading is dropped only where its section is known to be gone."""
    edits = []
    for before, book in zip(work.before.books, work.after.books, strict=True):
        for old, contents in zip(contents_of(before.document), contents_of(book.document), strict=False):
            if edit := relisted(book.document, contents, work.before, before):
                edits.append(edit)
                work.done.append(Note("Contents list", edit.span._replace(line=old.line), "Contents"))
    # A line of the Contents that was rewritten or dropped needs no more from the author.
    unsettled = [
        note
        for note in work.unsettled
        if not any(e.span.path == note.span.path and e.span.contains(*note.span[1:3]) for e in edits)
    ]
    return work._replace(after=with_fixes(work.after, edits), unsettled=unsettled)
