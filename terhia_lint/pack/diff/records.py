"""One difference between two packs."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from terhia_lint.pack.records import Record

Verb = Literal["added", "removed", "renamed", "moved", "changed"]
VERBS: tuple[Verb, ...] = ("added", "removed", "renamed", "moved", "changed")
Swap = tuple[str, str]  # the words or the number that went, and what took their place


class Edit(NamedTuple):
    """One stretch of a text that was rewritten, or one value."""

    wording: str
    swaps: tuple[Swap, ...]


class Change(NamedTuple):
    change: Verb
    kind: str  # the list that the record is in
    id: str  # in the new pack, unless it was removed
    name: str
    field: str | None
    old: Any
    new: Any
    summary: str
    source: Record | None
    # The rest serves to tell a decision from what followed it.
    subject: str = ""  # the summary without its edits
    edits: tuple[Edit, ...] = ()
    context: str = ""  # the words around it
    section: str | None = None
    within: tuple[str, ...] = ()  # the ids of what brought it about by coming, going or moving, nearest first

    def telling(self, subject: str, edits: Sequence[Edit]) -> "Change":
        summary = f"{subject} {'; '.join(edit.wording for edit in edits)}"
        return self._replace(subject=subject, edits=tuple(edits), summary=summary)


class Note(NamedTuple):
    """A decision and what followed. A passage that several decisions touched is shared out among them."""

    decision: Change
    followed: list[Change]
    mentions: list[Change]  # where nothing changed but the name
