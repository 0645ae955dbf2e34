"""What becomes of a number."""

from typing import Literal, NamedTuple

from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure

State = Literal["source", "agrees", "disagrees", "historical", "unread"]
STATES: tuple[State, ...] = ("source", "agrees", "disagrees", "historical", "unread")
HELD_BACK = "held back"  # the method of a number whose source is in mid-edit


class Reading(NamedTuple):
    """How one number was read, and what became of it."""

    figure: Figure
    state: State
    # What read it: "fact", "formula", "arithmetic", "citation", "restatement", "count", "range",
    # "entry", "history", HELD_BACK or "".
    method: str = ""
    name: str = ""  # the quantity, as the game calls it
    # Of a source, the fact it decides. Of a claim, the facts it was compared with.
    facts: tuple[Fact, ...] = ()
    note: str = ""  # one sentence on the comparison, or on why there was none
    expected: str | None = None  # of a number that disagrees: what should be printed, where that is known
    certain: bool = True
    peers: tuple[Figure, ...] = ()  # the other printed numbers that it was compared with
