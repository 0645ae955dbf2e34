"""A table has no header, runs into another, or is broken by line ends.

## Why it matters

Such a table is shown as a heap of pipes, or with one table's header among another's rows. It is what
copying from a web page or a PDF leaves behind. terhia-lint reads the table as it was meant, so its
values are still checked and compiled.

## Example

    | Ore | Price |
    |---|---|
    | Tin | 2 |
    | Tool | Weight |
    |---|---|
    | Pick | 3 |

The second table needs a blank line above it, which is a warning. So is a table without a header and
delimiter row, a cell that runs over several lines, a blank line between rows, a table on one line, and
a pipe inside code, where GitHub ends the cell. What a Jekyll or MkDocs site shows well is left alone there.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook

_MESSAGES = {
    "headerless": "this table has no header; begin it with a row of column names and a |---| row",
    "run-together": "this table runs on from the one above; put a blank line between them",
    "broken-cell": "this row is broken across lines; join them, with <br> for a line break in a cell",
    "blank-line": "a blank line cuts this row off from its table; remove it",
    "one-line": "this table has lost its line ends; put each row on a line of its own",
    "pipe-in-code": r"GitHub ends a cell at a pipe even in code, and drops the row's last cell; write \|",
}
# The generators whose Markdown shows such a table as it was meant.
_SOUND_ON = {"headerless": ("jekyll",), "pipe-in-code": ("jekyll", "mkdocs", "pandoc")}


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for book in rulebook.books:
        for table in book.document.tables:
            # Double spacing is one fault, however many rows it parts.
            gaps = [flaw for flaw in table.flaws if flaw.kind == "blank-line"]
            for flaw in [flaw for flaw in table.flaws if flaw.kind != "blank-line"] + gaps[:1]:
                hosts = _SOUND_ON.get(flaw.kind)
                if flaw.kind in _MESSAGES and not (
                    hosts and rulebook.targets.links.pages.site(book).kind in hosts
                ):
                    yield Diagnostic("warning", flaw.span, _MESSAGES[flaw.kind])
