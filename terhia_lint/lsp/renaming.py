"""Which name or section number stands under the cursor. The edits are those of `rename` and `renumber`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Document, Section
from terhia_lint.document.text import Excerpt
from terhia_lint.errors import InputError
from terhia_lint.language.words import plural
from terhia_lint.restructuring.definitions import Definition, definitions_in, definitions_of
from terhia_lint.restructuring.inflection import forms, pattern_of
from terhia_lint.restructuring.mentions import mentions_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_places import excerpt_at
from terhia_lint.spans import Span
from terhia_lint.workflow.renaming import rename
from terhia_lint.workflow.renumbering import renumber_section
from terhia_lint.workflow.restructuring import Restructuring

_MOST_LISTED = 5


class Renamable(NamedTuple):
    span: Span
    current: str
    to: Callable[[str], Restructuring]


def renamable_at(rulebook: Rulebook, book: Book, line: int, column: int) -> Renamable:
    """A cursor just past the end of a word counts as on it."""
    for at in filter(None, (column, column - 1)):
        letter = excerpt_at(rulebook, Span(book.path, line, at, line, at + 1))
        if letter and (found := _number_at(rulebook, letter) or _name_at(rulebook, letter)):
            return found
    raise InputError("this is neither a section's number nor a name that the books define")


def left_to_mend(rulebook: Rulebook, work: Restructuring) -> str:
    """Empty if the edits leave the author nothing to do."""
    listed = [
        f"{rulebook.by_path[note.span.path].file.name}:{note.span.line}: {note.message}"
        for note in work.unsettled[:_MOST_LISTED]
    ]
    more = ["…"] if len(work.unsettled) > _MOST_LISTED else []
    heading = f"{plural(len(work.unsettled), 'place')} left for you to mend:"
    return "\n".join([heading, *listed, *more]) if listed else ""


def _number_at(rulebook: Rulebook, letter: Excerpt) -> Renamable | None:
    """A heading's own number, or a citation of it."""
    text = letter.text
    places: list[tuple[Excerpt, Section]] = []
    if text.kind == "heading" and (start := text.folded.find(text.section.number)) >= 0:
        places.append((Excerpt(text, start, start + len(text.section.number)), text.section))
    for reference in rulebook.references_in.get(text, ()):
        citation, target = reference.citation, reference.target
        if citation.kind == "section" and target and target.section.number == target.key:
            places.append((Excerpt(text, citation.start, citation.end), target.section))
    for words, section in places:
        if section.number and _holds(words, letter):
            return Renamable(words.span, section.number, partial(renumber_section, rulebook, section))
    return None


def _name_at(rulebook: Rulebook, letter: Excerpt) -> Renamable | None:
    """A mention stands for the thing that it means, even where it is set in bold like a definition."""
    for name, words in sorted(_names_over(rulebook, letter), key=lambda each: -len(each[0])):
        homes = definitions_of(rulebook, name)
        here = [home for home in homes if _holds(Excerpt(home.text, home.start, home.end), letter)]
        beside = [home for home in homes if home.text.section is letter.text.section]
        for home in dict.fromkeys([*homes[:1], *here, *beside]):
            if home in here or _is_meant(rulebook, home, homes[0], letter):
                place = home.span.path, home.span.line
                return Renamable(words.span, name, partial(rename, rulebook, name, at=place))
    return None


def _names_over(rulebook: Rulebook, letter: Excerpt) -> Iterator[tuple[str, Excerpt]]:
    text, lowered = letter.text, letter.text.plain.lower()
    spellings = (
        spelling
        for book in rulebook.books
        for spelling in book.document.remember(_spellings, partial(_spellings, book.document))
    )
    for name in dict.fromkeys(name for form, name in spellings if form in lowered):
        for match in pattern_of(name).finditer(text.plain):
            if _holds(words := Excerpt(text, *match.span()), letter):
                yield name, words


def _spellings(document: Document) -> list[tuple[str, str]]:
    """Each form of each name that the book defines, in small letters, with that name."""
    names = dict.fromkeys(definition.name for text in document.texts for definition in definitions_in(text))
    return [(form.lower(), name) for name in names for form in forms(name)]


def _is_meant(rulebook: Rulebook, home: Definition, foremost: Definition, letter: Excerpt) -> bool:
    mentions = mentions_of(rulebook, home.name, home, local=home.shape != foremost.shape)
    return any(sense == "live" and _holds(words, letter) for words, sense in mentions)


def _holds(words: Excerpt, letter: Excerpt) -> bool:
    return words.text is letter.text and words.start <= letter.start < words.end
