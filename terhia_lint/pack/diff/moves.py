"""Sections that were renumbered, reordered, or taken to another chapter or book."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from terhia_lint.pack.diff.matching import Pair
from terhia_lint.pack.diff.records import Change
from terhia_lint.pack.records import Record

_Family = tuple[str, str | None]  # a book, and a parent's id in the new pack


class Moves:
    def __init__(self, old: Sequence[Record], pairs: Sequence[Pair]) -> None:
        """`pairs` are in the order of the new pack."""
        self._became = {before["id"]: after["id"] for before, after in pairs if before and after}
        self._new = {after["id"]: after for _, after in pairs if after}
        self._old = {before["id"]: before for before in old}
        self._families: tuple[dict[_Family, list[Record]], ...] = (defaultdict(list), defaultdict(list))
        for before in old:
            self._families[0][self._old_family(before)].append(before)
        for after in self._new.values():
            self._families[1][_family(after)].append(after)
        # Those that kept their parent and their order; any other has come, gone or moved.
        self._still: set[str] = set()
        self._previous: dict[str, Record] = {}
        for family, members in self._families[1].items():
            self._previous |= {later["id"]: first for first, later in pairwise(members)}
            place = {
                self._became.get(one["id"]): index for index, one in enumerate(self._families[0][family])
            }
            kept = [after["id"] for after in members if after["id"] in place]
            self._still.update(kept[index] for index in _longest_rise([place[one] for one in kept]))

    def of(self, before: Record, after: Record, change: Change) -> Iterator[Change]:
        books = before["source"]["book"], after["source"]["book"]
        numbers = before["number"], after["number"]
        move = change._replace(change="moved", old=_address(before), new=_address(after))
        shown = [f"§{number}" if number else "no number" for number in numbers]
        step = f" {' → '.join(shown)}" if numbers[0] != numbers[1] else ""
        previous = self._previous.get(after["id"])
        if books[0] != books[1]:
            ends = " → ".join(f"{b} §{n}" if n else b for b, n in zip(books, numbers, strict=True))
            carried = self._became.get(before["parent"]) == after["parent"] and after["parent"]
            within = (after["parent"],) if carried else ()
            yield move._replace(field="book", summary=f"{after['title'] or 'opening'}: {ends}", within=within)
        elif self._old_family(before) != _family(after):
            parent = self._new.get(after["parent"])
            where = f"now under {parent['title']}" if parent else "now at the top level"
            yield move._replace(field="parent", summary=f"{change.summary}{step}, {where}")
        elif after["id"] not in self._still:
            where = f"now after {previous['title'] or 'the opening'}" if previous else "now first"
            yield move._replace(field="order", summary=f"{change.summary}{step}, {where}")
        elif step:
            yield move._replace(
                field="number", summary=f"{change.summary}{step}", within=self._pushers(before, after)
            )

    def _pushers(self, before: Record, after: Record) -> tuple[str, ...]:
        """What may have changed the number of a section that stayed where it was."""
        parents = self._old.get(before["parent"]), self._new.get(after["parent"])
        old_last, new_last = (str(one["number"]).rpartition(".")[2] for one in (before, after))
        carried = parents[0] and parents[1] and parents[0]["number"] != parents[1]["number"]
        if carried and old_last == new_last:
            return (after["parent"],)
        old, new = (families[_family(after)] for families in self._families)
        gone: list[str] = [self._became.get(one["id"]) or one["id"] for one in old[: old.index(before)]]
        come = [one["id"] for one in new[: new.index(after)]]
        shifted = set(gone) ^ set(come)
        # Where nothing came or went, a run of new numbers starts with its first.
        return (
            *(one for one in (*come[::-1], *gone[::-1]) if one in shifted),
            *come[-1:],
            after["parent"] or "",
        )

    def _old_family(self, before: Record) -> _Family:
        book, parent = _family(before)
        return book, self._became.get(parent, parent)


def _family(section: Record) -> _Family:
    return section["source"]["book"], section["parent"]


def _address(section: Record) -> Record:
    return {"book": section["source"]["book"], "number": section["number"], "parent": section["parent"]}


def _longest_rise(values: Sequence[int]) -> list[int]:
    """The indexes of a longest rising subsequence."""
    ends: list[int] = []
    earlier: list[int | None] = []
    for index, value in enumerate(values):
        length = bisect(ends, value, key=values.__getitem__)
        earlier.append(ends[length - 1] if length else None)
        ends[length : length + 1] = [index]
    found = ends[-1:]
    while found and (step := earlier[found[-1]]) is not None:
        found.append(step)
    return found
