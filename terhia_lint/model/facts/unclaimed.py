"""What the formulas come to where no claim has asked, so that a fact's id does not hang on a sentence."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import prod

from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import Facts, HeldBack
from terhia_lint.model.lexicon.quantities import Lexicon

_MOST_SCOPES = 40


def unclaimed(facts: Facts, lexicon: Lexicon, claimed: Sequence[Fact]) -> list[Fact]:
    """With their inputs. A quantity that has phrases is left out: it is there to check a worked figure."""
    taken = {(fact.quantity, *sorted(fact.scope.items())) for fact in claimed}
    new: dict[Fact, None] = {}
    waiting = list(_worked(facts, lexicon))[::-1]
    while waiting:
        fact = waiting.pop()
        if not (fact.figure or fact in new or (fact.quantity, *sorted(fact.scope.items())) in taken):
            new[fact] = None
            waiting += fact.inputs
    return list(new)


def _worked(facts: Facts, lexicon: Lexicon) -> Iterator[Fact]:
    phrased = {phrase.owner for phrase in lexicon.every_phrase}
    for key, quantity in lexicon.quantities.items():
        scopes = prod(len(facts.dimensions.choices(name)) for name in quantity.by)
        if quantity.formulas and key not in phrased and scopes <= _MOST_SCOPES:
            with suppress(HeldBack):
                yield from facts.within(quantity, {})
