"""What depends on each number: the places that repeat it, and those that follow from it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.claims.records import Reading
from terhia_lint.editions.sums import results_of
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_RESTATING = ("citation", "restatement")


class Dependent(NamedTuple):
    reading: Reading
    repeats: bool  # if not, it is worked out from the number


def dependents_of(rulebook: Rulebook) -> dict[Span, list[Dependent]]:
    """By where the number stands, each list in the order of the books."""
    return rulebook.remember(_find)


def sums_over(rulebook: Rulebook, term: Reading) -> list[Span]:
    """The results in its own passage that would no longer add up if it changed."""
    figure, model = term.figure, rulebook.model
    changed = {figure.start: str(2 * abs(int(figure.value)) + 1)}
    return [each.figure.span for each in results_of(model, model.passage_index.passage(figure.text), changed)]


def _find(rulebook: Rulebook) -> dict[Span, list[Dependent]]:
    compared = {r.figure.span: r for r in rulebook.claims.readings if r.state in ("agrees", "disagrees")}
    found: dict[Span, list[Dependent]] = defaultdict(list)
    for span, reading in compared.items():
        rests_on = {figure.span: repeats for figure, repeats in _rests_on(reading)}
        # A copy of a copy goes stale with it.
        for copied in [compared[at] for at, repeats in rests_on.items() if repeats and at in compared]:
            rests_on = {figure.span: repeats for figure, repeats in _rests_on(copied)} | rests_on
        for source, repeats in rests_on.items():
            if source != span:
                found[source].append(Dependent(reading, repeats))
    return dict(found)


def _rests_on(reading: Reading) -> Iterator[tuple[Figure, bool]]:
    for peer in reading.peers:
        repeats = reading.method in _RESTATING or peer.value == reading.figure.value
        # A row that only bears out a table's pattern is no input of the others.
        if repeats or reading.method != "pattern":
            yield peer, repeats
    for fact in reading.facts:
        for source in fact.sources():
            if source.figure:
                yield source.figure, fact.is_copy and source.value == fact.value
