"""From a number that disagrees to a finding. The rules on numbers differ only in which readings they take."""

from collections import Counter
from collections.abc import Callable, Iterator

from terhia_lint.claims.counted import counted
from terhia_lint.claims.descriptions import describe, working
from terhia_lint.claims.patterns.fields import PATTERN
from terhia_lint.claims.records import Reading
from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook

_COUNTED = {True: "what was counted is under this heading", False: "this was counted"}


def disagreements(rulebook: Rulebook, wanted: Callable[[Reading], bool]) -> Iterator[Diagnostic]:
    wrong = rulebook.claims.disagreements
    taken = list(filter(wanted, wrong))
    disputed = Counter(source for reading in wrong for source in _sources(reading))
    cells = Counter(r.peers for r in taken if r.method == PATTERN)
    # Blame only puts a finding's sources in order.
    blame = _blame(rulebook, disputed) if any(len(_sources(reading)) > 1 for reading in taken) else {}
    for reading in taken:
        sources = sorted(_sources(reading), key=lambda source: -blame.get(source, 0))
        related = [Related(s.figure.span, f"{s.label} is {s.shown}") for s in sources if s.figure]
        related += [Related(peer.span, f"{peer.written} here") for peer in reading.peers]
        items = counted(reading, rulebook.model)
        related += [Related(item.span(), _COUNTED[item.kind == "heading"]) for item in items]
        figure = reading.figure
        rewriting = _fix(figure, reading.expected)
        # A lone copy of a source that nothing else disputes is its own cause.
        is_shared = disputed[sources[0]] > 1 if sources else cells[reading.peers] > 1
        cause = related[0] if is_shared else None
        yield Diagnostic(
            "error" if reading.certain else "warning",
            figure.span,
            describe(reading, rulebook.by_path, items),
            found=figure.written,
            expected=reading.expected,
            related=tuple(related),
            fix=rewriting if reading.certain else None,
            proposal=None if reading.certain else rewriting,
            working=working(reading),
            cause=cause,
        )


def _sources(reading: Reading) -> dict[Fact, None]:
    return dict.fromkeys(source for fact in reading.facts for source in fact.sources())


def _blame(rulebook: Rulebook, disputed: Counter[Fact]) -> dict[Fact, float]:
    """The likeliest cause is the source that most of its dependants, and the most of them, now dispute."""
    agreed: Counter[Fact] = Counter()
    for facts, count in Counter(r.facts for r in rulebook.claims.readings if r.state == "agrees").items():
        for fact in facts:
            for source in disputed.keys() & fact.sources():
                agreed[source] += count
    return {source: count * count / (count + 4 * agreed[source]) for source, count in disputed.items()}


def _fix(figure: Figure, expected: str | None) -> Fix | None:
    span = figure.span
    # Markup inside the token would be lost.
    whole = span.line == span.end_line and span.end_column - span.column == len(figure.written)
    return Fix(span, expected, safe=False) if expected and whole else None
