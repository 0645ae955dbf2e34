"""One difference between two packs."""

from typing import Any, Literal, NamedTuple

from terhia_lint.pack.records import Record

Verb = Literal["added", "removed", "renamed", "changed"]
VERBS: tuple[Verb, ...] = ("added", "removed", "renamed", "changed")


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
