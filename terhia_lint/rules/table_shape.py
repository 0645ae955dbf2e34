r"""A table row has more or fewer cells than the table has columns.

## Why it matters

Markdown pads a short row and drops the surplus of a long one in silence, so values slide under the
wrong heading or vanish from the page.

## Example

    | Weapon | Damage | Range |
    |:--|:--|:--|
    | Sling | 12 |

The sling has two cells under three columns, which is an error. A pipe that belongs to a cell's text is
written `\|`. A bold subheading in a row of its own, or a note across columns of figures, is left alone.
"""

from collections import Counter
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.document.structure import Row, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import plural
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for book in rulebook.books:
        for table in book.document.tables:
            model = table.header or _usual_row(table)
            widths = {len(model)}
            for flaw in table.flaws:
                if flaw.kind == "delimiter":
                    message = f"the delimiter row does not have the header's {plural(len(model), 'cell')}"
                    yield Diagnostic(
                        "error", flaw.span, f"{message}, so GitHub does not show this as a table"
                    )
                    # The header may be the line at fault, and then the rows are sound.
                    widths |= {len(_usual_row(table))} if table.rows else set()
            for row in table.rows:
                if len(row.cells) not in widths and not _spans(row, len(model)):
                    yield _misshapen(row, model)


def _spans(row: Row, width: int) -> bool:
    """Markdown cannot join cells, so a subheading, or a note across columns of figures, is a short row."""
    last = row.cells[-1]
    if len(row.cells) == 1:
        return width > 2 and bool(last.lead) and last.lead == last.plain.rstrip(".: ")
    if len(row.cells) > 2 or width < 4 or last.plain.count(" ") < 2 or any(map(str.isdigit, last.plain)):
        return False
    first = row.table.rows[0].cells
    return len(first) == width and all(cell.plain.count(" ") < 2 for cell in first[1:])


def _usual_row(table: Table) -> list[Text]:
    width = Counter(len(row.cells) for row in table.rows).most_common(1)[0][0]
    return next(row.cells for row in table.rows if len(row.cells) == width)


def _misshapen(row: Row, model: list[Text]) -> Diagnostic:
    count, width = len(row.cells), len(model)
    cure = (
        "add the missing cells" if count < width else r"remove the surplus, or write a pipe in a cell as \|"
    )
    return Diagnostic(
        "error",
        _across(row.cells[width:] if any(cell.plain for cell in row.cells[width:]) else row.cells),
        f"this row has {plural(count, 'cell')}, but the table has {plural(width, 'column')}; {cure}",
        found=str(count),
        expected=str(width),
        related=(Related(_across(model), "the header" if row.table.header else "a row of the usual width"),),
    )


def _across(cells: list[Text]) -> Span:
    filled = [cell for cell in cells if cell.raw] or cells
    first, last = (cell.raw_span(0, len(cell.raw)) for cell in (filled[0], filled[-1]))
    return first._replace(end_line=last.end_line, end_column=last.end_column)
