"""Fixes that the earlier edition shows to rest on a misreading.

A number that could be either of two quantities is right while it fits one. Once it fits neither, its finding
may name the wrong one, and its fix would write that one's value.
"""

from collections.abc import Iterable, Iterator

from terhia_lint.claims.records import Reading
from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.rulebook import Rulebook


def misread_fixes(rulebook: Rulebook, findings: Iterable[Diagnostic]) -> Iterator[Fix]:
    """The fixes of numbers that stand as they did, and were then not compared with the same thing."""
    fixes = {finding.span: finding.fix for finding in findings if finding.fix and not finding.fix.safe}
    earlier = rulebook.earlier if fixes else None
    if earlier is None:
        return
    now = {_place(r): r for r in rulebook.claims.disagreements if r.facts and r.figure.span in fixes}
    alike: dict[Fix, list[bool]] = {}
    for then in earlier.claims.readings if now else ():
        if (reading := now.get(_place(then))) and then.state != "source":
            alike.setdefault(fixes[reading.figure.span], []).append(_may_be_alike(then, reading))
    yield from (fix for fix, verdicts in alike.items() if not any(verdicts))


def _place(reading: Reading) -> tuple[str, str, int]:
    text = reading.figure.text
    return text.row.cells[0].plain if text.row else "", text.plain, reading.figure.start


def _may_be_alike(then: Reading, now: Reading) -> bool:
    """Were both compared with the same fact? One that was named and then set aside was in doubt already."""
    if not then.facts:
        return then.method == "arithmetic" or not then.name
    return not _subjects(then).isdisjoint(_subjects(now))


def _subjects(reading: Reading) -> set[tuple[str, frozenset[tuple[str, str]]]]:
    return {(fact.quantity, frozenset(fact.scope.items())) for fact in reading.facts}
