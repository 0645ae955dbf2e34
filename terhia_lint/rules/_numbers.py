"""From a number that disagrees to a finding. The rules on numbers differ only in which readings they take."""

from collections import Counter
from collections.abc import Callable, Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.rulebook import Rulebook
from terhia_lint.values.records import Fact, Figure, Reading

_VALUES_SHOWN = 4
_STEPS_SHOWN = 6


def disagreements(rulebook: Rulebook, wanted: Callable[[Reading], bool]) -> Iterator[Diagnostic]:
    wrong = [reading for reading in rulebook.ledger.readings if reading.state == "disagrees"]
    taken = list(filter(wanted, wrong))
    blame = _blame(rulebook, wrong) if any(reading.facts for reading in taken) else {}
    for reading in taken:
        sources = sorted(_sources(reading), key=lambda source: -blame[source])
        related = [Related(s.figure.span, f"{s.label} is {s.shown}") for s in sources if s.figure]
        related += [Related(peer.span, f"{peer.written} here") for peer in reading.peers]
        figure = reading.figure
        # A lone copy of a source that nothing else disputes is its own cause.
        cause = related[0] if sources and sum(sources[0] in _sources(other) for other in wrong) > 1 else None
        yield Diagnostic(
            "error" if reading.certain else "warning",
            figure.span,
            describe(reading),
            found=figure.written,
            expected=reading.expected,
            related=tuple(related),
            fix=_fix(figure, reading.expected) if reading.certain or reading.facts else None,
            working=working(reading),
            cause=cause,
        )


def describe(reading: Reading) -> str:
    """One sentence on what is wrong with a number that disagrees."""
    written = reading.figure.written
    said = f"{reading.name} is {written}" if reading.name else f"This says {written}"
    if reading.note or not reading.facts:
        return f"{said}, but {reading.note}"
    shown = list(dict.fromkeys(fact.shown for fact in reading.facts))
    fact = reading.facts[0]
    if len(shown) > 1:
        listed = ", ".join(shown[:_VALUES_SHOWN]) + ", …" * (len(shown) > _VALUES_SHOWN)
        return f"{said}, but the values that it could mean are {listed}"
    if reading.method == "count":
        return f"{reading.name} are said to be {written}, but there are {fact.shown}"
    scope = f" for {' '.join(fact.scope.values())}" if fact.scope and len(reading.facts) == 1 else ""
    if fact.figure is None and fact.working != fact.shown and reading.method == "formula":
        return f"{said}, but {fact.working} is {fact.shown}"
    return f"{said}, but it is {fact.shown}{scope}"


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


def _sources(reading: Reading) -> dict[Fact, None]:
    return dict.fromkeys(source for fact in reading.facts for source in fact.sources())


def _blame(rulebook: Rulebook, wrong: list[Reading]) -> dict[Fact, float]:
    """The likeliest cause is the source that most of its dependants, and the most of them, now dispute."""
    disputed = Counter(source for reading in wrong for source in _sources(reading))
    agreed = Counter(
        source
        for reading in rulebook.ledger.readings
        if reading.state == "agrees"
        for fact in reading.facts
        for source in fact.sources()
        if source in disputed
    )
    return {source: count * count / (count + 4 * agreed[source]) for source, count in disputed.items()}


def _fix(figure: Figure, expected: str | None) -> Fix | None:
    span = figure.span
    # Markup inside the token would be lost.
    whole = span.line == span.end_line and span.end_column - span.column == len(figure.written)
    return Fix(span, expected, safe=False) if expected and whole else None
