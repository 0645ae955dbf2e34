"""Standing changes to a character's numbers: `+2 Vigor per level`, `Speed +1`, `+1 Guard or +1 Ward`."""

from typing import Any

from terhia_lint.model.entities.parts import Part
from terhia_lint.model.entities.records import Link

# What the books call a number → the formula that gives it.
_STATS = {
    r"(?:[Mm]aximum )?Vigor": "Vigor",
    r"Guard": "Guard",
    r"Ward": "Ward",
    r"Speed": "Speed",
    r"(?:Strain )?Capacity": "Strain",
    r"Initiative": "Initiative",
    r"(?:on )?[Aa]ttack(?: rolls)?": "Attack",
}
_STAT = "(?:" + "|".join(_STATS) + ")"
_SCOPE = r"(?: (with your [\w ]+))?"


def modifiers(part: Part) -> list[dict[str, Any]]:
    """Only a clause that says nothing else: one with a condition stays in the text."""
    return [one for clause in part.before(r"\.$").split(";|, (?!retro|chosen)") for one in _clause(clause)]


def _modifier(stat: str, amount: object, **more: object) -> dict[str, Any]:
    plain = {"how": "add", "choice": False, "only": None}
    return {"formula": Link("formulas", stat), "amount": amount, **plain, **more}


def _clause(clause: Part) -> list[dict[str, Any]]:
    for stat, pattern in (("Crit Chance", r"#-\d+"), ("Crit Rate", "×#")):
        if amount := clause.integer(rf"^{stat} {pattern}{_SCOPE}$"):
            return [_modifier(stat, amount, how="set", only=clause.group(r"(with your .+)").prose)]
    choices = clause.before(r", | \(").split(" or ")
    found, amount = [], None
    for choice in choices:
        signed = rf"^(?:{_STAT} (?=[+-])#|(?=[+-])# (?:to )?{_STAT}(?: per level)?)$"
        if not choice.search(signed) and not (amount and choice.search(f"^{_STAT}$")):
            return []
        if not (amount := choice.integer() if choice.search("#") else amount):
            return []
        stat = next(name for words, name in _STATS.items() if choice.search(words))
        how = "add_per_level" if choice.search("per level") else "add"
        found.append(_modifier(stat, amount, how=how, choice=len(choices) > 1))
    return found
