"""What can be read of one book's numbers before any fact is known."""

from collections.abc import Sequence
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.claims.restatements.wording import Wording, read_wordings
from terhia_lint.claims.self_evident.arithmetic import check_arithmetic, may_have_arithmetic
from terhia_lint.claims.self_evident.lists import check_list_counts
from terhia_lint.claims.self_evident.ranges import check_inline_ranges, check_range_table
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.model.facts.tables import find_fact_tables
from terhia_lint.model.history import History
from terhia_lint.model.lexicon.matching import Labelled, Matcher
from terhia_lint.model.lexicon.quantities import lexicon_of
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.context import Context
from terhia_lint.model.scope.dimensions import Dimensions
from terhia_lint.profile import Profile
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets


class BookNumbers(NamedTuple):
    passages: list[Passage]  # those that have numbers
    labelled: list[Labelled]
    self_evident: list[Reading]
    wordings: list[Wording]


class Survey:
    def __init__(
        self, books: Sequence[Book], profile: Profile, targets: Targets, references: Sequence[Reference]
    ) -> None:
        self.profile = profile
        self.targets = targets
        self.references = references
        self.lexicon = lexicon_of(profile)
        self.passage_index = PassageIndex(books, profile)
        self.tables = find_fact_tables(self.passage_index, profile)
        self.context = Context(
            self.passage_index, Dimensions(profile, self.tables, targets), targets, references
        )
        self.history = History(self.passage_index, profile, targets)
        self._kept: dict[str, list[BookNumbers]] = self.passage_index.kept(
            ("numbers", self.context.signature), list
        )

    def has_read(self, book: Book) -> bool:
        return bool(self._kept[book.path])

    def numbers(self, book: Book) -> BookNumbers:
        if not self.has_read(book):
            self._kept[book.path].append(self._read(book))
        return self._kept[book.path][0]

    def adopt(self, book: Book, numbers: BookNumbers) -> None:
        """Take over what another process has read."""
        self._kept[book.path].append(numbers)
        self.passage_index.shelve(numbers.passages)

    def _read(self, book: Book) -> BookNumbers:
        context, matcher = self.context, Matcher(self.lexicon, self.context)
        passages = _numbered(book, self.profile, self.passage_index)
        in_use = (p for p in passages if p.text not in context.unnamed and not self.history.is_wholly_past(p))
        labelled = [number for passage in in_use for number in matcher.label(passage)]
        return BookNumbers(
            passages, labelled, _self_evident(book, passages, context), _wordings(passages, context)
        )


def _numbered(book: Book, profile: Profile, passage_index: PassageIndex) -> list[Passage]:
    texts = filter(passage_index.may_have_numbers, _texts_to_read(book, profile, passage_index))
    return [passage for passage in map(passage_index.passage, texts) if passage.groups]


def _texts_to_read(book: Book, profile: Profile, passage_index: PassageIndex) -> list[Text]:
    """Of a setting book, only the sections that decide a quantity: the rest is story, not rules."""
    if book.name not in conventions_of(profile).setting:
        return book.document.texts
    places = {quantity.decided for quantity in lexicon_of(profile).quantities.values()}
    found = {
        s for place in places if place.startswith(f"{book.name}:") for s in passage_index.sections(place)
    }
    sections = (section for section in book.document.sections if not found.isdisjoint(section.lineage()))
    return [text for section in sections for text in section.texts]


def _self_evident(book: Book, passages: list[Passage], context: Context) -> list[Reading]:
    """What needs no fact: sums that must add up, counts before their lists, ranges that must meet."""
    readings = [r for table in book.document.tables for r in check_range_table(table, context.passage_index)]
    for passage in passages:
        folded = passage.text.folded
        if ":" in folded:
            readings += check_list_counts(passage)
        if len(passage.groups) > 2:
            readings += check_inline_ranges(passage)
        if may_have_arithmetic(passage):
            readings += check_arithmetic(passage, context)
    return readings


def _wordings(passages: list[Passage], context: Context) -> list[Wording]:
    """An entry's numbers are its own, and its wording is every entry's, so entries are left out."""
    return [wording for p in passages if p.text not in context.defined for wording in read_wordings(p)]
