"""Which decided value a changed number repeats, or was worked out from."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from terhia_lint.language.words import keywords
from terhia_lint.pack.diff.matching import aliases_between, pair_up
from terhia_lint.pack.diff.records import Change, Swap
from terhia_lint.pack.diff.wording import is_number, swaps
from terhia_lint.pack.records import Record

# Two numbers that take the same step are seldom strangers from here up, and hardly ever from there.
_RARE, _UNMISTAKABLE = 20, 100
# A book may work from rounded figures, where the pack's facts are exact.
_DRIFT = 0.02


class Step(NamedTuple):
    """A value before and after, and the change that decided it."""

    old: float
    new: float
    is_die: bool
    words: set[str]
    decision: int
    derived: bool = False

    def fits(self, swap: Swap) -> bool:
        if self.is_die != swap[1].startswith("d"):
            return False
        drift = _DRIFT * self.derived
        return _is_printed_as(self.old, swap[0], drift) and _is_printed_as(self.new, swap[1], drift / 4)

    @property
    def is_rare(self) -> bool:
        return max(self.old, self.new) >= _RARE or self.is_unmistakable

    @property
    def is_unmistakable(self) -> bool:
        return max(self.old, self.new) >= _UNMISTAKABLE or (self.derived and bool(self.new % 1))


class Steps:
    """Sorted by their new values, so that a whole new edition is not compared pair by pair."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = sorted(steps, key=_new)

    def add(self, step: Step) -> None:
        insort(self._steps, step, key=_new)

    def fitting(self, swap: Swap) -> list[Step]:
        if (value := value_of(swap[1])) is None:
            return []
        reach = max(1, value * _DRIFT)
        start, end = (
            bisect_left(self._steps, value - reach, key=_new),
            bisect_right(self._steps, value + reach, key=_new),
        )
        return [step for step in self._steps[start:end] if step.fits(swap)]


def _new(step: Step) -> float:
    return step.new


def value_of(term: str) -> float | None:
    return float(term.lstrip("d").replace(",", "")) if is_number(term) and term.count(".") < 2 else None


def step_of(swap: Swap, words: str, decision: int) -> Step | None:
    old, new = map(value_of, swap)
    if old is None or new is None:
        return None
    return Step(old, new, swap[1].startswith("d"), keywords(words), decision)


def fact_steps(old: Record, new: Record, changes: Sequence[Change]) -> Iterator[Step]:
    """Each changed fact that the books decide, then those that the formulas take from it."""
    pairs = pair_up(old["facts"], new["facts"], None, aliases_between(old, new))
    former = {after["id"]: before for before, after in pairs if before and after}
    users = defaultdict(list)
    for fact in new["facts"]:
        for source in fact["inputs"]:
            users[source].append(fact)
    at = defaultdict(list)
    for index, change in enumerate(changes):
        if change.source and change.edits:
            at[change.source["book"], change.source["line"]].append(index)
    for fact in new["facts"]:
        before = former.get(fact["id"])
        if fact["derived"] or not before or before["value"] == fact["value"]:
            continue
        made = swaps(before["text"], fact["text"])
        telling = [
            index
            for index in at[fact["source"]["book"], fact["source"]["line"]]
            if any(swap in edit.swaps for edit in changes[index].edits for swap in made)
        ]
        if not telling:
            continue
        words = keywords(_name(fact))
        decision = max(telling, key=lambda index: len(words & keywords(changes[index].subject)))
        yield from filter(None, (step_of(swap, _name(fact), decision) for swap in made))
        seen, queue = {fact["id"]}, [fact]
        while queue:
            for user in users[queue.pop()["id"]]:
                was = former.get(user["id"])
                if user["id"] not in seen and (not was or was["value"] != user["value"]):
                    seen.add(user["id"])
                    queue.append(user)
                    if was:
                        values = abs(was["value"]), abs(user["value"])
                        yield Step(*values, False, keywords(_name(user)), decision, derived=True)


def _name(fact: Record) -> str:
    return " ".join([fact["name"], *(entry["member"] for entry in fact["scope"])])


def _is_printed_as(value: float, term: str, drift: float) -> bool:
    printed = value_of(term)
    unit: float = 10 ** -len(term.partition(".")[2])
    return printed is not None and abs(printed - value) <= max(unit / 2 + 1e-9, value * drift)
