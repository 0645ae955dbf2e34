"""What differs between two versions of one record."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from terhia_lint.pack.diff.records import Edit
from terhia_lint.pack.diff.wording import edits, essence, is_single_value, label_of, show, swaps, tokens
from terhia_lint.pack.records import Record

# Where a record stands and what the checker thinks of it say nothing about the game.
_BOOKKEEPING = {"id", "name", "section", "source", "backlinks", "disputed", "unread", "inherited", "path"}
_FROM_CELLS = {"places", "twins", "supersedes", "superseded_by"}
_SHORT_TEXT = 40


class Difference(NamedTuple):
    field: str
    label: str
    old: Any
    new: Any
    edits: list[Edit]


class Ids(NamedTuple):
    renamed: Mapping[str, str]  # old id → new id
    names: Mapping[str, str]  # id in either pack → name


def differences(old: Record, new: Record, ids: Ids) -> list[Difference]:
    ignored = {*_BOOKKEEPING, *((*_FROM_CELLS, "title") if "cells" in new else ())}
    before, after = ({key: record[key] for key in record if key not in ignored} for record in (old, new))
    renaming = tokens(old.get("name", "")) ^ tokens(new.get("name", ""))
    found = list(_compare_fields(before, after, "", "", ids, renaming))
    # A value may stand twice in a record, as a cost does.
    plain = [(one.old, one.new) for one in found if "." not in one.field]
    return [one for one in found if "." not in one.field or (one.old, one.new) not in plain]


def _compare_fields(
    old: Record, new: Record, field: str, label: str, ids: Ids, explained: set[str]
) -> Iterator[Difference]:
    """An edit to the text is listed only where no typed field has told it already."""
    for key in {**new, **old}:
        if key != "text" or key not in old or key not in new:
            words = "" if key in ("values", "cells") else key.replace("_", " ").title()
            for found in _compare(
                old.get(key), new.get(key), f"{field}.{key}".lstrip("."), f"{label} {words}", ids, explained
            ):
                explained = explained | _tokens_of([found.old, found.new], ids)
                yield found
    before, after = str(old.get("text", "")), str(new.get("text", ""))
    if before != after and (made := list(edits(before, after, explained))):
        yield Difference(f"{field}.text".lstrip("."), " ".join(label.split()) or "text", before, after, made)


def _tokens_of(value: Any, ids: Ids) -> set[str]:
    if isinstance(value, list | dict):
        inner = value.values() if isinstance(value, dict) else value
        return {token for item in inner for token in _tokens_of(item, ids)}
    return tokens(f"{value} {ids.names.get(value, '')}")


def _compare(
    old: Any, new: Any, field: str, label: str, ids: Ids, explained: set[str]
) -> Iterator[Difference]:
    if _normal(old, ids.renamed) == _normal(new, {}):
        return
    if _has_shifted(old, new):
        made = _edits(list(old.values()), list(new.values()), ids)
        yield Difference(field, " ".join(label.split()) or "list", old, new, made)
    elif not is_single_value(old) and not is_single_value(new):
        yield from _compare_fields(old, new, field, label, ids, explained)
    elif _in_step(old, new):
        for index, (one, other) in enumerate(zip(old, new, strict=True)):
            yield from _compare(
                one, other, f"{field}.{index}", f"{label} {label_of(one, ids.names)}", ids, explained
            )
    else:
        old_rest = old
        for index, one, other in _namesakes(old, new, ids):
            inner = f"{label} {label_of(other, ids.names)}"
            yield from _compare(one, other, f"{field}.{index}", inner, ids, explained)
            old_rest = [other if item is one else item for item in old_rest]
        if _normal(old_rest, ids.renamed) != _normal(new, {}) and (made := _edits(old_rest, new, ids)):
            yield Difference(field, " ".join(label.split()), old, new, made)


def _namesakes(old: Any, new: Any, ids: Ids) -> Iterator[tuple[int, Record, Record]]:
    """The items that a list has kept, changed or not, while it grew or shrank."""
    if isinstance(old, list) and isinstance(new, list):
        left = [item for item in old if not is_single_value(item)]
        for index, item in enumerate(new):
            name = None if is_single_value(item) else label_of(item, ids.names)
            if name and (alike := [one for one in left if label_of(one, ids.names) == name]):
                kept = item if item in alike else alike[0]
                yield index, left.pop(left.index(kept)), item


def _has_shifted(old: Any, new: Any) -> bool:
    """Is it a numbered list in which an item came, went or moved, so that others have new numbers?"""
    if not (isinstance(old, dict) and isinstance(new, dict) and all(map(str.isdigit, (*old, *new)))):
        return False
    places = {item: key for key, item in old.items() if isinstance(item, str)}
    return any(isinstance(item, str) and old.get(key) != item and item in places for key, item in new.items())


def _in_step(old: Any, new: Any) -> bool:
    lists = isinstance(old, list) and isinstance(new, list)
    return lists and len(old) == len(new) and all(isinstance(item, dict) for item in (*old, *new))


def _edits(old: Any, new: Any, ids: Ids) -> list[Edit]:
    if isinstance(old, list) and isinstance(new, list) and old and new:
        before, after = _normal(old, ids.renamed), _normal(new, {})
        gained = [item for item, normal in zip(new, after, strict=True) if normal not in before]
        lost = [item for item, normal in zip(old, before, strict=True) if normal not in after]
        if gained or lost:
            sides = (("gains", gained), ("loses", lost))
            wording = "; ".join(f"{verb} {show(items, ids.names)}" for verb, items in sides if items)
            return [Edit(wording, tuple(swaps(*(show(items or "", ids.names) for items in (lost, gained)))))]
    prose = isinstance(old, str) and isinstance(new, str) and new not in ids.names
    if prose and max(len(old), len(new)) > _SHORT_TEXT:
        return list(edits(old, new))
    shown = show(old, ids.names), show(new, ids.names)
    if shown[0] == shown[1]:
        # Two records may share a name, and a value may have changed only its type.
        shown = str(old), str(new)
    return [Edit(" → ".join(shown), tuple(swaps(*shown)))] if shown[0] != shown[1] else []


def _normal(value: Any, renamed: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return essence(renamed.get(value, value))
    if isinstance(value, list):
        return [_normal(item, renamed) for item in value]
    return {key: _normal(item, renamed) for key, item in value.items()} if isinstance(value, dict) else value
