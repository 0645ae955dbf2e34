"""Sums of coin."""

from typing import Any

from terhia_lint.model.entities.parts import Part

_COIN = r"(seal|gilt|eighth)s?\b"
_SUMS = rf"(\d[\d,/ -]{{0,60}}) {_COIN}"


def sums(part: Part) -> list[dict[str, Any]]:
    """The first sums that `part` states: `3 / 9 seals` is two, and `2–7 seals` is one with two ends."""
    coin = part.group(_SUMS, 2).plain
    ranges = [amount.range() for amount in part.group(_SUMS).split("/")]
    return [{**found, "coin": coin} for found in ranges if found]
