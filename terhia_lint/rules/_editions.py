"""Findings about an edit, and what the edit says of the other rules' findings."""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.editions import revision_of
from terhia_lint.editions.numbers import rewritten
from terhia_lint.editions.revision import ChangedValue, Leftover, Revision, StrayedCopy
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook

_RULE = "left-behind"
_FOLLOWING = ("stale-value", "derived-value", "restated-number", "cited-figure")


def left_behind(rulebook: Rulebook) -> Iterator[Diagnostic]:
    revision = revision_of(rulebook)
    yield from (_left(rulebook, leftover) for leftover in revision.leftovers)
    yield from map(_strayed, revision.strayed)


def in_light_of_edits(rulebook: Rulebook, found: list[Diagnostic]) -> list[Diagnostic]:
    """No edit at a deciding place is blamed, each finding names its edit, and none is told twice."""
    revision = revision_of(rulebook)
    edits = {change.new.figure.span: change for change in revision.changed}
    if not edits:
        return found
    turned = [
        _other_side(revision, finding, edits[finding.span]) if finding.span in edits else finding
        for finding in found
    ]
    kept = [finding for finding in turned if finding]
    told = {finding.span for finding in kept if finding.rule != _RULE and finding.severity != "info"}
    explained = []
    for finding in kept:
        causes = (edits[related.span] for related in finding.related if related.span in edits)
        if finding.rule in _FOLLOWING and finding.span not in edits and (change := next(causes, None)):
            explained.append(finding._replace(cause=_cause(change)))
        elif finding.rule != _RULE or finding.span not in told:
            explained.append(finding)
    return explained


def _other_side(revision: Revision, finding: Diagnostic, change: ChangedValue) -> Diagnostic | None:
    """Of two passages in the same words, nothing says which decides, so the edited one does."""
    reading = revision.reading(change.new)
    if not reading or reading.method != "restatement" or any(s.change is change for s in revision.strayed):
        return finding
    peer = next((peer for peer in reading.peers if peer.value == change.old.value), None)
    if peer is None:
        return None
    expected = (
        change.new.figure.written
        if peer.dice
        else rewritten(change.new._replace(figure=peer), change.new.value)
    )
    return _stale(peer, change, expected, f"This still says {peer.written}")._replace(rule=finding.rule)


def _left(rulebook: Rulebook, leftover: Leftover) -> Diagnostic:
    figure = leftover.number.figure
    said = (
        f"This {figure.written} is {leftover.working}"
        if leftover.working
        else f"This still says {figure.written}"
    )
    finding = _stale(figure, leftover.cause, leftover.expected, said)
    is_history = rulebook.model.history.kind_at(figure.text, figure.start) is not None
    return finding._replace(proposal=None) if is_history else finding


def _stale(figure: Figure, change: ChangedValue, expected: str | None, said: str) -> Diagnostic:
    cause = _cause(change)
    return Diagnostic(
        "warning",
        figure.span,
        f"{said}, but {change.told}",
        found=figure.written,
        expected=expected,
        related=(cause,),
        cause=cause,
        proposal=_proposal(figure, expected),
    )


def _strayed(copy: StrayedCopy) -> Diagnostic:
    change, source = copy
    figure, old = change.new.figure, change.old.figure.written
    return Diagnostic(
        "warning",
        figure.span,
        f"This was changed from {old} to {figure.written}, but the place that it repeats still says "
        f"{source.figure.written}; change it there too",
        found=figure.written,
        expected=old,
        related=(Related(source.figure.span, f"{source.figure.written} here"),),
        proposal=_proposal(figure, old),
    )


def _cause(change: ChangedValue) -> Related:
    return Related(change.new.figure.span, change.told)


def _proposal(figure: Figure, expected: str | None) -> Fix | None:
    span = figure.span
    # Markup inside the token would be lost.
    whole = span.line == span.end_line and span.end_column - span.column == len(figure.written)
    return Fix(span, expected, safe=False) if expected and whole else None
