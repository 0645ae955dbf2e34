"""Every number in the books, accounted for."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from terhia_lint.books import Book
from terhia_lint.markdown.text import Text
from terhia_lint.profiles import Profile
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets
from terhia_lint.values.arithmetic import check_arithmetic
from terhia_lint.values.cited import CitedWordings
from terhia_lint.values.claims import Claims
from terhia_lint.values.context import Context
from terhia_lint.values.counting import Counting
from terhia_lint.values.dates import check_dates
from terhia_lint.values.dimensions import Dimensions
from terhia_lint.values.doubts import Doubts
from terhia_lint.values.fact_tables import FactTable, find_fact_tables, tabled_quantities
from terhia_lint.values.facts import Facts
from terhia_lint.values.history import History
from terhia_lint.values.library import Library
from terhia_lint.values.lists import check_list_counts
from terhia_lint.values.matching import Labelled, Matcher
from terhia_lint.values.passages import Passage
from terhia_lint.values.ranges import check_inline_ranges, check_range_table
from terhia_lint.values.records import Fact, Reading
from terhia_lint.values.restatements import Restatements
from terhia_lint.values.scopes import Scopes
from terhia_lint.values.sources import prose_facts, table_facts
from terhia_lint.values.tallies import check_tallies
from terhia_lint.values.tokens import may_have_numbers
from terhia_lint.values.verdicts import Verdicts
from terhia_lint.values.vocabulary import vocabulary_of
from terhia_lint.values.wording import Wording, read_wordings

_T = TypeVar("_T")


class Ledger(NamedTuple):
    facts: list[Fact]  # printed and derived
    readings: list[Reading]  # one for each number, in the order of the books
    disagreements: list[Reading]  # those of the readings that disagree
    tables: list[FactTable]
    lacking: set[str]  # quantities that some number needed and no book decides


def account(
    books: Sequence[Book], profile: Profile, targets: Targets, references: Sequence[Reference]
) -> Ledger:
    """The readers go from the surest to the least sure, and the last sees only what is still unread."""

    def each_book(what: Hashable, read: Callable[[Book], list[_T]]) -> list[_T]:
        kept = (book.document.remember((what, book.name, profile), partial(read, book)) for book in books)
        return [item for own in kept for item in own]

    def numbered(book: Book) -> list[Passage]:
        return book.document.remember(
            ("numbered", book.name, profile), partial(_numbered, book, profile, library)
        )

    def in_use(book: Book) -> Iterable[Passage]:
        return (p for p in numbered(book) if p.text not in context.unnamed and not history.is_wholly_past(p))

    vocabulary = vocabulary_of(profile)
    library = Library(books, profile)
    tables = find_fact_tables(library, profile)
    dimensions = Dimensions(profile, tables, targets)
    context = Context(library, dimensions, targets, references)
    facts = Facts(vocabulary, dimensions, Counting(library, targets))
    scopes = Scopes(context, facts.member_at)
    history = History(library, profile, targets)
    verdicts = Verdicts(library, history, profile, context.defined)
    matcher = Matcher(vocabulary, context)
    passages = [passage for book in books for passage in numbered(book)]

    verdicts.decide(table_facts(tables, library, facts, scopes))
    labelled: list[Labelled] = each_book(
        ("labels", context.signature), lambda book: [n for p in in_use(book) for n in matcher.label(p)]
    )
    # What a fact table decides is no claim, whatever its column is called.
    labelled = [number for number in labelled if not verdicts.get(number.group.first)]
    verdicts.decide(prose_facts(labelled, library, facts, scopes, history, tabled_quantities(profile)))
    claims = Claims(context, facts, scopes, Doubts(context, profile))
    for number in labelled:
        if not history.reason(number.passage, number.group.at):
            verdicts.add(claims.judge(number))
    verdicts.add(check_tallies(labelled, profile))
    verdicts.add(each_book(("sums", dimensions.signature), lambda b: _self_evident(b, numbered(b), context)))
    for book in books:
        if book.name in conventions_of(profile).setting:
            verdicts.add(check_dates(book, passages))
    wordings = each_book("wordings", lambda book: _wordings(numbered(book), context))
    cited = CitedWordings(wordings, references, library, history.register_rows)
    verdicts.add(Restatements(wordings, cited, context, scopes, history).check(verdicts))
    printed = [fact for own in facts.printed.values() for fact in own]
    readings = verdicts.readings(passages)
    wrong = [reading for reading in readings if reading.state == "disagrees"]
    return Ledger([*printed, *facts.derived.values()], readings, wrong, tables, facts.lacking)


def _numbered(book: Book, profile: Profile, library: Library) -> list[Passage]:
    texts = (text for text in _texts_to_read(book, profile, library) if may_have_numbers(text.folded))
    return [passage for passage in map(library.passage, texts) if passage.groups]


def _texts_to_read(book: Book, profile: Profile, library: Library) -> list[Text]:
    """Of a setting book, only the sections that decide a quantity: the rest is story, not rules."""
    if book.name not in conventions_of(profile).setting:
        return book.document.texts
    places = {quantity.decided for quantity in vocabulary_of(profile).quantities.values()}
    found = {s for place in places if place.startswith(f"{book.name}:") for s in library.sections(place)}
    sections = (section for section in book.document.sections if not found.isdisjoint(section.lineage()))
    return [text for section in sections for text in section.texts]


def _self_evident(book: Book, passages: list[Passage], context: Context) -> list[Reading]:
    """What needs no fact: sums that must add up, counts before their lists, ranges that must meet."""
    readings = [r for table in book.document.tables for r in check_range_table(table, context.library)]
    for passage in passages:
        folded = passage.text.folded
        if ":" in folded:
            readings += check_list_counts(passage)
        if len(passage.groups) > 2:
            readings += check_inline_ranges(passage)
        if len(passage.groups) > 1 and any(
            sign in folded for sign in ("=", "≈", "(", "%", " each", "verage", "alf of ", "quarter of ")
        ):
            readings += check_arithmetic(passage, context)
    return readings


def _wordings(passages: list[Passage], context: Context) -> list[Wording]:
    """An entry's numbers are its own, and its wording is every entry's, so entries are left out."""
    return [wording for p in passages if p.text not in context.defined for wording in read_wordings(p)]
