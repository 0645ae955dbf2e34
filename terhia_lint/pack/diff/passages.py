"""Changes to the books' running text and tables."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from terhia_lint.pack.diff.records import Edit
from terhia_lint.pack.diff.wording import clip, edits, essence, likeness, swaps
from terhia_lint.pack.records import Record

_LOOK_AHEAD = 20


class Passage(NamedTuple):
    line: int
    text: str
    header: str = ""  # of a row


def passages(section: Record, tables: Mapping[str, Record]) -> list[Passage]:
    """A section's paragraphs, items, fenced blocks and table rows."""
    found = []
    for block in section["blocks"]:
        if table := tables.get(block.get("table")):
            found.append(Passage(block["line"], header := " | ".join(table["columns"])))
            found += [Passage(row["line"], " | ".join(row["cells"]), header) for row in table["rows"]]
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
            yield from _side_by_side(lost, gained)


def _side_by_side(
    lost: list[Passage], gained: list[Passage]
) -> Iterator[tuple[Passage | None, Passage | None]]:
    """In order, passing over those that came or went among the rewritten ones."""
    lost, gained = lost[::-1], gained[::-1]
    while lost and gained:
        longer, shorter = (lost, gained) if len(lost) > len(gained) else (gained, lost)
        choices = longer[len(shorter) - 1 :][-_LOOK_AHEAD:]
        best = max(reversed(choices), key=lambda passage: likeness(passage.text, shorter[-1].text))
        while longer[-1] is not best:
            yield (lost.pop(), None) if longer is lost else (None, gained.pop())
        yield lost.pop(), gained.pop()
    yield from zip_longest(lost[::-1], gained[::-1])


def passage_edits(old: Passage | None, new: Passage | None) -> list[Edit]:
    before, after = old.text if old else "", new.text if new else ""
    if old and new:
        return list(edits(before, after))
    wording = f'gains "{" ".join(after.split())}"' if new else f'loses "{clip(before)}"'
    return [Edit(wording, tuple(swaps(before, after)))]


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
