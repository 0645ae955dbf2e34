"""Coverage: the sections ranked by their unguarded numbers, then one tile a section."""

from bisect import bisect_right
from typing import NamedTuple

from terhia_lint.claims.records import STATES
from terhia_lint.document.structure import Section
from terhia_lint.language.words import plural
from terhia_lint.output.coverage import Coverage, coverage_of
from terhia_lint.output.previews import place_of, target_title
from terhia_lint.references.records import Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, table, tag
from terhia_lint.report.overlays import Overlays
from terhia_lint.rulebook import Rulebook

_STEPS = {0: "none", 1: "1–4", 5: "5–19", 20: "20–49", 50: "50 or more"}
_RANKED_UNFOLDED = 10
_EXPLANATION = (
    "A number is guarded if a change to it would be noticed without an earlier edition: it was compared with "
    "something, or something with it. History is left out."
)


class _Tally(NamedTuple):
    target: Target
    unguarded: int
    current: int  # all but history
    by_state: dict[str, int]

    @property
    def name(self) -> str:
        return f"{self.target.label} {target_title(self.target)}".strip()


def coverage_view(rulebook: Rulebook, anchors: Anchors, overlays: Overlays) -> Content:
    books = [coverage for coverage in coverage_of(rulebook) if coverage.sections]
    if not books:
        return None
    tallies = [[_tally(rulebook, coverage, section) for section in coverage.sections] for coverage in books]
    key = [tag("span", step, class_=f"heat{level}") for level, step in enumerate(_STEPS.values())]
    parts = [
        tag("h2", "Unguarded numbers"),
        tag("p", _EXPLANATION, class_="quiet"),
        _ranking([tally for own in tallies for tally in own], anchors),
        tag("h2", "Coverage by section"),
        tag(
            "p",
            "A tile's shade tells how many numbers are unguarded. A dot marks a disagreement.",
            class_="quiet",
        ),
        tag("div", key, class_="heat key"),
    ]
    for coverage, own in zip(books, tallies, strict=True):
        said = _said(coverage.total_unguarded, sum(tally.current for tally in own))
        said += ", in the sections that decide a value" * coverage.is_setting
        parts.append(tag("h3", coverage.book.name, " ", tag("span", said, class_="quiet")))
        parts.append(tag("div", (_tile(tally, anchors, overlays) for tally in own), class_="heat"))
    return parts


def _tally(rulebook: Rulebook, coverage: Coverage, section: Section) -> _Tally:
    counts = coverage.sections[section]
    current = counts.total() - counts["historical"]
    return _Tally(place_of(rulebook, section.texts[0]), len(coverage.unguarded[section]), current, counts)


def _ranking(tallies: list[_Tally], anchors: Anchors) -> Content:
    ranked = sorted((tally for tally in tallies if tally.unguarded), key=lambda tally: -tally.unguarded)
    if not ranked:
        return tag("p", "Every number is guarded.")

    def row(tally: _Tally) -> Html:
        width = f"{tally.unguarded / ranked[0].unguarded:.1%}"
        bar = tag("svg", tag("rect", width=width, height="100%", rx=2), aria_hidden="true")
        return tag(
            "tr",
            tag("td", link(anchors.of_target[tally.target], tally.name)),
            tag("td", tag("span", tag("b", tally.unguarded), bar, class_="bar")),
            tag("td", tally.current),
        )

    header = ("Section", "Unguarded", "Of")
    first, rest = ranked[:_RANKED_UNFOLDED], ranked[_RANKED_UNFOLDED:]
    more = tag("summary", plural(len(rest), "more section")), table(header, map(row, rest))
    return tag("div", table(header, map(row, first)), tag("details", more) if rest else None, id="ranking")


def _tile(tally: _Tally, anchors: Anchors, overlays: Overlays) -> Html:
    target, counts = tally.target, tally.by_state
    level = bisect_right(list(_STEPS), tally.unguarded) - 1
    said = _said(tally.unguarded, tally.current)
    by_state = " · ".join(f"{counts[state]} {state}" for state in STATES if counts[state])
    return link(
        anchors.of_target[target],
        target.key.rpartition(" ")[2] or target.title,
        class_=f"heat{level} disagrees" if counts["disagrees"] else f"heat{level}",
        data_tip=overlays.tip(tally.name, [said, by_state]),
        aria_label=f"{tally.name}: {said}",
    )


def _said(unguarded: int, current: int) -> str:
    return f"{unguarded:,} of {plural(current, 'number')} unguarded"
