"""A row that was applied to another book lacks that book's row number, which its register promises.

## Why it matters

The two registers point at each other so that neither drifts. Most links between them are one-way by design,
so this rule demands only what a register's own preamble says, as in the example.

## Example

    Each row applied to the Atlas gives its H-number in the Where column.

    | #  | Rule      | Where |
    | G7 | Tide rule | §9.4  |

    | Change    | Reason | Status        |
    | Tide rule | G7     | Applied (H33) |

G7 became H33, so its Where cell should say "§9.4; H33". This is a warning.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.document.structure import Row, Section
from terhia_lint.document.text import Text
from terhia_lint.references.records import Reference, Target
from terhia_lint.rulebook import Rulebook

_PROMISE = re.compile(
    r"applied to .{1,60}? (?:carries|has|gives|lists|names) \w+ ([A-Z]+)-(?:number|row)(?: in the (\w+))?"
)


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    promises = {section: _promise(section) for section in {row.section for row in rulebook.targets.rows}}
    reported: set[Target] = set()
    for book in rulebook.books if any(promises.values()) else ():
        for row in (row for table in book.document.tables for row in table.rows):
            status = next((cell for cell in row.cells if cell.plain.startswith("Applied")), None)
            for applied, _ in _rows_cited(rulebook, row) if status else ():
                promise = promises.get(applied.section)
                if promise and status and applied not in reported:
                    twins = [(t, r) for t, r in _rows_cited(rulebook, row) if r.citation.text is status]
                    for finding in _verify(rulebook, applied, twins, *promise):
                        reported.add(applied)
                        yield finding


def _promise(register: Section) -> tuple[str, str] | None:
    """The other register's prefix, and the column where its numbers are promised."""
    matches = (_PROMISE.search(block.folded) for block in register.blocks if isinstance(block, Text))
    return next(((match[1], match[2] or "") for match in matches if match), None)


def _rows_cited(rulebook: Rulebook, row: Row) -> list[tuple[Target, Reference]]:
    references = (reference for cell in row.cells for reference in rulebook.references_in.get(cell, ()))
    return [(t, r) for r in references for t in (r.target, *r.between) if t and t.kind == "row"]


def _verify(
    rulebook: Rulebook, applied: Target, twins: list[tuple[Target, Reference]], prefix: str, column: str
) -> Iterator[Diagnostic]:
    twins = [(twin, reference) for twin, reference in twins if re.fullmatch(rf"{prefix}\d+", twin.key)]
    cell = applied.row.cell(column) if applied.row and column else None
    texts = [cell] if cell else applied.texts
    cited = [reference.citation.key for text in texts for reference in rulebook.references_in.get(text, ())]
    if twins and not any(re.fullmatch(rf"{prefix}\d+", key) for key in cited):
        twin, reference = twins[0]
        place = f"its {column} column" if cell else "its row"
        yield Diagnostic(
            "warning",
            texts[0].span(),
            f"{applied.key} was applied to {twin.book} as {twin.key}, but {place} has no {prefix}-number",
            found=texts[0].plain,
            expected=twin.key,
            related=(Related(reference.citation.span, f"{applied.key} is recorded as applied here"),),
        )
