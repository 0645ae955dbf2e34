"""The edits since the earlier edition, sorted into decisions and what followed from each."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.text import Text
from terhia_lint.editions import alignment_of, revision_of
from terhia_lint.editions.revision import ChangedValue
from terhia_lint.language.words import STOP_WORDS, stems
from terhia_lint.references.records import Reference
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

    readings = {span: revision.reading(change.new) for span, change in changes.items()}

    def authority(span: Span) -> tuple[bool, bool, bool]:
        reading = readings[span]
        return (
            not (reading and reading.state == "source"),
            span in results,
            changes[span].new.text.row is None,
        )

    by_step: dict[object, list[Span]] = defaultdict(list)
    for span, change in changes.items():
        by_step[change.old.amount, change.new.amount].append(span)
    results = {span for span, reading in readings.items() if reading and reading.method == "arithmetic"}
    followers: dict[Span, list[Span]] = {}
    led: set[Span] = set()
    for span in sorted(changes, key=authority):
        if span in led:
            continue
        change = changes[span]
        known = {reading.figure.span for reading, _ in dependents.get(span, ())}
        for other in by_step[change.old.amount, change.new.amount]:
            reading = readings[other]
            if not (reading and reading.facts) and _is_about(changes[other], change):
                known.add(other)
        # The result of a sum follows the terms beside it.
        texts = {changes[place].new.text for place in known & changes.keys()}
        known.update(place for place in results if changes[place].new.text in texts)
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
    decisions = _of_new_labels(rulebook)
    for finding in findings:
        if (cause := finding.cause) and (run := anchors.run_at(cause.span)):
            # A name is a part of the text that opens its entry.
            opened = decisions.get(run[0].span())
            if opened or run[0] in edited:
                decision = opened or decisions.setdefault(cause.span, Decision(cause.message, cause.span))
                decision.stale.append(finding)
    return [decision for decision in decisions.values() if decision.stale or decision.mended]


def _of_new_labels(rulebook: Rulebook) -> dict[Span, Decision]:
    """What is cited by another number or name now, with the citations that have been rewritten to match."""
    alignment, earlier = alignment_of(rulebook), rulebook.earlier
    citing: dict[tuple[Text | None, Text | None], list[Reference]] = defaultdict(list)
    for reference in (*rulebook.references, *rulebook.mentions):
        if reference.target:
            citing[reference.citation.text, reference.target.anchor].append(reference)
    decisions: dict[Span, Decision] = {}
    for old in (*earlier.references, *earlier.mentions) if earlier else ():
        if not (old.target and old.target.anchor):
            continue
        today = citing[alignment.text(old.citation.text), alignment.text(old.target.anchor)]
        new = next((each for each in today if each.citation.kind == old.citation.kind), None)
        if new and new.target and (span := new.target.span) and new.target.label != old.target.label:
            today.remove(new)
            decision = Decision(f"{old.target.label} became {new.target.label}", span)
            if new.citation.written != old.citation.written:
                decisions.setdefault(span, decision).mended.append((new.citation.span, old.citation.written))
    return decisions
