"""Misses that the books own up to, in the row or paragraph that states the target."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from terhia_lint.balance.bands import beyond_band, overshoot
from terhia_lint.balance.records import Band, Goal
from terhia_lint.language.tokens import tokenise
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import stands_for
from terhia_lint.model.passages import Group, Passage
from terhia_lint.rulebook import Rulebook

_CONCEDING = frozenset(
    tokenise(
        "accepted accept deliberate deliberately intentional intentionally tolerated outlier exception ✗ ✘ ❌"
    )
)
_CONCEDING_PAIRS = frozenset((("by", "design"), ("on", "purpose"), ("trade", "off"), ("known", "miss")))
_DENIALS = frozenset(("no", "not", "never", "without", "cannot"))


def owned(
    goal: Goal, band: Band, fact: Fact, then: Fact | None, rulebook: Rulebook
) -> Iterator[tuple[str, Fraction | None] | None]:
    """Each figure that the books own up to, with how far it misses. None is a miss of any size."""
    model = rulebook.model
    passages = list(map(model.passage_index.passage, goal.discussion))
    named = [
        {mention.member for name in goal.scope for mention in model.scopes.mentions(passage, name)}
        for passage in filter(_concedes, passages)
    ]
    is_conceded = any(not members or members >= set(goal.scope.values()) for members in named)
    printed = list(_printed(goal, fact, then, passages, rulebook))
    for passage, group, source in printed:
        if is_conceded or _is_glossed(band, passage, group):
            figure = group.first
            yield figure.written, overshoot(band, source) if source else beyond_band(band, figure.value)
    if is_conceded and (not printed or fact.figure):
        yield None


def _concedes(passage: Passage) -> bool:
    return any(
        (token in _CONCEDING or (before, token) in _CONCEDING_PAIRS)
        and _DENIALS.isdisjoint(passage.tokens[max(0, at - 2) : at])
        for at, (before, token) in enumerate(pairwise(["", *passage.tokens]))
    )


def _is_glossed(band: Band, passage: Passage, group: Group) -> bool:
    """`4.3 (3.6 with potions)`: the figure in brackets meets the band, so the first is known not to."""
    after = passage.groups.get(group.at + 2) or passage.groups.get(group.at + 3)
    return (
        after is not None
        and passage.tokens[group.at + 1] == "("
        and beyond_band(band, after.first.value) is None
    )


def _printed(
    goal: Goal, fact: Fact, then: Fact | None, passages: list[Passage], rulebook: Rulebook
) -> Iterator[tuple[Passage, Group, Fact | None]]:
    """Where the figure is printed beside its target: as it is, as it was, or as a stale copy."""
    model = rulebook.model
    stale = {
        reading.figure
        for reading in rulebook.claims.disagreements
        if reading.figure.text in goal.discussion
        and any((each.quantity, each.scope) == (fact.quantity, fact.scope) for each in reading.facts)
    }
    wanted = [(each, sorted((each.value, each.rounded or each.value))) for each in (fact, then) if each]
    # Exact fractions are slow, and nearly every number here is plainly another.
    sizes = [float(end) for _, ends in wanted for end in ends]
    margin = max(map(abs, sizes)) / 5 + 1
    least, most = min(sizes) - margin, max(sizes) + margin
    for passage in passages:
        for group in passage.groups.values():
            figure = group.first
            if not group.is_single or figure.in_words or (figure.form == "percent") != (goal.unit == "%"):
                continue
            near = wanted if least <= float(figure.value) <= most else ()
            source = next((each for each, ends in near if stands_for(figure, *ends)), None)
            if (source or (stale and figure in stale)) and not model.history.reason(passage, group.at):
                named = (
                    (member, model.scopes.named(passage, group.at, name).members)
                    for name, member in goal.scope.items()
                )
                if all(member in members or not members for member, members in named):
                    yield passage, group, source
