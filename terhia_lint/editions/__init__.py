"""This edition against an earlier one: what became of each part, what changed, and what that left behind."""

from typing import TYPE_CHECKING

from terhia_lint.editions.alignment import Alignment
from terhia_lint.rulebook import Rulebook

if TYPE_CHECKING:
    from terhia_lint.editions.revision import Revision


def alignment_of(rulebook: Rulebook) -> Alignment:
    """Without an earlier edition, everything is its own counterpart."""
    return rulebook.remember(_align)


def revision_of(rulebook: Rulebook) -> "Revision":
    return rulebook.remember(_revise)


def _revise(rulebook: Rulebook) -> "Revision":
    from terhia_lint.editions.revision import Revision

    return Revision(rulebook, alignment_of(rulebook))


def _align(rulebook: Rulebook) -> Alignment:
    return Alignment(rulebook.since.books if rulebook.since else rulebook.books, rulebook.books)
