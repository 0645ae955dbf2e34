"""The shapes that a pack's parts have in Python. `schemas/rules-pack.schema.json` gives their fields."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

SCHEMA_VERSION = 1
SCHEMA_REVISION = 2  # counts additions; a pack without one is of the first
PACK_FILE = "rules-pack.json"
Record = dict[str, Any]
# The lists whose records have ids, beside those under `entities`.
ADDRESSED = ("books", "sections", "tables", "register_rows", "facts")


def all_records(pack: Mapping[str, Any]) -> Iterator[Record]:
    """Every record that has an id."""
    for records in [*(pack[key] for key in ADDRESSED), *pack["entities"].values()]:
        yield from records


def json_number(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else round(float(value), 6)


def dice_text(dice: Mapping[str, int]) -> str:
    return f"{dice['count']}d{dice['sides']}" + (f"{dice['modifier']:+}" if dice["modifier"] else "")
