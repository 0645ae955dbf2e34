"""How a book sets out its blocks. No rule needs this, so it is read back from the lines."""

import re

from terhia_lint.document.structure import Block, Document, Table

_QUOTED = re.compile(r" {0,3}>")
_DELIMITER_ROW = re.compile(r"[\s>|:-]+")
_DELIMITER = re.compile(r"(:?)-+(:?)")
_ALIGNMENTS = {(":", ":"): "centred", ("", ":"): "right"}


def is_quoted(block: Block, document: Document) -> bool:
    return bool(_QUOTED.match(document.lines[block.line - 1]))


def alignments(table: Table, document: Document) -> dict[int, str]:
    """Of the columns that are not set to the left."""
    below = "".join(document.lines[table.line : table.line + 1])
    marks = _DELIMITER.findall(below) if table.header and _DELIMITER_ROW.fullmatch(below) else []
    return {column: _ALIGNMENTS[ends] for column, ends in enumerate(marks) if ends in _ALIGNMENTS}
