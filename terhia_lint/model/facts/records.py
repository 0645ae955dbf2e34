"""A value, with the place that decides it or the facts that it follows from."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from terhia_lint.model.figures import Figure

# Dimension → member, as in {"hull": "Barge", "season": "Winter"}. An end of a range has the dimension "end".
Scope = Mapping[str, str]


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
        """`Toll, Winter Barge`"""
        return f"{self.name}, {' '.join(self.scope.values())}" if self.scope else self.name

    @property
    def is_copy(self) -> bool:
        """Is it printed, or picked out by a formula that does no arithmetic on it?"""
        return self.figure is not None or (
            any(e.value == self.value and e.is_copy for e in self.inputs[:1])
            and not any(sign in self.working for sign in "+−×÷")
        )

    @property
    def place(self) -> Figure | None:
        """Where it is printed or, if it is derived, where its first source is."""
        return next((source.figure for source in self.sources()), None)

    def sources(self) -> tuple["Fact", ...]:
        """The printed facts that this one rests on; a printed fact rests on itself."""
        if self._sources is None:
            rests_on = (source for fact in self.inputs for source in fact.sources())
            self._sources = (self,) if self.figure else tuple(dict.fromkeys(rests_on))
        return self._sources
