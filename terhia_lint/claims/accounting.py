"""Every number in the books, accounted for."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from terhia_lint.claims.columns import doubt_strange_tables
from terhia_lint.claims.comparison import Comparison
from terhia_lint.claims.earlier import Earlier
from terhia_lint.claims.evidence import Evidence
from terhia_lint.claims.likely import check_likely
from terhia_lint.claims.likely.ordinals import is_ordinal
from terhia_lint.claims.patterns import check_patterns
from terhia_lint.claims.prose.sentences import check_sentences, new_facts
from terhia_lint.claims.records import Reading
from terhia_lint.claims.restatements.cited import CitedWordings
from terhia_lint.claims.restatements.dates import check_dates
from terhia_lint.claims.restatements.likeness import Restatements
from terhia_lint.claims.restatements.wording import Wording, read_wordings
from terhia_lint.claims.self_evident.arithmetic import check_arithmetic, may_have_arithmetic
from terhia_lint.claims.self_evident.averages import without_rolls
from terhia_lint.claims.self_evident.lists import check_list_counts
from terhia_lint.claims.self_evident.ranges import check_inline_ranges, check_range_table
from terhia_lint.claims.self_evident.tallies import check_tallies
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.document.book import Book
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.references.conventions import conventions_of


class Claims(NamedTuple):
    facts: list[Fact]  # those that are printed, and those that some claim had derived
    readings: list[Reading]  # one for each number, in the order of the books
    disagreements: list[Reading]  # those of the readings that disagree
    lacking: set[str]  # quantities that some number needed and no book decides


class _WithoutFacts(NamedTuple):
    self_evident: list[Reading]
    wordings: list[Wording]


def account(model: Model, earlier: Sequence[Book]) -> Claims:
    """`earlier` are the books of the edition before, or the same books if there is none."""
    verdicts, in_sentences = read_by_rule(model)
    printed = [fact for own in model.facts.printed.values() for fact in own]
    # What the last reader merely tries is neither a fact of the books nor a need of theirs.
    facts, lacking = [*printed, *model.facts.derived.values(), *in_sentences], set(model.facts.lacking)
    before = Earlier(earlier, model.books)
    if likely := check_likely(model, verdicts, before):
        facts += new_facts(likely, set(facts))
    readings = verdicts.readings(passage for book in model.books for passage in model.numbers(book).passages)
    if ordinals := [each for each in likely if is_ordinal(each.figure) and each not in readings]:
        books = {book.path: index for index, book in enumerate(model.books)}
        readings = sorted(readings + ordinals, key=lambda r: (books[r.figure.text.path], r.figure.span))
    if doubted := {each.figure: each for each in doubt_strange_tables(readings, before)}:
        readings = [doubted.get(each.figure, each) for each in readings]
    wrong = [reading for reading in readings if reading.state == "disagrees"]
    return Claims(facts, readings, wrong, lacking)


def read_by_rule(model: Model) -> tuple[Verdicts, list[Fact]]:
    """From the surest reader to the least sure. The facts are those that only sentences brought to light."""
    profile, index, context, history = model.profile, model.passage_index, model.context, model.history
    passages = [passage for book in model.books for passage in model.numbers(book).passages]
    books = [
        book.document.remember(
            ("without facts", context.signature, book.name, profile), partial(_without_facts, book, model)
        )
        for book in model.books
    ]
    verdicts = Verdicts(index, history, context.defined)
    verdicts.decide(model.decided)
    evidence = Evidence(context, profile)
    comparison = Comparison(context, model.facts, model.scopes, evidence)
    verdicts.add(reading for fact in model.decided for reading in comparison.against_formula(fact))
    for number in model.labelled:
        if not history.reason(number.passage, number.group.at):
            verdicts.add(comparison.judge(number))
    verdicts.add(check_tallies(model.labelled, profile))
    verdicts.add(without_rolls([reading for book in books for reading in book.self_evident]))
    in_sentences = check_sentences(model, verdicts, comparison, evidence)
    for name in conventions_of(profile).setting:
        if name in index.by_name:
            verdicts.add(check_dates(index.by_name[name], passages))
    verdicts.add(check_patterns(model, verdicts))
    wordings = [wording for book in books for wording in book.wordings]
    cited = CitedWordings(wordings, model.references, index, history.register_rows)
    verdicts.add(Restatements(wordings, cited, context, model.scopes, history).check(verdicts))
    return verdicts, in_sentences


def _without_facts(book: Book, model: Model) -> _WithoutFacts:
    """Sums that must add up, counts before their lists, ranges that must meet; and each number's words."""
    passages, context = model.numbers(book).passages, model.context
    readings = [r for table in book.document.tables for r in check_range_table(table, model.passage_index)]
    for passage in passages:
        if ":" in passage.text.folded:
            readings += check_list_counts(passage)
        if len(passage.groups) > 2:
            readings += check_inline_ranges(passage)
        if may_have_arithmetic(passage):
            readings += check_arithmetic(passage, context)
    # An entry's numbers are its own, and its wording is every entry's, so entries are left out.
    wordings = [wording for p in passages if p.text not in context.defined for wording in read_wordings(p)]
    return _WithoutFacts(readings, wordings)
