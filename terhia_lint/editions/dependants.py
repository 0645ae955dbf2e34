"""Figures that the model ties to a changed fact, and that no comparison with it shows to be stale."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from terhia_lint.editions.changes import Change
from terhia_lint.editions.holders import brought_up_to_date
from terhia_lint.editions.numbers import Number, rewritten
from terhia_lint.editions.revision import ChangedValue, Revision
from terhia_lint.editions.words import root
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure

_LARGEST_MODIFIER = Fraction(1, 3)  # of its base


class Dependant(NamedTuple):
    number: Number
    expected: str | None
    working: str = ""


def dependants_of(revision: Revision, change: ChangedValue) -> Iterator[Dependant]:
    if fact := revision.outranked.get(change.new.place):
        yield from _of_outranked(revision, change, fact)
    elif fact := revision.fact_at(change.new):
        yield from _with_modifier(revision, change, fact)


def _of_outranked(revision: Revision, change: ChangedValue, outranked: Fact) -> Iterator[Dependant]:
    """They agree with a statement that is itself stale."""
    for reading in revision.rulebook.claims.readings:
        resting = [fact for fact in reading.facts if outranked in fact.sources()]
        if (
            resting
            and reading.state in ("source", "agrees")
            and (number := revision.number_at(reading.figure))
        ):
            if resting[0].is_copy and number.amount == change.old.amount:
                yield Dependant(number, brought_up_to_date(number, Change(change.old, change.new)))
            else:
                yield Dependant(number, None, f"worked from {change.old.figure.written}")


def _with_modifier(revision: Revision, change: ChangedValue, base: Fact) -> Iterator[Dependant]:
    """Where the profile says that each holder adds a modifier of its own, which the text need not print."""
    model, old = revision.rulebook.model, change.old.value
    terms = model.lexicon.vocabulary.terms
    own = terms[base.quantity].plus if base.quantity in terms else ()
    if not (modifier := next((name for name in own if name not in terms), None)):
        return
    nouns = {root(noun[-1]) for noun in terms[base.quantity].nouns}
    holders = {
        fact
        for fact in model.decided
        if fact.figure and fact.quantity != base.quantity and abs(fact.value - old) <= old * _LARGEST_MODIFIER
        if (number := revision.number_at(fact.figure)) and revision.reader.surroundings(number).tag in nouns
        if fact.figure.form == "plain" and _is_in_scope(model, fact.figure, base)
    }
    values = {fact.value for fact in holders}
    for reading in revision.rulebook.claims.readings if holders else ():
        is_retold = reading.state == "unread" and reading.name == base.name and reading.figure.value in values
        if (is_retold or not holders.isdisjoint(reading.facts)) and (
            number := revision.number_at(reading.figure)
        ):
            expected = rewritten(number, number.value + change.new.value - old)
            yield Dependant(number, expected, f"{change.old.figure.written} with {modifier}")


def _is_in_scope(model: Model, figure: Figure, fact: Fact) -> bool:
    passage = model.passage_index.passage(figure.text)
    at = next(at for at, group in passage.groups.items() if figure in group.figures)
    return all(
        member in model.scopes.named(passage, at, dimension).members
        for dimension, member in fact.scope.items()
    )
