"""A small chart of each design target: its band, and each figure as it is and as it was."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from terhia_lint.balance import Outcome, Target, assess
from terhia_lint.balance.records import VERDICTS
from terhia_lint.output.previews import fact_sources, fact_working, place_of
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, tag, view
from terhia_lint.rulebook import Rulebook

_MOST_UNFOLDED = 6
_TONES = {"missed": "error", "unread": "info", "accepted": "warning", "met": "agrees"}
_KEY = (
    "The band is the target and the dot is the figure. An accepted figure misses, and the books say so. "
    "Choose a line for its working."
)


class _Axis(NamedTuple):
    low: Fraction
    high: Fraction

    def at(self, value: Fraction) -> float:
        """In per cent of the chart's width, which has a margin on each side."""
        return 50 if self.low == self.high else float(10 + 80 * (value - self.low) / (self.high - self.low))


def balance_view(rulebook: Rulebook, anchors: Anchors) -> Html | None:
    if not (targets := assess(rulebook)):
        return None
    earlier = {target.key: target for target in assess(rulebook.earlier)} if rulebook.earlier else {}
    ring = f" A ring is the figure in {rulebook.since.label}." if earlier and rulebook.since else ""
    ranked = sorted(targets, key=lambda target: target.verdict != "missed")
    charts = (_chart(target, earlier.get(target.key), rulebook, anchors) for target in ranked)
    return view(
        "balance",
        tag("h1", "Balance"),
        tag("p", _KEY, ring, class_="quiet"),
        tag("div", charts, class_="charts"),
    )


def _chart(target: Target, earlier: Target | None, rulebook: Rulebook, anchors: Anchors) -> Html:
    pairs = _with_earlier(target, earlier)
    shown = [outcome for pair in pairs for outcome in pair if outcome]
    values = [outcome.fact.value for outcome in shown if outcome.fact]
    values += [end for each in shown if each.band for end in each.band[:2] if isinstance(end, Fraction)]
    axis = _Axis(min(values, default=Fraction()), max(values, default=Fraction()))
    if len(pairs) > _MOST_UNFOLDED:
        pairs.sort(key=lambda pair: (VERDICTS.index(pair[0].verdict), not _has_moved(*pair)))
    lines = [_line(*pair, axis, target.band is None, rulebook, anchors) for pair in pairs]
    rest = lines[_MOST_UNFOLDED:]
    counts = Counter(outcome.verdict for outcome in target.outcomes)
    said = [f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]]
    band = [f"Target: {target.band.written}"] if target.band else []
    return tag(
        "section",
        tag("h2", target.name, f" ({target.unit})" * (target.unit not in f"%{target.name.lower()}")),
        tag("p", " · ".join([*band, *said]), class_="quiet"),
        lines[:_MOST_UNFOLDED],
        tag("details", tag("summary", f"{len(rest)} more"), rest) if rest else None,
        class_="chart",
    )


def _with_earlier(target: Target, earlier: Target | None) -> list[tuple[Outcome, Outcome | None]]:
    """A member that occurs several times is paired in order."""
    olds: dict[str, list[Outcome]] = {}
    for outcome in reversed(earlier.outcomes if earlier else ()):
        olds.setdefault(outcome.member, []).append(outcome)
    return [(now, olds[now.member].pop() if olds.get(now.member) else None) for now in target.outcomes]


def _has_moved(now: Outcome, then: Outcome | None) -> bool:
    return bool(then and then.shown and then.shown != now.shown)


def _line(
    now: Outcome, then: Outcome | None, axis: _Axis, own_band: bool, rulebook: Rulebook, anchors: Anchors
) -> Html:
    band = tag("small", now.band.written) if own_band and now.band else None
    was = tag("small", f"was {then.shown}") if then and _has_moved(now, then) else None
    summary = tag(
        "summary",
        tag("span", now.member or "All", band),
        _plot(now, then, axis),
        tag("span", tag("b", now.shown), " ", now.verdict, was, class_="figure"),
    )
    return tag("details", summary, _working(now, rulebook, anchors), class_=f"outcome {_TONES[now.verdict]}")


def _plot(now: Outcome, then: Outcome | None, axis: _Axis) -> Html:
    marks = [tag("line", x1=0, x2="100%", y1="50%", y2="50%")]
    if band := now.band:
        low = 0 if band.low is None else axis.at(band.low)
        high = 100 if band.high is None else axis.at(band.high)
        marks.append(tag("rect", x=f"{low:.1f}%", width=f"{max(high - low, 1):.1f}%", height="100%", rx=2))
    for outcome, kind, radius in (then, "then", 7), (now, "now", 5):
        if outcome and outcome.fact:
            across = f"{axis.at(outcome.fact.value):.1f}%"
            marks.append(tag("circle", cx=across, cy="50%", r=radius, class_=kind))
    return tag("svg", marks, aria_hidden="true")


def _working(outcome: Outcome, rulebook: Rulebook, anchors: Anchors) -> Html:
    facts, stated = [outcome.fact] if outcome.fact else [], outcome.goal.statement
    target = link(anchors.of_run(*stated), f"{stated.written} ({place_of(rulebook, stated.text).label})")
    lines: list[Content] = [("Target: ", target), *fact_working(facts)]
    for figure, words in fact_sources(rulebook, facts).items():
        lines.append(("Source: ", link(anchors.of_run(figure.text, figure.start, figure.end), words)))
    return tag("ul", (tag("li", line) for line in lines))
