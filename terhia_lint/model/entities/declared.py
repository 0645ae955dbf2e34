"""Entities that need no Python: any book's lists and terms, and the kinds that a configuration declares."""

import re
from collections.abc import Iterator, Sequence

from terhia_lint.document.book import Book
from terhia_lint.document.sections import block_texts
from terhia_lint.document.structure import Block, ListBlock, Section, Table
from terhia_lint.document.terms import opening_term, terms_of
from terhia_lint.document.text import Text
from terhia_lint.language.words import has_words
from terhia_lint.model.entities.fields import entity, labelled_by, printed
from terhia_lint.model.entities.kinds import Kind, declared_kinds
from terhia_lint.model.entities.records import Entity, Printed
from terhia_lint.profile import GENERIC, Profile
from terhia_lint.profile.records import EntitySpec

_ASIDES = r"\([^()]*\)|"
# The first of these that a series has is what divides it.
_JOINTS = (r" [·•] ", r"; (?:and |or )?", r", (?:and |or )?", r" and | or ")


def declared_entities(books: Sequence[Book], profile: Profile) -> list[Entity]:
    kinds = declared_kinds(profile)
    found = [each for kind in kinds for each in entities_of(kind, books)]
    if profile.name == GENERIC:
        own = {kind.key for kind in kinds}
        if "lists" not in own:
            found += [each for book in books for each in _lists(book)]
        if "terms" not in own:
            found += entities_of(Kind("terms", EntitySpec(shape="terms")), books)
    return found


def entities_of(kind: Kind, books: Sequence[Book]) -> Iterator[Entity]:
    for book in books:
        if kind.spec.book in ("", book.name):
            for section in _sections(kind, book):
                yield from _READERS[kind.spec.shape](kind, book.name, section)


def _sections(kind: Kind, book: Book) -> list[Section]:
    if not kind.spec.heading:
        return book.document.sections
    titled = book.document.find_sections(kind.spec.heading)
    # "Spells" means the section of that name where there is one, and not "Learning spells" too.
    titled = [section for section in titled if has_words(kind.spec.heading, section.title)] or titled
    if kind.spec.shape == "sections":
        return [child for section in titled for child in section.children]
    return list(dict.fromkeys(inner for section in titled for inner in section.walk()))


def _blocks(kind: Kind, section: Section) -> Iterator[Block]:
    """The blocks that `after` and `containing` choose. Terms run on for as long as paragraphs define them."""
    introduced = False
    for block in section.blocks:
        defines = kind.spec.shape == "terms" and isinstance(block, Text) and opening_term(block) is not None
        chosen = not kind.spec.after or (introduced and (defines or not isinstance(block, Text)))
        if chosen and (
            not kind.spec.containing or has_words(_plain(block_texts(block)), kind.spec.containing)
        ):
            yield block
        introduces = (
            bool(kind.spec.after) and isinstance(block, Text) and has_words(block.plain, kind.spec.after)
        )
        introduced = introduces or (introduced and defines)


def _table_rows(kind: Kind, book: str, section: Section) -> Iterator[Entity]:
    for table in _blocks(kind, section):
        if not isinstance(table, Table) or any(table.column(name) is None for name in kind.spec.columns):
            continue
        labels = [*kind.spec.labels, *(cell.plain for cell in table.header[len(kind.spec.labels) :])]
        named_by = (
            labels.index(kind.spec.name)
            if kind.spec.name in labels
            else kind.spec.name and table.column(kind.spec.name)
        )
        for row in table.rows if named_by is not None else ():
            values: dict[str, Printed] = {}
            for index, cell in enumerate(row.cells):
                label = labels[index] if index < len(labels) else ""
                values[label if label and label not in values else f"column {index + 1}"] = printed(cell)
            if name := _plain(row.cells[int(named_by or 0) :][:1]):
                yield entity(kind.key, name, book, row.cells[0], _plain(row.cells, " | "), values)


def _list_items(kind: Kind, book: str, section: Section) -> Iterator[Entity]:
    for block in _blocks(kind, section):
        for text, _, depth in block.items if isinstance(block, ListBlock) else ():
            if depth == 0:
                term = opening_term(text)
                name = term.name if term else text.lead or text.plain.rstrip(".")
                yield from _patterned(kind, book, text, name, 0, len(text.plain))


def _terms(kind: Kind, book: str, section: Section) -> Iterator[Entity]:
    for block in _blocks(kind, section):
        for text in block_texts(block):
            for term in terms_of(text):
                yield from _patterned(kind, book, text, term.name, term.start, term.end, term.body)


def _series(kind: Kind, book: str, section: Section) -> Iterator[Entity]:
    """The members of `The roles are: Scout, Guard, and Healer.`"""
    opener = re.compile(rf"(?<!\w){re.escape(kind.spec.after)}(?:[a-z ]{{0,20}}:)? ", re.IGNORECASE)
    for text in section.texts:
        for match in opener.finditer(text.folded):
            start = match.end()
            end = start + len(text.folded[start : text.sentence(start)[1]].rstrip(". "))
            members = [
                each
                for left, right in _members(text.folded, start, end)
                for each in _patterned(kind, book, text, text.plain[left:right], left, right)
            ]
            if len(members) > 1 and has_words(text.plain[start:end], kind.spec.containing):
                yield from members
                break


def _members(folded: str, start: int, end: int) -> list[tuple[int, int]]:
    for joint in _JOINTS:
        pattern = re.compile(f"{_ASIDES}({joint})")
        cuts = [match for match in pattern.finditer(folded, start, end) if match[1]]
        if not cuts:
            continue
        if cuts[-1][0] == ", ":  # no comma before the last `and`
            cuts += list(re.compile(_JOINTS[-1]).finditer(folded, cuts[-1].end(), end))[:1]
        starts, ends = [start, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), end]
        return list(zip(starts, ends, strict=True))
    return []


def _patterned(
    kind: Kind, book: str, text: Text, name: str, start: int, end: int, body: int = 0
) -> Iterator[Entity]:
    values = labelled_by(kind.spec.pattern, text, start, end) if kind.spec.pattern else {}
    if values is None:
        return
    if "name" in values:
        name = str(values.pop("name").value)
    if body and not kind.spec.pattern:
        values["definition"] = printed(text, body, end)
    yield entity(kind.key, name, book, text, text.plain[start:end], values)


def _subsection(kind: Kind, book: str, section: Section) -> Iterator[Entity]:
    texts = section.all_texts()
    values = {
        term.name: printed(text, term.body, term.body + len(text.plain[term.body : term.end].rstrip(".")))
        for text in texts
        for term in terms_of(text)
    }
    yield entity(kind.key, section.title, book, texts[0], _plain(texts[1:], "\n"), values, *texts)


def _lists(book: Book) -> Iterator[Entity]:
    """A list is named by the label that leads into it, else by its section."""
    for section in book.document.sections:
        for above, block in zip([None, *section.blocks], section.blocks, strict=False):
            if isinstance(block, ListBlock):
                texts = block_texts(block)
                label = above.plain if isinstance(above, Text) else ""
                name = label[:-1] if label.endswith(":") and len(label) < 60 else section.title or "List"
                values = {str(index): printed(text) for index, text in enumerate(texts, 1)}
                yield entity("lists", name, book.name, texts[0], _plain(texts, "\n"), values, *texts)


def _plain(texts: Sequence[Text], joint: str = " ") -> str:
    return joint.join(text.plain for text in texts)


_READERS = {
    "table": _table_rows,
    "list": _list_items,
    "terms": _terms,
    "series": _series,
    "sections": _subsection,
}
