"""Which old record became which new one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import MappingProxyType

from terhia_lint.pack.diff.wording import likeness
from terhia_lint.pack.records import Record

# The old record, the new, or both.
Pair = tuple[Record | None, Record | None]

_ALIKE = 0.6
_MOST_COMPARISONS = 250_000


def pair_up(
    old: Sequence[Record],
    new: Sequence[Record],
    content: Callable[[Record], str] | None,
    aliases: Mapping[str, str] = MappingProxyType({}),
) -> list[Pair]:
    """By id or alias, then by `content`: one that says much the same under another name was renamed."""
    old_by_id = {record["id"]: record for record in old}
    origin = {record["id"]: old_by_id.pop(record["id"]) for record in new if record["id"] in old_by_id}
    unclaimed = {record["id"] for record in new} - set(origin)
    for old_id in list(old_by_id):
        if (new_id := aliases.get(old_id)) in unclaimed and new_id not in origin:
            origin[new_id] = old_by_id.pop(old_id)
    fresh = [record for record in new if record["id"] not in origin]
    if content and len(fresh) * len(old_by_id) <= _MOST_COMPARISONS:
        gone = {old_id: content(record) for old_id, record in old_by_id.items()}
        come = {record["id"]: content(record) for record in fresh}
        scored = [(likeness(gone[one], come[other]), one, other) for one in gone for other in come]
        for score, one, other in sorted(scored, key=lambda entry: -entry[0]):
            if score >= _ALIKE and one in old_by_id and other not in origin:
                origin[other] = old_by_id.pop(one)
    return [*((origin.get(record["id"]), record) for record in new), *((r, None) for r in old_by_id.values())]


def pair_leftovers(pairs: list[Pair], key: Callable[[Record], Hashable]) -> list[Pair]:
    """One that went is one that came, where they alone have the same `key`."""
    sides: dict[Hashable, tuple[list[Record], list[Record]]] = defaultdict(lambda: ([], []))
    for old, new in pairs:
        if not (old and new) and (record := old or new):
            sides[key(record)][record is new].append(record)
    origin = {id(come[0]): gone[0] for gone, come in sides.values() if len(gone) == len(come) == 1}
    taken = {id(record) for record in origin.values()}
    return [(origin.get(id(new), old), new) for old, new in pairs if id(old) not in taken or new]


def aliases_between(old: Record, new: Record) -> dict[str, str]:
    """Id in the old pack → id in the new, whichever of them knows the other's."""
    backwards = {current: former for former, current in old.get("aliases", {}).items()}
    return {**backwards, **new.get("aliases", {})}
