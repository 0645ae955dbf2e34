"""Which words are new since the earlier edition."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from terhia_lint.claims.records import Reading
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text


class Earlier:
    """What the earlier edition said, without reading its numbers."""

    def __init__(self, books: Sequence[Book], current: Iterable[Book]) -> None:
        kept = set(current)
        self.unchanged = {book.path for book in books if book in kept}
        self._edited = [text for book in books if book not in kept for text in book.document.texts]

    @cached_property
    def _wording(self) -> str:
        return "\n".join(text.folded for text in self._edited)

    @cached_property
    def _texts(self) -> set[tuple[object, ...]]:
        return set(map(_key, self._edited))

    def has_text(self, text: Text) -> bool:
        return text.path in self.unchanged or _key(text) in self._texts

    def has_sentence(self, text: Text, extent: tuple[int, int]) -> bool:
        return text.folded[slice(*extent)] in self._wording

    def had_sources(self, reading: Reading) -> bool:
        """Is all that it was compared with as it was?"""
        sources = (source.figure for fact in reading.facts for source in fact.sources())
        return all(self.has_text(figure.text) for figure in sources if figure)


def _key(text: Text) -> tuple[object, ...]:
    """A cell's few characters stand in many other cells too."""
    return (text.folded, text.row.cells[0].folded, text.column) if text.row else (text.folded,)
