"""The edits since the earlier edition, sorted into decisions and what followed from each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.editions import alignment_of, revision_of
from terhia_lint.editions.revision import ChangedValue
from terhia_lint.language.words import STOP_WORDS, stems
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.dependents import dependents_of
from terhia_lint.report.quoting import in_context
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result


@dataclass
class Decision:
    told: str
    span: Span
    stale: list[Diagnostic] = field(default_factory=list)
    mended: list[tuple[Span, str]] = field(default_factory=list)  # each with what it used to say
    holding: list[Span] = field(default_factory=list)  # dependents that are right as they were


def decisions_of(result: Result, anchors: Anchors) -> list[Decision]:
    """Those that left the most behind come first."""
    findings = [finding for finding in result.diagnostics if finding.severity != "info"]
    decisions = [*_of_values(result.rulebook, findings)]
    told = {finding for decision in decisions for finding in decision.stale}
    decisions += _of_other_edits(result.rulebook, [f for f in findings if f not in told], anchors)
    return sorted(decisions, key=lambda decision: -len(decision.stale))


def _of_values(rulebook: Rulebook, findings: list[Diagnostic]) -> Iterator[Decision]:
    changes = {change.new.figure.span: change for change in revision_of(rulebook).changed}
    dependents = dependents_of(rulebook)
    followers = _followers(rulebook, changes)
    following = {span for own in followers.values() for span in own}
    faulty = {finding.span for finding in findings}
    touching: dict[Span, list[Diagnostic]] = defaultdict(list)
    for finding in findings:
        causes = [finding.cause] if finding.cause else []
        for span in {finding.span, *(place.span for place in (*finding.related, *causes))}:
            touching[span].append(finding)
    for span, change in changes.items():
        if span not in following:
            own = followers.get(span, [])
            stale = dict.fromkeys(finding for place in (span, *own) for finding in touching[place])
            right = (r.figure.span for r, _ in dependents.get(span, ()) if r.state == "agrees")
            yield Decision(
                change.told,
                span,
                list(stale),
                [(place, changes[place].old.figure.written) for place in own if place not in faulty],
                [place for place in right if place not in changes and place not in faulty],
            )


def _followers(rulebook: Rulebook, changes: dict[Span, ChangedValue]) -> dict[Span, list[Span]]:
    """For each change that leads, the others that were made to follow it."""
    revision, dependents = revision_of(rulebook), dependents_of(rulebook)

    def authority(span: Span) -> tuple[bool, bool]:
        reading = revision.reading(changes[span].new)
        return not (reading and reading.state == "source"), changes[span].new.text.row is None

    by_step: dict[object, list[Span]] = defaultdict(list)
    for span, change in changes.items():
        by_step[change.old.amount, change.new.amount].append(span)
    followers: dict[Span, list[Span]] = {}
    led: set[Span] = set()
    for span in sorted(changes, key=authority):
        if span in led:
            continue
        change = changes[span]
        known = {reading.figure.span for reading, _ in dependents.get(span, ())}
        for other in by_step[change.old.amount, change.new.amount]:
            reading = revision.reading(changes[other].new)
            if not (reading and reading.facts) and _is_about(changes[other], change):
                known.add(other)
        followers[span] = [s for s in changes if s in known and s != span and s not in followers]
        led.update(followers[span])
    return followers


def _is_about(edit: ChangedValue, decision: ChangedValue) -> bool:
    """Of two numbers that took the same step: are the words around one those that name the other?"""
    figure = edit.new.figure
    around = " ".join((edit.name, *in_context(figure.text, figure.start, figure.end)))
    name = {word for word in stems(decision.name) if word.isalpha()} - STOP_WORDS
    # Two small numbers often move by one for reasons of their own.
    needed = 1 if abs(figure.value) >= 10 else len(name) // 2 + 1
    return len(name & set(stems(around))) >= needed


def _of_other_edits(rulebook: Rulebook, findings: list[Diagnostic], anchors: Anchors) -> list[Decision]:
    """Such as a section's move or a new name, known by the findings that give it as their cause."""
    alignment = alignment_of(rulebook)
    edited = {*(new for _, new in alignment.edited), *alignment.added}
    decisions: dict[Span, Decision] = {}
    for finding in findings:
        if (cause := finding.cause) and (run := anchors.run_at(cause.span)) and run[0] in edited:
            decisions.setdefault(cause.span, Decision(cause.message, cause.span)).stale.append(finding)
    return list(decisions.values())
