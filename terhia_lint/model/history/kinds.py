"""The kinds of history. None of them is ever rewritten."""

from typing import Literal

Kind = Literal[
    "superseded",  # a register row that is marked so, or that the books say is
    "ruling",  # the words of a decision
    "renamed",  # a name, in a sentence about what it has become
    "old version",  # a version of a book, in a statement about that version
    "dated",  # a version note, or a log of changes
    "earlier",  # a former value
    "elsewhere",  # another document's figure
    "alternative",  # or a supposition
    "past",  # the past tense
]

PAST = "it is in the past tense"
# The kinds that keep a number from being compared, and how `why` puts it.
REASONS: dict[Kind | None, str] = {
    None: "",
    "dated": "it is part of a version note",
    "earlier": "it is an earlier value",
    "elsewhere": "it is another document's figure",
    "alternative": "it is an alternative or a hypothetical",
    "past": PAST,
}
