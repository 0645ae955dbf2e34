"""The goals that the books set themselves, and whether their numbers meet them."""

from collections.abc import Mapping
from functools import partial

from terhia_lint.balance.goals import goals_of
from terhia_lint.balance.judging import in_earlier_edition, judge
from terhia_lint.balance.records import Outcome, Target
from terhia_lint.balance.supposing import Values
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook

__all__ = ["Outcome", "Target", "assess", "assess_supposing"]


def assess(rulebook: Rulebook) -> list[Target]:
    """Each target that the books state, with its band, figure and verdict for every member that it governs.

    Where the rulebook has an earlier edition, an accepted miss that has grown since is missed again.
    """
    return rulebook.remember(_assess)


def _assess(rulebook: Rulebook) -> list[Target]:
    goals = rulebook.remember(goals_of)
    return judge(goals, rulebook.remember(Values), partial(in_earlier_edition, rulebook))


def assess_supposing(rulebook: Rulebook, figures: Mapping[Figure, Figure]) -> list[Target]:
    """The same, were each printed figure replaced by another. No text is read again."""
    values = rulebook.remember(Values)
    goals = rulebook.remember(goals_of)
    return judge(goals, values.supposing(figures), lambda goal, _: (goal, goal.figure(values)))
