"""Printed values that the checker does not believe. The pack keeps them as printed, and marks them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from terhia_lint.claims.records import Reading
from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.text import Text
from terhia_lint.model.entities.records import Printed
from terhia_lint.model.figures import Figure
from terhia_lint.pack.records import Record
from terhia_lint.spans import Span


class Disputes:
    """A finding that is switched off or suppressed in the books disputes nothing."""

    def __init__(self, diagnostics: Sequence[Diagnostic], readings: Sequence[Reading]) -> None:
        by_line: dict[tuple[str, int], list[Diagnostic]] = defaultdict(list)
        for finding in diagnostics:
            if finding.severity != "info":
                by_line[finding.span.path, finding.span.line].append(finding)
        self._by_text: dict[Text, list[tuple[Figure, Diagnostic]]] = {}
        for figure in (reading.figure for reading in readings if reading.state == "disagrees"):
            span = figure.span
            for finding in by_line[span.path, span.line]:
                if _overlap(finding.span, span):
                    self._by_text.setdefault(figure.text, []).append((figure, finding))
                    break

    def __len__(self) -> int:
        return sum(map(len, self._by_text.values()))

    def within(self, texts: Iterable[Text]) -> list[Record]:
        return [_record(*found, None) for text in texts for found in self._by_text.get(text, ())]

    def of_entity(
        self, excerpts: Sequence[tuple[Text, int, int]], fields: Sequence[tuple[str, Printed]]
    ) -> list[Record]:
        """`fields` says where each typed value was read, which for an inherited one is in another entry."""
        places = [
            *((name, at.text, at.start, at.end) for name, at in fields),
            *((None, *at) for at in excerpts),
        ]
        found: dict[Span, Record] = {}
        for field, text, start, end in places:
            for figure, finding in self._by_text.get(text, ()):
                if start < figure.end and figure.start < end:
                    found.setdefault(figure.span, _record(figure, finding, field))
        return list(found.values())

    def of_figure(self, wanted: Figure) -> list[Record]:
        found = self._by_text.get(wanted.text, ())
        return [_record(figure, finding, "value") for figure, finding in found if figure.end == wanted.end]


def _overlap(one: Span, other: Span) -> bool:
    return one.contains(other.line, other.column) or other.contains(one.line, one.column)


def _record(figure: Figure, finding: Diagnostic, field: str | None) -> Record:
    return {
        "field": field,
        "found": figure.written,
        "expected": finding.expected,
        "rule": finding.rule,
        "line": finding.span.line,
        "fingerprint": finding.fingerprint,
    }
