"""Whether each figure meets its band and, where it does not, whether the books have accepted that."""

from collections.abc import Callable
from fractions import Fraction
from itertools import groupby

from terhia_lint.balance.bands import beyond_band, overshoot, shown
from terhia_lint.balance.concessions import owned
from terhia_lint.balance.goals import goals_for
from terhia_lint.balance.records import Band, Goal, Outcome, Target
from terhia_lint.balance.specs import specs_of
from terhia_lint.balance.supposing import Values
from terhia_lint.language.tokens import tokenise
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import HeldBack
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook

# Given a goal and its figure: the goal as it was and its figure then, unless that is known to be the same.
Past = Callable[[Goal, Fact], tuple[Goal, Fact | None] | None]


def judge(goals: list[Goal], values: Values, past: Past) -> list[Target]:
    """A figure whose formula does not apply to it, or whose inputs the books lack, is left out."""
    outcomes = filter(None, (_outcome(goal, values, past) for goal in goals))
    targets = [tuple(own) for _, own in groupby(outcomes, key=lambda outcome: outcome.goal.key)]
    return [Target(*own[0].goal[:3], own) for own in targets]


def _outcome(goal: Goal, values: Values, past: Past) -> Outcome | None:
    band = goal.band(values)
    try:
        fact = goal.figure(values)
    except HeldBack:
        return Outcome(goal, band, None, "", "unread")
    if fact is None:
        return None
    figure = shown(fact.value, goal.unit, band)
    if band is None:
        return Outcome(goal, band, fact, figure, "unread")
    miss = overshoot(band, fact)
    if miss is None:
        return Outcome(goal, band, fact, figure, "met")
    side = 1 if miss > 0 or (miss == 0 and fact.value == band.high) else -1
    missed = Outcome(goal, band, fact, figure, "missed", side)
    return _excused(missed, band, fact, miss, values.rulebook, past) if goal.discussion else missed


def _excused(
    missed: Outcome, band: Band, fact: Fact, miss: Fraction, rulebook: Rulebook, past: Past
) -> Outcome:
    goal = missed.goal
    old, then = past(goal, fact) or (goal, None)
    if then and (was := overshoot(band, then)) is not None and _is_no_further(band, fact, then):
        miss = min(miss, was, key=abs)  # only the rounding of its inputs can have moved
    limits = list(owned(goal, band, fact, then, rulebook))
    if then and not _is_within(miss, overshoot(band, then)) and (old is goal or _words(old) == _words(goal)):
        # It has grown, and a figure that `--fix` brought up to date is no second thought.
        was_owned = limits and overshoot(band, then) is not None
        return missed._replace(accepted=shown(then.value, goal.unit, band) if was_owned else "")
    if any(limit is None or _is_within(miss, limit[1]) for limit in limits):
        return missed._replace(verdict="accepted")
    return missed._replace(accepted=next((each[0] for each in limits if each and each[1] is not None), ""))


def _is_no_further(band: Band, fact: Fact, then: Fact) -> bool:
    now = beyond_band(band, fact.value)
    return now is not None and _is_within(now, beyond_band(band, then.value))


def _is_within(miss: Fraction, limit: Fraction | None) -> bool:
    return limit is not None and miss * limit >= 0 and abs(miss) <= abs(limit)


def _words(goal: Goal) -> list[str]:
    return [token for text in goal.discussion for token in tokenise(text.folded)]


def in_earlier_edition(rulebook: Rulebook, goal: Goal, fact: Fact) -> tuple[Goal, Fact | None] | None:
    """The earlier edition's model is dear, so it is built only once a source's line has changed."""
    earlier = rulebook.earlier
    sources = (source.figure for source in fact.sources() if source.figure)
    if earlier is None or all(_is_as_it_was(figure, rulebook, earlier) for figure in sources):
        return None
    known = earlier.remember(_goals_so_far)
    if goal.key not in known:
        spec = next(spec for spec in specs_of(earlier.profile) if spec.key == goal.key)
        known[goal.key] = {old.member: old for old in goals_for(earlier.model, spec)}
    old = known[goal.key].get(goal.member)
    try:
        return (old, old.figure(earlier.remember(Values))) if old else None
    except HeldBack:
        return None


def _is_as_it_was(figure: Figure, rulebook: Rulebook, earlier: Rulebook) -> bool:
    book = rulebook.by_path[figure.text.path]
    old = earlier.by_name.get(book.name)
    return old is None or old is book or book.document.lines[figure.span.line - 1] in old.document.lines


def _goals_so_far(_: Rulebook) -> dict[str, dict[str, Goal]]:
    return {}
