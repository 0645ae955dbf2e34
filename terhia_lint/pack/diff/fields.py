"""What differs between two versions of one record."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from terhia_lint.pack.diff.wording import edits, essence, is_single_value, label_of, show, tokens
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
    wording: str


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
    if before != after and (wording := "; ".join(edits(before, after, explained))):
        yield Difference(
            f"{field}.text".lstrip("."), " ".join(label.split()) or "text", before, after, wording
        )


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
    if not is_single_value(old) and not is_single_value(new):
        yield from _compare_fields(old, new, field, label, ids, explained)
    elif _in_step(old, new):
        for index, (one, other) in enumerate(zip(old, new, strict=True)):
            yield from _compare(
                one, other, f"{field}.{index}", f"{label} {label_of(one, ids.names)}", ids, explained
            )
    else:
        yield Difference(field, " ".join(label.split()), old, new, _wording(old, new, ids))


def _in_step(old: Any, new: Any) -> bool:
    lists = isinstance(old, list) and isinstance(new, list)
    return lists and len(old) == len(new) and all(isinstance(item, dict) for item in (*old, *new))


def _wording(old: Any, new: Any, ids: Ids) -> str:
    if isinstance(old, list) and isinstance(new, list) and old and new:
        before, after = _normal(old, ids.renamed), _normal(new, {})
        gained = [item for item, normal in zip(new, after, strict=True) if normal not in before]
        lost = [item for item, normal in zip(old, before, strict=True) if normal not in after]
        if gained or lost:
            sides = (("gains", gained), ("loses", lost))
            return "; ".join(f"{verb} {show(items, ids.names)}" for verb, items in sides if items)
    prose = isinstance(old, str) and isinstance(new, str) and new not in ids.names
    if prose and max(len(old), len(new)) > _SHORT_TEXT:
        return "; ".join(edits(old, new))
    return f"{show(old, ids.names)} → {show(new, ids.names)}"


def _normal(value: Any, renamed: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return essence(renamed.get(value, value))
    if isinstance(value, list):
        return [_normal(item, renamed) for item in value]
    return {key: _normal(item, renamed) for key, item in value.items()} if isinstance(value, dict) else value
