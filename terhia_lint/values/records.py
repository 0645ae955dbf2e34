"""What the books' numbers become."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from terhia_lint.markdown.text import Text
from terhia_lint.spans import Span

Form = Literal["plain", "signed", "times", "percent", "dice"]
State = Literal["source", "agrees", "disagrees", "historical", "unread"]
STATES: tuple[State, ...] = ("source", "agrees", "disagrees", "historical", "unread")
# Dimension → member, as in {"rank": "Master", "role": "Boss"}. An end of a range has the dimension "end".
Scope = Mapping[str, str]


class Figure(NamedTuple):
    """A number as printed at `text.plain[start:end]`, with its sign or its `%`."""

    text: Text
    start: int
    end: int
    value: Fraction  # of dice, their average; of 55%, 55
    form: Form = "plain"
    places: int = 0  # digits after the point, which set its rounding interval
    about: bool = False
    in_words: bool = False
    dice: tuple[int, int] | None = None  # count and sides

    @property
    def written(self) -> str:
        return self.text.plain[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.text.span(self.start, self.end)


@dataclass(eq=False, repr=False)
class Fact:
    """A value at the place that decides it (`figure`), or derived by a formula from `inputs`."""

    quantity: str  # its key in the profile
    name: str  # what the game calls it
    scope: Scope
    value: Fraction
    shown: str  # the value as the books would print it
    figure: Figure | None = None
    inputs: tuple["Fact", ...] = ()
    working: str = ""
    rounded: Fraction | None = None  # of a derived fact: its value when worked from rounded inputs
    _sources: tuple["Fact", ...] | None = None

    def __repr__(self) -> str:
        return f"Fact({self.label} = {self.shown})"

    @property
    def label(self) -> str:
        """`Vigor, Master Boss`"""
        return f"{self.name}, {' '.join(self.scope.values())}" if self.scope else self.name

    @property
    def is_copy(self) -> bool:
        """Is it printed, or picked out by a formula that does no arithmetic on it?"""
        return self.figure is not None or (
            any(e.value == self.value and e.is_copy for e in self.inputs[:1])
            and not any(sign in self.working for sign in "+−×÷")
        )

    def sources(self) -> tuple["Fact", ...]:
        """The printed facts that this one rests on; a printed fact rests on itself."""
        if self._sources is None:
            rests_on = (source for fact in self.inputs for source in fact.sources())
            self._sources = (self,) if self.figure else tuple(dict.fromkeys(rests_on))
        return self._sources


class Reading(NamedTuple):
    """How one number was read, and what became of it."""

    figure: Figure
    state: State
    # What read it: "fact", "formula", "arithmetic", "citation", "restatement", "count", "range",
    # "entry", "history" or "".
    method: str = ""
    name: str = ""  # the quantity, as the game calls it
    # Of a source, the fact it decides. Of a claim, the facts it was compared with.
    facts: tuple[Fact, ...] = ()
    note: str = ""  # one sentence on the comparison, or on why there was none
    expected: str | None = None  # of a number that disagrees: what should be printed, where that is known
    certain: bool = True
    peers: tuple[Figure, ...] = ()  # the other printed numbers that it was compared with
