"""What the model knows about each run of text, and the pop-ups that tell it."""

import re
from collections import defaultdict

from terhia_lint.claims.guarded import guard_test
from terhia_lint.claims.records import Reading
from terhia_lint.claims.rounding import rounding
from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.text import Text
from terhia_lint.output.previews import (
    STATE_MEANINGS,
    STATUS_MEANINGS,
    reading_sources,
    reading_working,
)
from terhia_lint.references.records import Reference
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.inline import Overlay
from terhia_lint.report.number_links import NumberLinks
from terhia_lint.report.setting_links import setting_links
from terhia_lint.workflow.checking import Result

# Only these addresses become links: any other scheme might run script.
_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)", re.IGNORECASE)
_UNGUARDED = "Nothing was compared with it, so only an earlier edition would show a change."
# A heading, lines of text, and sources as (anchor, text).
Tip = tuple[str, tuple[str, ...], tuple[tuple[str, str], ...]]


class Overlays:
    def __init__(self, result: Result, anchors: Anchors, numbers: NumberLinks) -> None:
        self._rulebook = rulebook = result.rulebook
        self._anchors = anchors
        self._numbers = numbers
        self._is_guarded = guard_test(rulebook.claims.readings)
        self._tips: dict[Tip, int] = {}
        self._by_text: dict[Text, list[Overlay]] = defaultdict(list)
        self.findings_in: dict[Text, list[Diagnostic]] = defaultdict(list)
        for reference in (*rulebook.references, *rulebook.mentions, *setting_links(rulebook)):
            self._by_text[reference.citation.text].append(self._reference(reference))
        for reading in rulebook.claims.readings:
            self._by_text[reading.figure.text].append(self._number(reading))
        for finding in result.diagnostics:
            if run := anchors.run_at(finding.span):
                text, start, end = run
                tip = self.tip(f"{finding.severity}: {finding.rule}", [finding.message])
                self._by_text[text].append(
                    Overlay(start, end, "mark", {"class": finding.severity, "data-tip": tip})
                )
                self.findings_in[text].append(finding)

    @property
    def tips(self) -> list[Tip]:
        return list(self._tips)

    def tip(self, heading: str, lines: list[str], links: tuple[tuple[str, str], ...] = ()) -> int:
        return self._tips.setdefault((heading, tuple(lines), links), len(self._tips))

    def of(self, text: Text) -> list[Overlay]:
        runs = self._anchors.in_text.get(text, {})
        linked_to = [Overlay(*run, "span", {"id": anchor}) for run, anchor in runs.items()]
        return [*self._by_text.get(text, ()), *linked_to]

    def _reference(self, reference: Reference) -> Overlay:
        citation = reference.citation
        attributes: dict[str, str | int | None]
        if reference.target:
            attributes = {"class": "ref", "href": f"#{self._anchors.of_target[reference.target]}"}
        elif citation.kind == "link" and _WEB_ADDRESS.match(citation.key):
            attributes = {"href": citation.key, "rel": "noopener noreferrer"}
        else:
            name = citation.key if citation.kind == "link" else citation.written
            tip = self.tip(f"{name} {STATUS_MEANINGS[reference.status]}", [])
            attributes = {"class": f"ref {reference.status}", "data-tip": tip, "tabindex": 0}
        return Overlay(
            citation.start, citation.end, "a" if "href" in attributes else "span", attributes, True
        )

    def _number(self, reading: Reading) -> Overlay:
        links = [
            (self._anchors.of_run(figure.text, figure.start, figure.end), line)
            for figure, line in reading_sources(self._rulebook, reading).items()
        ]
        subject = f"{reading.name}: this" if reading.name else "This"
        heading = f"{subject} number {STATE_MEANINGS[reading.state]}" + ", rounded" * bool(rounding(reading))
        lines = reading_working(reading)
        if reading.state == "source" and not self._is_guarded(reading):
            lines.append(_UNGUARDED)
        index = self._numbers.index_of_source(reading.figure)
        attributes: dict[str, str | int | None] = {
            "class": f"n {reading.state}",
            "data-tip": self.tip(heading, lines, tuple(links)),
            "data-number": index,
            # An unread number has no more to tell than its look does, so Tab passes over it.
            "tabindex": -1 if reading.state == "unread" and index is None else 0,
        }
        return Overlay(reading.figure.start, reading.figure.end, "span", attributes, True)
