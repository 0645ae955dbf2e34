"""Every number in the books, accounted for."""

from collections.abc import Sequence
from typing import NamedTuple

from terhia_lint.books import Book
from terhia_lint.profiles import Profile
from terhia_lint.references.records import Reference
from terhia_lint.references.targets import Targets
from terhia_lint.values.records import Fact, Reading


class Ledger(NamedTuple):
    facts: list[Fact]  # printed and derived
    readings: list[Reading]  # one for each number, in the order of the books


def account(
    books: Sequence[Book], profile: Profile, targets: Targets, references: Sequence[Reference]
) -> Ledger:
    return Ledger([], [])
