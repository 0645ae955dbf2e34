"""Old ids that still lead to their records."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping

from terhia_lint.pack.diff.matching import pair_up
from terhia_lint.pack.records import Record, all_records


def aliases(pack: Record, renamed: Mapping[str, str], previous: Record | None) -> dict[str, str]:
    """Old id → id. What a previous pack shows outweighs an id's place in the order of the books."""
    ids = {record["id"] for record in all_records(pack)}
    found = dict(renamed)
    if previous:
        found |= _moves(previous, pack)
        for older, old in previous.get("aliases", {}).items():
            found[older] = old if old in ids else found.get(old, found.get(older, old))
    return {old: new for old, new in sorted(found.items()) if old not in ids and new in ids}


def _moves(old: Record, new: Record) -> Iterator[tuple[str, str]]:
    lists: list[tuple[list[Record], list[Record], Callable[[Record], str]]] = [
        (old["books"], new["books"], lambda book: str(book["title"])),
        (_with_words(old), _with_words(new), lambda section: str(section["words"])),
        (old["tables"], new["tables"], _table_words),
        *(
            (old["entities"].get(kind, []), records, _entry_words)
            for kind, records in new["entities"].items()
        ),
    ]
    for before, after, words in lists:
        yield from ((one["id"], other["id"]) for one, other in pair_up(before, after, words) if one and other)
    yield from _moved_facts(old["facts"], new["facts"])


def _entry_words(entity: Record) -> str:
    """Its name counts for nothing, unless it says nothing else."""
    return str(entity["text"].replace(entity["name"], "").strip(" |.") or entity["name"])


def _with_words(pack: Record) -> list[Record]:
    """Its sections. One that holds only other sections is known by their titles."""
    words: dict[str, list[str]] = defaultdict(list)
    for section in pack["sections"]:
        parts = (part for block in section["blocks"] for part in block.get("items", [block]))
        words[section["id"]] += [part["text"] for part in parts if "text" in part]
        words[section["parent"]].append(section["title"])
    for table in pack["tables"]:
        words[table["section"]].append(_table_words(table))
    return [
        {"id": one["id"], "words": " ".join(words[one["id"]]) or one["title"]} for one in pack["sections"]
    ]


def _table_words(table: Record) -> str:
    return " ".join([*table["columns"], *(cell for row in table["rows"] for cell in row["cells"])])


def _moved_facts(old: list[Record], new: list[Record]) -> Iterator[tuple[str, str]]:
    """One that is gone became the one that has come with its quantity and its value, if there is just one."""
    sides: tuple[dict[object, list[str]], ...] = (defaultdict(list), defaultdict(list))
    for side, facts, others in zip(sides, (old, new), (new, old), strict=True):
        kept = {fact["id"] for fact in others}
        for fact in facts:
            if fact["id"] not in kept:
                side[fact["quantity"], fact["value"], fact["working"]].append(fact["id"])
    for key, gone in sides[0].items():
        if len(gone) == len(sides[1][key]) == 1:
            yield gone[0], sides[1][key][0]
