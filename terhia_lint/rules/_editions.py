"""Findings about an edit, and what the edit says of the other rules' findings."""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.editions import revision_of
from terhia_lint.editions.authority import cites_for
from terhia_lint.editions.evidence import cites
from terhia_lint.editions.following import EditedCopy, Following, Leftover
from terhia_lint.editions.numbers import rewritten
from terhia_lint.editions.revision import ChangedValue
from terhia_lint.editions.subject import others_in_sentence
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_RULE = "left-behind"
_ON_VALUES = ("stale-value", "derived-value", "restated-number", "cited-figure", "shared-table", "range-gap")


def left_behind(rulebook: Rulebook) -> Iterator[Diagnostic]:
    following = rulebook.remember(_following)
    yield from (_left(rulebook, leftover) for leftover in following.leftovers)
    yield from map(_edited_copy, following.edited_copies)


def in_light_of_edits(rulebook: Rulebook, found: list[Diagnostic]) -> list[Diagnostic]:
    """No edit at a deciding place is blamed, each finding names its edit, and none is told twice."""
    edits = {change.new.figure.span: change for change in revision_of(rulebook).changed}
    if not edits:
        return found
    left = {(finding.cause.span, finding.span) for finding in found if finding.cause}
    found = [finding for finding in found if not _is_answered(finding, left)]
    kept = [
        _unblaming(rulebook, d, edits[d.span]) if d.span in edits else _with_cause(d, edits) for d in found
    ]
    # Of two findings on one number, the surer stays: first one that was there, then one that was moved there.
    told: set[Span] = set()
    unmoved = {finding.span for finding in found if finding.rule != _RULE and finding.severity != "info"}
    once = []
    for before, finding in sorted(zip(found, kept, strict=True), key=lambda pair: pair[0].rule == _RULE):
        is_new_here = finding.rule == _RULE or finding.span != before.span
        if not (is_new_here and (finding.span in told or finding.span in unmoved)):
            once.append(finding)
            told.update([finding.span] * is_new_here)
    return once


def _following(rulebook: Rulebook) -> Following:
    return Following(revision_of(rulebook))


def _is_answered(finding: Diagnostic, left: set[tuple[Span, Span]]) -> bool:
    """A pattern cannot tell which side is wrong, and the other side is known to be left behind."""
    is_unsure = finding.rule == "pattern-value" and finding.severity == "warning"
    return is_unsure and any((finding.span, related.span) in left for related in finding.related)


def _with_cause(finding: Diagnostic, edits: dict[Span, ChangedValue]) -> Diagnostic:
    change = next((edits[related.span] for related in finding.related if related.span in edits), None)
    return finding._replace(cause=_cause(change)) if change and finding.rule in _ON_VALUES else finding


def _unblaming(rulebook: Rulebook, finding: Diagnostic, change: ChangedValue) -> Diagnostic:
    """A finding on a deciding edit goes to the other side. Of two equals, the edited one decides."""
    revision = revision_of(rulebook)
    reading = revision.reading(change.new)
    if finding.rule == _RULE or reading is None or reading.state != "disagrees":
        return finding
    if (fact := revision.outranked.get(change.new.place)) and fact.figure:
        reading = reading._replace(peers=(fact.figure,))
    elif end := revision.bounds_passed.get(change.new.place):
        return _stale(end, change, None, f"This range ends at {end.written}")._replace(rule=finding.rule)
    elif not revision.decides(change.new):
        is_tie = reading.method == "restatement" or (
            reading.method == "citation"
            and any(_only_records(rulebook, peer, change) for peer in reading.peers)
        )
        if not is_tie or any(copy.change is change for copy in rulebook.remember(_following).edited_copies):
            return finding
    if peer := next((peer for peer in reading.peers if peer.value == change.old.value), None):
        new = change.new
        expected = (
            new.figure.written
            if peer.dice
            else rewritten(new._replace(figure=peer, style="figure"), new.value)
        )
        return _stale(peer, change, expected, f"This still says {peer.written}")._replace(rule=finding.rule)
    others = [other.figure for other in others_in_sentence(revision.reader, change.new)]
    others.sort(key=lambda other: abs(other.start - change.new.figure.start))
    if peer := next(iter(reading.peers or (others if reading.method == "arithmetic" else ())), None):
        return _stale(peer, change, None, f"This {peer.written} fitted the old value")._replace(
            rule=finding.rule
        )
    return finding


def _only_records(rulebook: Rulebook, cited: Figure, change: ChangedValue) -> bool:
    """So it is with a register row, a passage that cites the edit back, and one cited for something else."""
    is_register_row = cited.text.row in rulebook.model.history.register_rows
    is_aside = not cites_for(rulebook, change.new.figure, cited.text.section)
    return is_register_row or is_aside or cites(rulebook, cited.text, change.new.text.section)


def _left(rulebook: Rulebook, leftover: Leftover) -> Diagnostic:
    figure, working = leftover.number.figure, leftover.working
    said = f"This {figure.written} is {working}" if working else f"This still says {figure.written}"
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


def _edited_copy(copy: EditedCopy) -> Diagnostic:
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
