"""Which old record became which new one."""

from collections.abc import Callable, Sequence

from terhia_lint.pack.diff.wording import likeness
from terhia_lint.pack.records import Record

# The old record, the new, or both.
Pair = tuple[Record | None, Record | None]

_ALIKE = 0.6
_MOST_COMPARISONS = 250_000


def pair_up(
    old: Sequence[Record], new: Sequence[Record], content: Callable[[Record], str] | None
) -> list[Pair]:
    """By id, then by `content`: a record that says much the same under another name was renamed."""
    old_by_id = {record["id"]: record for record in old}
    origin = {record["id"]: old_by_id.pop(record["id"]) for record in new if record["id"] in old_by_id}
    fresh = [record for record in new if record["id"] not in origin]
    if content and len(fresh) * len(old_by_id) <= _MOST_COMPARISONS:
        gone = {old_id: content(record) for old_id, record in old_by_id.items()}
        come = {record["id"]: content(record) for record in fresh}
        scored = [(likeness(gone[one], come[other]), one, other) for one in gone for other in come]
        for score, one, other in sorted(scored, key=lambda entry: -entry[0]):
            if score >= _ALIKE and one in old_by_id and other not in origin:
                origin[other] = old_by_id.pop(one)
    return [*((origin.get(record["id"]), record) for record in new), *((r, None) for r in old_by_id.values())]
