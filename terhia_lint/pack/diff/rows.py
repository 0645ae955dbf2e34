"""The register rows that are new or changed since an earlier edition."""

from typing import Literal, NamedTuple

from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.diff.fields import Ids, differences
from terhia_lint.pack.records import Record
from terhia_lint.pack.registers import register_records
from terhia_lint.rulebook import Rulebook


class RowChange(NamedTuple):
    change: Literal["added", "changed"]
    edits: list[str]


def changed_rows(rulebook: Rulebook) -> dict[tuple[str, int], RowChange]:
    """By book and line. A row whose citations only followed their sections has not changed."""
    if rulebook.earlier is None:
        return {}
    earlier = _rows(rulebook.earlier)
    found = {}
    for key, row in _rows(rulebook).items():
        place = row["source"]["book"], row["source"]["line"]
        if key not in earlier:
            found[place] = RowChange("added", [])
        elif changes := differences(earlier[key], row, Ids({}, {})):
            edits = [f"{one.label} {'; '.join(edit.wording for edit in one.edits)}" for one in changes]
            found[place] = RowChange("changed", edits)
    return found


def _rows(rulebook: Rulebook) -> dict[str, Record]:
    return {record["id"]: record for record in register_records(rulebook, Addresses(rulebook)).values()}
