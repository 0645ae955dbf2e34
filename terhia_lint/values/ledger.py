"""Every number in the books, accounted for."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from terhia_lint.books import Book
from terhia_lint.markdown.text import Text
from terhia_lint.profiles import Profile
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets
from terhia_lint.values.arithmetic import check_arithmetic
from terhia_lint.values.cited import CitedWordings
from terhia_lint.values.claims import Claims
from terhia_lint.values.context import Context
from terhia_lint.values.counting import Counting
from terhia_lint.values.dates import check_dates
from terhia_lint.values.dimensions import Dimensions
from terhia_lint.values.fact_tables import FactTable, find_fact_tables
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
from terhia_lint.values.tokens import may_have_numbers, tokenise
from terhia_lint.values.verdicts import Verdicts
from terhia_lint.values.vocabulary import vocabulary_of
from terhia_lint.values.wording import Wording, read_wordings


class Ledger(NamedTuple):
    facts: list[Fact]  # printed and derived
    readings: list[Reading]  # one for each number, in the order of the books
    tables: list[FactTable]
    lacking: set[str]  # quantities that some number needed and no book decides
    passages: list[Passage]  # those with numbers


def account(
    books: Sequence[Book], profile: Profile, targets: Targets, references: Sequence[Reference]
) -> Ledger:
    vocabulary = vocabulary_of(profile)
    library = Library(books, profile)
    tables = find_fact_tables(library, profile)
    dimensions = Dimensions(profile, tables, targets)
    context = Context(library, dimensions, targets, references)
    facts = Facts(vocabulary, dimensions, Counting(library, targets))
    scopes = Scopes(context, facts.member_at)
    history = History(library, profile, targets)
    verdicts = Verdicts(history, profile)

    by_book = {
        book.name: book.document.remember(
            ("numbered", book.name, profile), partial(_numbered, book, profile, library)
        )
        for book in books
    }
    passages = [passage for own in by_book.values() for passage in own]
    labelled: list[Labelled] = []
    for book in books:
        key = "labels", book.name, profile, dimensions.signature
        labelled += book.document.remember(
            key, partial(_label, by_book[book.name], Matcher(vocabulary, context), history)
        )

    verdicts.decide(table_facts(tables, library, facts, scopes))
    # What a fact table decides is no claim, whatever its column is called.
    labelled = [number for number in labelled if not verdicts.get(number.group.first)]
    verdicts.decide(prose_facts(labelled, library, facts, scopes, history, _tabled(profile)))
    claims = Claims(
        context, facts, scopes, frozenset(tokenise(" ".join(profile.table("history").get("passing", ()))))
    )
    for number in labelled:
        if not history.reason(number.passage, number.group.at):
            verdicts.add(claims.judge(number))
    verdicts.add(check_tallies(labelled, profile))
    for book in books:
        key = "own sums", book.name, profile, dimensions.signature
        verdicts.add(book.document.remember(key, partial(_self_evident, book, by_book[book.name], context)))
    for book in books:
        if profile.table("books").get(book.name, {}).get("setting"):
            verdicts.add(check_dates(book, passages))
    wordings = [
        wording
        for book in books
        for wording in book.document.remember(
            ("wordings", book.name, profile), partial(_wordings, by_book[book.name])
        )
    ]
    cited = CitedWordings(wordings, references, history.register_rows)
    verdicts.add(Restatements(wordings, cited, context, scopes, history).check(verdicts))
    readings = verdicts.readings(passages)
    printed = [fact for own in facts.printed.values() for fact in own]
    return Ledger([*printed, *facts.derived.values()], readings, tables, facts.lacking, passages)


def _tabled(profile: Profile) -> set[str]:
    named = [
        n
        for spec in profile.table("tables").values()
        for side in ("columns", "rows")
        for n in spec.get(side, {}).values()
    ]
    return {key for keys in named for key in ([keys] if isinstance(keys, str) else keys)}


def _label(passages: Iterable[Passage], matcher: Matcher, history: History) -> list[Labelled]:
    return [number for p in passages if not history.is_wholly_past(p) for number in matcher.label(p)]


def _wordings(passages: list[Passage]) -> list[Wording]:
    return [wording for passage in passages for wording in read_wordings(passage)]


def _self_evident(book: Book, passages: list[Passage], context: Context) -> list[Reading]:
    """What needs no fact: sums that must add up, counts before their lists, ranges that must meet."""
    readings = [
        reading for table in book.document.tables for reading in check_range_table(table, context.library)
    ]
    for passage in passages:
        readings += check_list_counts(passage)
        if len(passage.groups) > 1:
            readings += check_arithmetic(passage, context.members(passage))
            readings += check_inline_ranges(passage)
    return readings


def _numbered(book: Book, profile: Profile, library: Library) -> list[Passage]:
    texts = (text for text in _texts_to_read(book, profile, library) if may_have_numbers(text.folded))
    return [passage for passage in map(library.passage, texts) if passage.groups]


def _texts_to_read(book: Book, profile: Profile, library: Library) -> list[Text]:
    """Of a setting book, only the sections that decide a quantity: the rest is story, not rules."""
    if not profile.table("books").get(book.name, {}).get("setting"):
        return book.document.texts
    places = {quantity.decided for quantity in vocabulary_of(profile).quantities.values()}
    found = {s for place in places if place.startswith(f"{book.name}:") for s in library.sections(place)}
    return [
        text
        for section in book.document.sections
        if not found.isdisjoint(section.lineage())
        for text in section.texts
    ]
