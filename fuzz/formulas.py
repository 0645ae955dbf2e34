"""Fuzz the reader of a configuration's formulas and phrases, and work each out on a small book."""

from harness import check, fuzz

from terhia_lint.profile import GENERIC, load_profile

BOOK = """\
# Boats

| Boat | Seats | Oars |
|---|---|---|
| Skiff | 2–3 | 1d6 |
| Barge | 0 | 4 |

A Barge earns 12 coins. A Skiff earns 2.5 coins, and all earn 3 / 4 coins.
"""
TOKENS = [
    *"()(),+-*/×019.'= ",
    *["seats", "oars", "takings", "boat", "'Skiff'", "previous", "last", "none", "header", "99999999999999"],
    *["min(", "max(", "first(", "floor(", "ceil(", "low(", "high(", "sides(", "sum(", "mean(", "count("],
    *["index(", "chance(", "listed(", "citing(", "entries()", "seats(boat=", ", boat)", "'rows'", "1e9"],
    *[" if ", " else ", " == ", " < ", " in ", " and ", " * ", " + ", " / "],
    *["\n", "#", " @ ", "<boat>", "..", "?", "|", "^", "!", "[", "]", "$n", "_", "earns"],
]


def target(text: str) -> None:
    formula, _, phrase = text.partition("\n")
    takings = {"by": ["boat"], "formula": formula or "seats", "phrases": [phrase or "earns # coins"]}
    tables = {"boats": {"members": "boat", "columns": {"Seats": "seats", "Oars": "oars"}}}
    check(BOOK, load_profile(GENERIC, {"tables": tables, "quantities": {"takings": takings}}))


fuzz(TOKENS, target)
