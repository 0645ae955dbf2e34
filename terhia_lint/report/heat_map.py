"""Coverage: one tile a section, darker the more of its numbers were accounted for."""

from collections import Counter, defaultdict

from terhia_lint.markdown.document import Section
from terhia_lint.output.previews import place_of, target_title
from terhia_lint.references.records import Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, tag
from terhia_lint.report.overlays import Overlays
from terhia_lint.rulebook import Rulebook
from terhia_lint.values.records import STATES, State

_STEPS = ("none", "to 25%", "to 50%", "to 75%", "over 75%")


def heat_map(rulebook: Rulebook, anchors: Anchors, overlays: Overlays) -> Content:
    states: dict[Section, Counter[State]] = defaultdict(Counter)
    for reading in rulebook.ledger.readings:
        states[reading.figure.text.section][reading.state] += 1
    if not states:
        return None
    key = [tag("span", step, class_=f"heat{level}") for level, step in enumerate(_STEPS)]
    parts: list[Content] = [
        tag("h2", "Coverage by section"),
        tag(
            "p",
            "The share of each section's numbers that were read. A dot marks a disagreement.",
            class_="quiet",
        ),
        tag("div", key, class_="heat key"),
    ]
    for book in rulebook.books:
        counted = {section: states[section] for section in book.document.sections if section in states}
        if counted:
            tiles = (
                _tile(place_of(rulebook, section.texts[0]), counts, anchors, overlays)
                for section, counts in counted.items()
            )
            share = tag("span", _share(sum(counted.values(), Counter())), class_="quiet")
            parts += [tag("h3", book.name, " ", share), tag("div", tiles, class_="heat")]
    return parts


def _tile(target: Target, counts: Counter[State], anchors: Anchors, overlays: Overlays) -> Html:
    level = -(-_read(counts) * (len(_STEPS) - 1) // counts.total())
    heading = f"{target.label} {target_title(target)}".strip()
    by_state = " · ".join(f"{counts[state]} {state}" for state in STATES if counts[state])
    return link(
        anchors.of_target[target],
        target.key.rpartition(" ")[2] or target.title[:12],
        class_=f"heat{level} disagrees" if counts["disagrees"] else f"heat{level}",
        data_tip=overlays.tip(heading, [_share(counts), by_state]),
        aria_label=f"{heading}: {_share(counts)}",
    )


def _read(counts: Counter[State]) -> int:
    return counts.total() - counts["unread"]


def _share(counts: Counter[State]) -> str:
    return f"{_read(counts):,} of {counts.total():,} numbers read"
