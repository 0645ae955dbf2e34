"""Readings in words."""

from terhia_lint.claims.records import Reading
from terhia_lint.model.facts.records import Fact

_VALUES_SHOWN = 4
_STEPS_SHOWN = 6


def describe(reading: Reading) -> str:
    """One sentence on what became of a number."""
    if reading.state == "disagrees":
        return _disagreement(reading)
    if reading.state == "source" and reading.facts:
        return "it decides " + "; ".join(fact.label for fact in reading.facts)
    if reading.facts and not reading.note:
        return f"{reading.facts[0].label} is {reading.facts[0].shown}"
    return reading.note or "no phrase names it, and nothing else repeats it closely enough"


def _disagreement(reading: Reading) -> str:
    written = reading.figure.written
    said = f"{reading.name} is {written}" if reading.name else f"This says {written}"
    if reading.note or not reading.facts:
        return f"{said}, but {reading.note}"
    unit = "%" * written.endswith("%")
    shown = list(dict.fromkeys(fact.shown.rstrip("%") + unit for fact in reading.facts))
    fact = reading.facts[0]
    if len(shown) > 1:
        listed = ", ".join(shown[:_VALUES_SHOWN]) + ", …" * (len(shown) > _VALUES_SHOWN)
        return f"{said}, but the values that it could mean are {listed}"
    if reading.method == "count":
        return f"{reading.name}: this says {written}, but there are {fact.shown}"
    scope = f" for {' '.join(fact.scope.values())}" if fact.scope and len(reading.facts) == 1 else ""
    if fact.figure is None and fact.working != fact.shown and reading.method == "formula":
        return f"{said}, but {fact.working} is {shown[0]}"
    return f"{said}, but it is {shown[0]}{scope}"


def working(reading: Reading) -> tuple[str, ...]:
    """How a derived value came about, from the result back to its inputs."""
    steps: dict[Fact, str] = {}
    waiting = list(reading.facts[:1])
    while waiting and len(steps) < _STEPS_SHOWN:
        fact = waiting.pop(0)
        if fact.inputs and not fact.is_copy:
            steps[fact] = f"{fact.label}: {fact.working} = {fact.shown}"
        waiting += [each for each in fact.inputs if each not in steps]
    return tuple(steps.values())
