"""What each section, row and text of the earlier edition has become.

Only the books that differ are looked at: whatever stands in another is its own counterpart.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Row, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.editions.pairing import Pairing, overlap, wording

# A paragraph, list item, line of code or table row. Headings go with their sections.
_Piece = Text | Row


class Alignment:
    """Each look-up gives None for what has been removed or, looking back, for what is new."""

    def __init__(self, earlier: Sequence[Book], books: Sequence[Book]) -> None:
        shared = {book.document for book in earlier} & {book.document for book in books}
        self.old_books = [book for book in earlier if book.document not in shared]
        self.new_books = [book for book in books if book.document not in shared]
        self._book = {s: book for book in self.old_books + self.new_books for s in book.document.sections}

    def section(self, old: Section) -> Section | None:
        return self._sections.forward.get(old) if old in self._book else old

    def earlier_section(self, new: Section) -> Section | None:
        return self._sections.backward.get(new) if new in self._book else new

    def row(self, old: Row) -> Row | None:
        new = self._pieces.forward.get(old) if old.table.section in self._book else old
        return new if isinstance(new, Row) else None

    def earlier_row(self, new: Row) -> Row | None:
        old = self._pieces.backward.get(new) if new.table.section in self._book else new
        return old if isinstance(old, Row) else None

    def text(self, old: Text) -> Text | None:
        return self._texts.get(old) if old.section in self._book else old

    def earlier_text(self, new: Text) -> Text | None:
        return self._earlier_texts.get(new) if new.section in self._book else new

    @cached_property
    def edited(self) -> list[tuple[Text, Text]]:
        """The texts that read differently, old and new."""
        return [(old, new) for old, new in self._texts.items() if old.plain != new.plain]

    @cached_property
    def removed(self) -> list[Text]:
        return [text for book in self.old_books for text in book.document.texts if text not in self._texts]

    @cached_property
    def added(self) -> list[Text]:
        known = self._earlier_texts
        return [text for book in self.new_books for text in book.document.texts if text not in known]

    @cached_property
    def _sections(self) -> Pairing[Section]:
        olds, news = ([s for b in books for s in b.document.sections] for books in self._sides)
        pairing, book = Pairing(olds, news), self._book
        body = {s: tuple(text.plain for text in s.texts if text is not s.heading) for s in book}

        def titles(section: Section) -> Hashable:
            return book[section].name, *(each.title for each in section.lineage())

        def bonus(old: Section, new: Section) -> float:
            same_place = book[old].name == book[new].name and old.number == new.number != ""
            return 0.3 * overlap(wording(old.title), wording(new.title)) + 0.05 * same_place

        def words(section: Section) -> frozenset[str]:
            inner = body[section] or [child.title for child in section.children]
            return wording(" ".join((section.title, *inner)))

        def is_rewritten(old: Section, new: Section) -> bool:
            return old.level == new.level and overlap(words(old), words(new)) + bonus(old, new) >= 0.35

        pairing.by_key(lambda s: (titles(s), body[s]))
        pairing.by_key(titles)
        pairing.by_key(lambda s: (s.title, body[s]) if body[s] else None)
        pairing.by_key(lambda s: body[s] or None)
        pairing.by_likeness(words, 0.8, bonus)
        pairing.by_key(lambda s: (book[s].name, s.title))
        pairing.by_likeness(words, 0.6, bonus)
        # A heading with nothing but subsections under it is known by them.
        for old in reversed(list(pairing.old)):
            parents = (new.parent for child in old.children if (new := pairing.forward.get(child)))
            if parent := next((each for each in parents if each and each in pairing.new), None):
                pairing.pair(old, parent)
        pairing.by_place(olds, news, is_rewritten)
        return pairing

    @cached_property
    def _pieces(self) -> Pairing[_Piece]:
        pieces = {section: list(_pieces_of(section)) for section in self._book}
        olds, news = (
            [piece for book in books for section in book.document.sections for piece in pieces[section]]
            for books in self._sides
        )
        pairing = Pairing(olds, news)
        for old, new in self._sections.forward.items():
            for pair in _within_section(pieces[old], pieces[new]).items():
                pairing.pair(*pair)
        # What is left may have moved to another section, or book.
        pairing.by_key(_content)
        pairing.by_likeness(lambda piece: words if len(words := _words(piece)) > 3 else set(), 0.8, _kinship)
        return pairing

    @cached_property
    def _texts(self) -> dict[Text, Text]:
        texts = {
            old.heading: new.heading
            for old, new in self._sections.forward.items()
            if old.heading and new.heading
        }
        columns: dict[tuple[Table, Table], dict[int, int]] = {}
        for old, new in self._pieces.forward.items():
            if isinstance(old, Text) and isinstance(new, Text):
                texts[old] = new
            elif isinstance(old, Row) and isinstance(new, Row):
                tables = old.table, new.table
                if tables not in columns:
                    columns[tables] = _columns(*tables)
                    texts |= _cells(old.table.header, new.table.header, columns[tables])
                if len(old.cells) - len(old.table.header) == len(new.cells) - len(new.table.header):
                    texts |= _cells(old.cells, new.cells, columns[tables])
        return texts

    @cached_property
    def _earlier_texts(self) -> dict[Text, Text]:
        return {new: old for old, new in self._texts.items()}

    @property
    def _sides(self) -> tuple[list[Book], list[Book]]:
        return self.old_books, self.new_books


def _pieces_of(section: Section) -> Iterator[_Piece]:
    for text in section.texts:
        if text.row is None and text.kind not in ("heading", "header"):
            yield text
        elif text.row and text is text.row.cells[0]:
            yield text.row


def _within_section(olds: list[_Piece], news: list[_Piece]) -> dict[_Piece, _Piece]:
    if list(map(_content, olds)) == list(map(_content, news)):
        return dict(zip(olds, news, strict=True))
    pairing = Pairing(olds, news)
    pairing.by_key(lambda piece: (_label(piece), _content(piece)))
    pairing.by_key(_content)
    # Rows that are known only by a number keep their words when they are renumbered.
    pairing.by_key(lambda piece: (_label(piece), _words(piece)) if _words(piece) else None)
    pairing.by_likeness(_words, 0.85, _kinship)
    pairing.by_key(_label)
    pairing.by_key(_content, uneven=True)
    pairing.by_likeness(_words, 0.55, _kinship)
    pairing.by_place(olds, news, lambda a, b: overlap(_words(a), _words(b)) + _kinship(a, b) >= 0.3)
    pairing.by_place(olds, news, _is_relabelled)
    return pairing.forward


def _is_relabelled(old: _Piece, new: _Piece) -> bool:
    """A row of figures has no words but its label."""
    rests = {tuple(c.plain for c in p.cells[1:]) if isinstance(p, Row) else () for p in (old, new)}
    return len(rests) == 1 and any(rests.pop())


def _content(piece: _Piece) -> Hashable:
    return piece.plain if isinstance(piece, Text) else tuple(sorted(cell.plain for cell in piece.cells))


def _label(piece: _Piece) -> Hashable:
    """A lead-in, or a row's first cell with the header above it."""
    if isinstance(piece, Text):
        return piece.lead or None
    return piece.cells[0].plain, frozenset(cell.plain for cell in piece.table.header[:1])


def _words(piece: _Piece) -> frozenset[str]:
    return wording(piece.plain if isinstance(piece, Text) else " ".join(c.plain for c in piece.cells))


def _kinship(old: _Piece, new: _Piece) -> float:
    """Rows are alike by their figures too, and no row is a paragraph."""
    if isinstance(old, Row) and isinstance(new, Row):
        cells = overlap({cell.plain for cell in old.cells}, {cell.plain for cell in new.cells})
        return 0.6 * (cells - 0.5)
    return 0 if isinstance(old, Text) and isinstance(new, Text) else -1


def _columns(old: Table, new: Table) -> dict[int, int]:
    if not (old.header and new.header):
        return {index: index for index in range(len(old.rows[0].cells))}
    pairing = Pairing(old.header, new.header)
    pairing.by_key(lambda cell: cell.plain)
    pairing.by_likeness(lambda cell: wording(cell.plain), 0.6)
    if len(old.header) == len(new.header):
        pairing.by_place(old.header, new.header, lambda *_: True)
    return {old.header.index(one): new.header.index(other) for one, other in pairing.forward.items()}


def _cells(old: list[Text], new: list[Text], columns: dict[int, int]) -> dict[Text, Text]:
    return {old[a]: new[b] for a, b in columns.items() if a < len(old) and b < len(new)}
