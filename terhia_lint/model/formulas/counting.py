"""Counting what the books list, for formulas that check "twenty-eight stat blocks"."""

import re

from terhia_lint.document.structure import ListBlock, Row, Section
from terhia_lint.document.text import Text
from terhia_lint.model.facts.records import Scope
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.references.targets import Targets

_COPIES = re.compile(r" ×(\d{1,3})$")


class Counting:
    def __init__(self, passage_index: PassageIndex, targets: Targets) -> None:
        self._library = passage_index
        self._targets = targets

    def count(self, function: str, words: list[str], scope: Scope) -> int | None:
        """None where there is nothing to count, which leaves the claim unread."""
        members = set(scope.values())
        if function == "listed":
            return sum(_listed(section, words[1]) for section in self._library.sections(words[0])) or None
        entries = self._targets.entries
        if function == "entries":
            picks = (
                e for e in entries if e.anchor and e.anchor.kind == "item" and "group" not in e.attributes
            )
            return sum(members <= set(entry.attributes.values()) for entry in picks) or None
        wanted = [f"{words[0]} {member}" for member in members]
        return sum(all(w in entry.anchor.plain for w in wanted) for entry in entries if entry.anchor) or None


def _listed(section: Section, what: str) -> int:
    if what == "sections":
        return len(section.children)
    if what == "rows":
        # Several tables count together only when they are parts of one.
        headers = [[cell.plain for cell in table.header] for table in section.tables]
        tables = [
            table for table, header in zip(section.tables, headers, strict=True) if header == headers[0]
        ]
        return sum(_copies(row) for table in tables for row in table.rows)
    if what == "items":
        lists = [block for block in section.blocks if isinstance(block, ListBlock)]
        return sum(item.depth == 0 for block in lists for item in block.items)
    return sum(isinstance(block, Text) and bool(block.lead) for block in section.blocks)


def _copies(row: Row) -> int:
    """`Accessory ×2` is two."""
    match = _COPIES.search(row.cells[0].folded)
    return int(match[1]) if match else 1
