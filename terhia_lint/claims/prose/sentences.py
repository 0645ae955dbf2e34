"""The numbers that no phrase has read, first against the declared quantities and then against the rest."""

from collections.abc import Container, Iterable

from terhia_lint.claims.comparison import Comparison, count_disagreements
from terhia_lint.claims.evidence import Evidence
from terhia_lint.claims.prose.candidates import claims_of
from terhia_lint.claims.prose.declared import Declared
from terhia_lint.claims.prose.undeclared import Undeclared
from terhia_lint.claims.records import HELD_BACK, Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact


def check_sentences(
    model: Model, verdicts: Verdicts, comparison: Comparison, evidence: Evidence
) -> list[Fact]:
    """Returns the facts that only these claims have brought to light."""
    declared, undeclared = Declared(model, comparison, evidence), Undeclared(model, evidence)
    made: list[Reading] = []
    for book in model.books:
        for claim in claims_of(book, model):
            if _is_open(verdicts.get(claim.spoken.group.first)):
                readings = declared.judge(claim)
                if count_disagreements(readings):
                    # The sentence may name something that has a number of its own.
                    own = undeclared.judge(claim.spoken)
                    readings = own if own and all(reading.state == "agrees" for reading in own) else readings
                verdicts.add(readings)
                made += readings
        for spoken in model.numbers(book).spoken:
            if _is_open(verdicts.get(spoken.group.first)):
                readings = undeclared.judge(spoken)
                verdicts.add(readings)
                made += readings
    new = new_facts(made, {*model.decided, *model.facts.derived.values()})
    verdicts.decide(fact for fact in new if fact.figure and verdicts.get(fact.figure) is None)
    return new


def _is_open(known: Reading | None) -> bool:
    return known is None or (known.state == "unread" and known.method != HELD_BACK)


def new_facts(readings: Iterable[Reading], known: Container[Fact]) -> list[Fact]:
    """The facts that the readings rest on, but for those that are known."""
    new: dict[Fact, None] = {}
    waiting = [fact for reading in readings for fact in reading.facts if fact not in known][::-1]
    while waiting:
        fact = waiting.pop()
        if fact not in known and fact not in new:
            new[fact] = None
            waiting += fact.inputs
    return list(new)
