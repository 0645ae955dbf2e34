"""Counting what the books list, for formulas that check "twenty-eight stat blocks"."""

import re

from terhia_lint.document.structure import ListBlock, Row, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.model.facts.records import Scope
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.references.targets import Targets

_COPIES = re.compile(r" ×(\d{1,3})$")
_FEW_COLUMNS = 3


class Counting:
    def __init__(self, passage_index: PassageIndex, targets: Targets) -> None:
        self._passage_index = passage_index
        self._targets = targets

    def count(self, function: str, words: list[str], scope: Scope) -> int | None:
        """None where there is nothing to count, which leaves the claim unread."""
        members = set(scope.values())
        if function == "listed":
            sections = filter(self._is_whole, self._passage_index.sections(words[0]))
            return sum(_listed(section, words[1]) for section in sections) or None
        entries = self._targets.entries
        if function == "entries":
            picks = (
                e for e in entries if e.anchor and e.anchor.kind == "item" and "group" not in e.attributes
            )
            return sum(members <= set(entry.attributes.values()) for entry in picks) or None
        wanted = [f"{words[0]} {member}" for member in members]
        return sum(all(w in entry.anchor.plain for w in wanted) for entry in entries if entry.anchor) or None

    def _is_whole(self, section: Section) -> bool:
        """What could not be read was not counted either."""
        paths = {text.path for text in section.texts[:1]}
        return not any(
            section.line <= damage.span.line <= section.end_line and not damage.kind.startswith("unclosed")
            for book in self._passage_index.books
            if book.path in paths
            for damage in book.document.damage
        )


def _listed(section: Section, what: str) -> int:
    if what == "sections":
        return len(section.children)
    if what == "rows":
        # Several tables count together only when they are parts of one.
        tables = [table for table in section.tables if _continues(table, section.tables[0])]
        return sum(_copies(row) for table in tables for row in table.rows)
    if what == "items":
        lists = [block for block in section.blocks if isinstance(block, ListBlock)]
        return sum(item.depth == 0 for block in lists for item in block.items)
    return sum(isinstance(block, Text) and bool(block.lead) for block in section.blocks)


def _continues(table: Table, first: Table) -> bool:
    """It has the same columns, though one may have been renamed or moved."""
    titles, wanted = ({cell.plain for cell in each.header} for each in (table, first))
    return len(titles) == len(wanted) and len(titles - wanted) <= (len(wanted) > _FEW_COLUMNS)


def _copies(row: Row) -> int:
    """`Accessory ×2` is two."""
    match = _COPIES.search(row.cells[0].folded)
    return int(match[1]) if match else 1
