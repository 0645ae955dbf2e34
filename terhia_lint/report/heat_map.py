"""Coverage: one tile a section, the stronger in colour the more of its numbers were read."""

from collections import Counter
from math import ceil

from terhia_lint.claims.records import STATES
from terhia_lint.language.words import plural
from terhia_lint.output.coverage import coverage_of, share_read
from terhia_lint.output.previews import place_of, target_title
from terhia_lint.references.records import Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, tag
from terhia_lint.report.overlays import Overlays
from terhia_lint.rulebook import Rulebook

_STEPS = ("none", "to 25%", "to 50%", "to 75%", "over 75%")
_EXPLANATION = "The share of each section's numbers that were read. A dot marks a disagreement."


def heat_map(rulebook: Rulebook, anchors: Anchors, overlays: Overlays) -> Content:
    books = [coverage for coverage in coverage_of(rulebook) if coverage.sections]
    if not books:
        return None
    key = [tag("span", step, class_=f"heat{level}") for level, step in enumerate(_STEPS)]
    parts = [
        tag("h2", "Coverage by section"),
        tag("p", _EXPLANATION, class_="quiet"),
        tag("div", key, class_="heat key"),
    ]
    for coverage in books:
        tiles = (
            _tile(place_of(rulebook, section.texts[0]), counts, anchors, overlays)
            for section, counts in coverage.sections.items()
        )
        share = _share(coverage.total) + ", in the sections that decide a value" * coverage.is_setting
        parts.append(tag("h3", coverage.book.name, " ", tag("span", share, class_="quiet")))
        parts.append(tag("div", tiles, class_="heat"))
    return parts


def _tile(target: Target, counts: Counter[str], anchors: Anchors, overlays: Overlays) -> Html:
    level = ceil(share_read(counts) * (len(_STEPS) - 1))
    heading = f"{target.label} {target_title(target)}".strip()
    by_state = " · ".join(f"{counts[state]} {state}" for state in STATES if counts[state])
    return link(
        anchors.of_target[target],
        target.key.rpartition(" ")[2] or target.title[:12],
        class_=f"heat{level} disagrees" if counts["disagrees"] else f"heat{level}",
        data_tip=overlays.tip(heading, [_share(counts), by_state]),
        aria_label=f"{heading}: {_share(counts)}",
    )


def _share(counts: Counter[str]) -> str:
    return f"{share_read(counts):.0%} of {plural(counts.total(), 'number')} read"
