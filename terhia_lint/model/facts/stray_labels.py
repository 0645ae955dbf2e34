"""In a table whose labels give each cell its scope, a label that names no member."""

from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.words import nearest
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.scope.dimensions import Dimensions
from terhia_lint.model.scope.scopes import Scopes
from terhia_lint.model.tables.records import FoundTable, NamedRow, TableFault

_FEWEST_OTHERS = 2
_ALIKE = 0.75


def stray_label(
    quantity: Quantity, found: FoundTable, row: NamedRow, cell: Text, scopes: Scopes, dimensions: Dimensions
) -> TableFault | None:
    """A row may well be about something new, so its label must look like a member's name."""
    header = column_header(cell)
    for dimension in quantity.by if found.spec.rows and header else ():
        if scopes.names_a_member(header, dimension) or scopes.names_a_member(row.label, dimension):
            continue
        others = [column_header(each.text) for each in row.deciding if each.text is not cell]
        if (
            header
            and len(others) >= _FEWEST_OTHERS
            and all(scopes.names_a_member(o, dimension) for o in others)
        ):
            return TableFault(Excerpt(header, 0, len(header.plain)), f'"{header.plain}" names no {dimension}')
        if meant := nearest(row.member, dimensions.members[dimension], _ALIKE):
            cause = f'This row is called "{row.member}", where the {dimension} is "{meant}"'
            return TableFault(Excerpt(row.label, 0, len(row.label.plain)), cause, meant)
    return None
