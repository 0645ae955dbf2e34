"""A target, and how each figure that it governs stands against it."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from terhia_lint.document.text import Excerpt, Text
from terhia_lint.model.facts.records import Fact, Scope

if TYPE_CHECKING:
    from terhia_lint.balance.supposing import Values

# From worst to best. An accepted figure misses, and the books say so; an unread one cannot be worked out.
Verdict = Literal["missed", "unread", "accepted", "met"]
VERDICTS: tuple[Verdict, ...] = ("missed", "unread", "accepted", "met")


class Band(NamedTuple):
    """The values that meet a target. An end that is None is open."""

    low: Fraction | None
    high: Fraction | None
    written: str  # `3–4`, `within ~20%`, `under half`
    places: int | None  # a figure is rounded to so many before it is compared; None compares it exactly
    strict: bool = False  # the ends themselves miss
    scale: tuple[tuple[str, Fraction], ...] = ()  # of a grade: every grade, from the lowest


class Goal(NamedTuple):
    """One figure and the band that it should lie in. Both are functions, so other values can be tried."""

    key: str
    name: str
    unit: str
    member: str
    scope: Scope
    figure: Callable[["Values"], Fact | None]
    band: Callable[["Values"], Band | None]
    statement: Excerpt  # the words that state the band
    place: Excerpt  # where a miss is shown
    discussion: tuple[Text, ...] = ()  # where the books may own up to a miss
    is_verdict: bool = False  # the books say at `place` that it is met


class Outcome(NamedTuple):
    goal: Goal
    band: Band | None
    fact: Fact | None  # the figure: its `working`, its `inputs` and its printed `sources()`
    shown: str  # the figure as the books would print it, or "" where it is unread
    verdict: Verdict
    side: int = 0  # −1 below the band, 1 above it
    accepted: str = ""  # of a miss that has grown: the figure that the books own up to

    @property
    def member(self) -> str:
        return self.goal.member

    @property
    def label(self) -> str:
        return f"{self.goal.name}, {self.member}" if self.member else self.goal.name

    @property
    def told(self) -> str:
        """A miss, in a sentence."""
        if self.band and self.fact and self.band.scale:
            value, steps = self.fact.value, self.band.scale[:: -self.side]
            grade = next(name for name, step in steps if (value - step) * self.side >= 0)
            return f"{self.shown} {self.goal.unit} is {grade}, but it is called {self.goal.place.written}"
        told = f"{self.label} is {self.shown}, but the target is {self.band.written if self.band else ''}"
        return told + f", and the books accept only {self.accepted}" * bool(self.accepted)


class Target(NamedTuple):
    key: str  # in the profile
    name: str
    unit: str
    outcomes: tuple[Outcome, ...]

    @property
    def band(self) -> Band | None:
        """None where the band differs from member to member."""
        bands = {outcome.band for outcome in self.outcomes}
        return bands.pop() if len(bands) == 1 else None

    @property
    def verdict(self) -> Verdict:
        return min((outcome.verdict for outcome in self.outcomes), key=VERDICTS.index)
