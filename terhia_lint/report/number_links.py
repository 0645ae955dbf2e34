"""The data behind a number's list of dependents, in its pop-up and on the Map."""

from collections import defaultdict
from typing import Any

from terhia_lint.claims.records import Reading
from terhia_lint.editions.likely_copies import likely_copies
from terhia_lint.model.figures import Figure
from terhia_lint.output.previews import place_of
from terhia_lint.references.records import Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.dependents import Dependent, dependents_of, sums_over
from terhia_lint.report.quoting import in_context
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result

_REACH = 36


class NumberLinks:
    """A number that takes part has an index into one list, so that each is described once."""

    def __init__(self, result: Result, anchors: Anchors) -> None:
        self._rulebook = rulebook = result.rulebook
        self._anchors = anchors
        self._indexes: dict[Figure, int] = {}
        self._numbers: list[dict[str, Any]] = []
        # A section, with its subsections → the numbers outside it that depend on its own.
        self.users: dict[Target, dict[int, None]] = defaultdict(dict)
        self._sources: set[Figure] = set()
        readings = {reading.figure.span: reading for reading in rulebook.claims.readings}
        dependents, likely = dependents_of(rulebook), likely_copies(rulebook)
        self._left_behind: set[Span] = set()
        for finding in result.diagnostics:
            if finding.rule == "left-behind" and finding.cause and finding.span in readings:
                self._left_behind.add(finding.span)
                likely.setdefault(finding.cause.span, []).append(readings[finding.span])
        for span, source in readings.items():
            kinds = _kinds(rulebook, dependents.get(span, []), likely.get(span, []))
            for place, kind in kinds.items():
                if place != span and place in readings:
                    self._link(source, readings[place], kind)

    def index_of_source(self, figure: Figure) -> int | None:
        return self._indexes[figure] if figure in self._sources else None

    def data(self) -> dict[str, Any]:
        users = {self._anchors.of_target[target]: sorted(found) for target, found in self.users.items()}
        return {"numbers": self._numbers, "users": users}

    def _link(self, source: Reading, dependent: Reading, kind: str) -> None:
        self._sources.add(source.figure)
        number, index = self._numbers[self._index(source)], self._index(dependent)
        number.setdefault(kind, []).append(index)
        sections, around = self._rulebook.targets.sections, set(dependent.figure.text.section.lineage())
        for section in source.figure.text.section.lineage():
            if section in sections and section not in around:
                self.users[sections[section]][index] = None

    def _index(self, reading: Reading) -> int:
        figure = reading.figure
        if figure not in self._indexes:
            self._indexes[figure] = len(self._numbers)
            number = {
                "id": self._anchors.of_run(figure.text, figure.start, figure.end),
                "place": place_of(self._rulebook, figure.text).label,
                "words": in_context(figure.text, figure.start, figure.end, _REACH),
                "name": reading.facts[0].label if reading.state == "source" and reading.facts else "",
                "stale": reading.state == "disagrees" or figure.span in self._left_behind,
            }
            self._numbers.append({key: value for key, value in number.items() if value})
        return self._indexes[figure]


def _kinds(rulebook: Rulebook, known: list[Dependent], likely: list[Reading]) -> dict[Span, str]:
    """Where each dependent stands, and the list that it goes into."""
    kinds = {each.figure.span: "repeats" if repeats else "follows" for each, repeats in known}
    for each in (each for each, repeats in known if repeats):
        for place in sums_over(rulebook, each):
            kinds.setdefault(place, "follows")
    for each in likely:
        for place in (each.figure.span, *sums_over(rulebook, each)):
            kinds.setdefault(place, "likely")
    return kinds
