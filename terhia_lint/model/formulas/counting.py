"""Counting what the books list, for formulas that check "twenty-eight stat blocks"."""

import re

from terhia_lint.document.structure import ListBlock, Row, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.model.facts.records import Scope
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.references.targets import Targets

_COPIES = re.compile(r"[^\W\d][\w /-]{0,30} ×(\d{1,2})")
_FEW_COLUMNS = 3


class Counting:
    def __init__(self, passage_index: PassageIndex, targets: Targets) -> None:
        self._passage_index = passage_index
        self._targets = targets

    def count(self, function: str, words: list[str], scope: Scope) -> int | None:
        """None where there is nothing to count, which leaves the claim unread."""
        if function == "listed":
            sections = filter(self._is_whole, self._passage_index.sections(words[0]))
            return sum(_listed(section, words[1]) for section in sections) or None
        return len(self.entries(words, scope)) or None

    def entries(self, words: list[str], scope: Scope) -> list[Text]:
        """Those that cite the members after `words[0]`; with no words, those that belong to the members."""
        members = set(scope.values())
        anchored = [(entry, entry.anchor) for entry in self._targets.entries if entry.anchor]
        if words:
            return [text for _, text in anchored if all(f"{words[0]} {m}" in text.plain for m in members)]
        picks = ((e, text) for e, text in anchored if text.kind == "item" and "group" not in e.attributes)
        return [text for entry, text in picks if members <= set(entry.attributes.values())]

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
    matches = (_COPIES.fullmatch(cell.folded) for cell in row.cells)
    return next((int(match[1]) for match in matches if match), 1)
