"""The values of one number that keep every target. Only formulas are worked again; no book is read again."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from terhia_lint.balance import Outcome, assess, assess_supposing
from terhia_lint.errors import InputError
from terhia_lint.language.dice import read_dice
from terhia_lint.language.numbers import decimal
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.trial import moved, unchecked
from terhia_lint.workflow.trial_values import Setting, Value, value_for

_SAMPLES = 32  # a range of no more values than this is tried whole
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)


class Run(NamedTuple):
    """Neighbouring values that all keep the targets, or all miss some."""

    low: Value
    high: Value
    missed: tuple[Outcome, ...]  # at the end that is nearest to a value that keeps them


class Sweep(NamedTuple):
    settings: Sequence[Setting]
    ranged: Setting
    runs: list[Run]
    governed: bool  # some target rests on the number
    unchecked: list[str]

    @property
    def keeping(self) -> list[Run]:
        return [run for run in self.runs if not run.missed]


def sweep(rulebook: Rulebook, settings: Sequence[Setting]) -> Sweep:
    ranged = next(setting for setting in settings if setting.up_to)
    fixed = {setting.printed: setting.value.figure for setting in settings}
    count, value_at, present = _steps(ranged)
    before = assess(rulebook)

    @cache
    def misses(step: int) -> tuple[Outcome, ...]:
        after = assess_supposing(rulebook, fixed | {ranged.printed: value_at(step).figure})
        return tuple(move.after for move in moved(before, after) if move.is_newly_missed)

    def sides(step: int) -> set[tuple[str, str, int]]:
        return {(outcome.goal.key, outcome.member, outcome.side) for outcome in misses(step)}

    steps = {*((count - 1) * part // (_SAMPLES - 1) for part in range(_SAMPLES)), *present}
    gaps = list(pairwise(sorted(steps)))
    while gaps:
        low, high = gaps.pop()
        # Between two values that keep every target, or miss one on the same side, the others do as they do.
        if high - low > 1 and (sides(low) or sides(high)) and sides(low).isdisjoint(sides(high)):
            steps.add(middle := (low + high) // 2)
            gaps += [(low, middle), (middle, high)]
    groups = [list(group) for _, group in groupby(sorted(steps), key=lambda step: bool(misses(step)))]
    runs = [
        Run(value_at(group[0]), value_at(group[-1]), misses(group[-1 if group is groups[0] else 0]))
        for group in groups
    ]
    ends = (assess_supposing(rulebook, {ranged.printed: value_at(step).figure}) for step in (0, count - 1))
    return Sweep(settings, ranged, runs, any(moved(before, end) for end in ends), unchecked(rulebook))


def _steps(setting: Setting) -> tuple[int, Callable[[int], Value], list[int]]:
    """How many values the range has, the value at each step, and the step of today's value if it has one."""
    fact, printed, low, high = setting
    assert high is not None
    if printed.dice:
        values = [value_for(printed, dice, fact.label) for dice in _dice_between(low.written, high.written)]
        return len(values), values.__getitem__, [at for at, v in enumerate(values) if v.figure == printed]
    places = min(max(figure.places for figure in (printed, low.figure, high.figure)), 2)
    step = Fraction(1, 10**places)
    count = int((high.figure.value - low.figure.value) / step) + 1
    present = (printed.value - low.figure.value) / step

    def value_at(at: int) -> Value:
        return value_for(printed, decimal(low.figure.value + at * step, places), fact.label)

    return count, value_at, [int(present)] if 0 <= present < count else []


def _dice_between(first: str, last: str) -> list[str]:
    """A range changes one thing: the number of dice, their size or their modifier."""
    low, high = (read_dice(written.replace("−", "-")) for written in (first, last))
    assert low and high
    if sum(a != b for a, b in zip(low, high, strict=True)) > 1:
        raise InputError(
            f"a range of dice changes their number, size or modifier; {first}..{last} changes two"
        )
    sizes = sorted({low.sides, high.sides, *(each for each in _USUAL_SIDES if low.sides < each < high.sides)})
    return [
        f"{number if number > 1 or first[0] != 'd' else ''}d{sides}" + f"{modifier:+}" * bool(modifier)
        for number in range(low.number, high.number + 1)
        for sides in sizes
        for modifier in range(low.modifier, high.modifier + 1)
    ]
