"""From the books' text to what they decide."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.model.facts.statements import prose_facts, spoken_facts, table_facts
from terhia_lint.model.facts.store import Facts
from terhia_lint.model.formulas.counting import Counting
from terhia_lint.model.found.index import FoundFacts, Shelf, shelve
from terhia_lint.model.found.reading import Reader
from terhia_lint.model.history import History
from terhia_lint.model.lexicon.matching import Labelled, Matcher
from terhia_lint.model.lexicon.naming import Namer, Spoken
from terhia_lint.model.lexicon.phrases import Phrase
from terhia_lint.model.lexicon.quantities import lexicon_of
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.context import Context
from terhia_lint.model.scope.dimensions import Dimensions
from terhia_lint.model.scope.scopes import Scopes
from terhia_lint.model.tables.reading import read_tables
from terhia_lint.profile import Profile
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets

if TYPE_CHECKING:
    from terhia_lint.model.entities.reading import Entities


class BookNumbers(NamedTuple):
    """What can be read of one book's numbers before any fact is known."""

    passages: list[Passage]  # those that have numbers
    labelled: list[Labelled]  # those that a phrase fits
    spoken: list[Spoken]  # all that are current, as the grammar reads them
    found: Shelf


class Model:
    """The tables, facts and entities of a set of books, with the means to read any other number in them."""

    def __init__(
        self, books: Sequence[Book], profile: Profile, targets: Targets, references: Sequence[Reference]
    ) -> None:
        self.books = books
        self.profile = profile
        self.targets = targets
        self.references = references
        self.lexicon = lexicon_of(profile)
        self.passage_index = index = PassageIndex(books, profile)
        self.tables = read_tables(index, profile)
        self.context = Context(index, Dimensions(profile, self.tables, targets), targets, references)
        self.history = History(index, profile, targets, references)
        self.facts = Facts(self.lexicon, self.context.dimensions, Counting(index, targets))
        self.scopes = Scopes(self.context, self.facts.member_at)
        # The printed facts, those of tables first.
        self.decided = list(table_facts(self.tables, index, self.facts, self.scopes))
        # What a table decides is no claim, whatever its column is called.
        cells = {
            cell.text: cell for found in self.tables.found for row in found.rows for cell in row.deciding
        }
        self.labelled = [
            number
            for book in books
            for number in self.numbers(book).labelled
            if not (
                (cell := cells.get(number.passage.text)) and (not cell.steps or cell.at == number.group.at)
            )
        ]
        self.decided += prose_facts(self.labelled, index, self.facts, self.scopes, self.history, profile)
        spoken = (number for book in books for number in self.numbers(book).spoken if number.namings)
        self.decided += spoken_facts(spoken, index, self.facts, self.scopes)
        self.found = FoundFacts(self.numbers(book).found for book in books)

    def numbers(self, book: Book) -> BookNumbers:
        key = ("numbers", self.context.signature, book.name, self.profile)
        return book.document.remember(key, partial(self._read_numbers, book))

    def idle_phrases(self) -> dict[Phrase, None]:
        """Those that fit no number, in the profile's order."""
        used = {
            (phrase.owner, phrase.source)
            for book in self.books
            for number in self.numbers(book).labelled
            for phrase, _ in number.matches
        }
        return {each: None for each in self.lexicon.every_phrase if (each.owner, each.source) not in used}

    @cached_property
    def entities(self) -> "Entities":
        """Worked out when first asked for, since a check needs only the tables under them."""
        from terhia_lint.model.entities.reading import read_entities

        return read_entities(self.books, self.profile, self.tables)

    def _read_numbers(self, book: Book) -> BookNumbers:
        index, matcher = self.passage_index, Matcher(self.lexicon, self.context)
        texts = filter(index.may_have_numbers, self._texts_to_read(book))
        passages = [passage for passage in map(index.passage, texts) if passage.groups]
        namer, reader = Namer(self.lexicon.vocabulary, self.context), Reader(self.context)
        labelled: list[Labelled] = []
        spoken: list[Spoken] = []
        for passage in passages:
            if not self.history.is_wholly_past(passage):
                if passage.text not in self.context.unnamed:
                    labelled += matcher.label(passage)
                spoken += (
                    each for each in namer.read(passage) if not self.history.reason(passage, each.group.at)
                )
        settled = (each for each in spoken if not index.is_in_conflict(each.passage.text))
        rules = (each for each in settled if each.passage.text.row not in self.history.register_rows)
        return BookNumbers(passages, labelled, spoken, shelve(chain.from_iterable(map(reader.read, rules))))

    def _texts_to_read(self, book: Book) -> list[Text]:
        """Of a setting book, only the sections that decide a quantity: the rest is story, not rules."""
        if book.name not in conventions_of(self.profile).setting:
            return book.document.texts
        places = {quantity.decided for quantity in self.lexicon.quantities.values()}
        own = (place for place in places if place.startswith(f"{book.name}:"))
        found = {section for place in own for section in self.passage_index.sections(place)}
        sections = (section for section in book.document.sections if not found.isdisjoint(section.lineage()))
        return [text for section in sections for text in section.texts]
