"""Changes to the books' running text and tables."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from terhia_lint.pack.diff.wording import clip, edits, essence
from terhia_lint.pack.records import Record


class Passage(NamedTuple):
    line: int
    text: str


def passages(section: Record, tables: Mapping[str, Record]) -> list[Passage]:
    """A section's paragraphs, items, fenced blocks and table rows."""
    found = []
    for block in section["blocks"]:
        if table := tables.get(block.get("table")):
            found.append(Passage(block["line"], " | ".join(table["columns"])))
            found += [Passage(row["line"], " | ".join(row["cells"])) for row in table["rows"]]
        elif block["type"] != "table":
            found += [Passage(item["line"], item["text"]) for item in block.get("items", [block])]
    return found


def changed_passages(
    old: list[Passage], new: list[Passage]
) -> Iterator[tuple[Passage | None, Passage | None]]:
    """A passage that only moved within its section has not changed."""
    before, after = [essence(p.text) for p in old], [essence(p.text) for p in new]
    kept = set(before) & set(after)
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if tag != "equal":
            lost = [old[index] for index in range(start, end) if before[index] not in kept]
            gained = [new[index] for index in range(new_start, new_end) if after[index] not in kept]
            yield from zip_longest(lost, gained)


def passage_wording(old: Passage | None, new: Passage | None) -> str:
    if old and new:
        return "; ".join(edits(old.text, new.text))
    return "; ".join(f'{verb} "{clip(p.text)}"' for verb, p in (("loses", old), ("gains", new)) if p)


def untold(passage: Passage | None, section: Record, told: list[Record]) -> str:
    """What is left of a passage without the records whose changes are listed already."""
    if passage is None:
        return ""
    text = passage.text
    for record in (record for record in told if record.get("section") == section["id"]):
        if "text" not in record and record["source"]["line"] == passage.line:
            return ""
        for line in sorted(record.get("text", "").split("\n"), key=len, reverse=True):
            text = text.replace(line, "", 1)
    return essence(text).strip(" |·.,\n")
