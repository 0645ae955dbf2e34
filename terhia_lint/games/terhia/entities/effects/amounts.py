"""Dice as terms: `2 RD + Key`, `weapon + RD + Key`, `1d6+3`."""

from typing import Any

from terhia_lint.language.dice import DICE
from terhia_lint.model.entities.parts import Part
from terhia_lint.model.entities.records import Link

_RANK_DICE = r"(?:\d{1,2} )?RD\b"
_ROLLED = rf"(?:{_RANK_DICE}|{DICE}\b|(?:the )?weapon(?: die\b|(?= ?\+)))"
# A capitalised word after a plus is the class's resource, as in `d6 + Key + Heat`.
_ADDED = rf"(?:{_ROLLED}|both Keys|Key(?: modifier)?\b|\d{{1,3}}\b|[A-Z][a-z]+\b)"
AMOUNT = rf"{_ROLLED}(?: ?\+ ?{_ADDED})*"


def term(of: str, count: object = 1, **more: object) -> dict[str, Any]:
    return {"of": of, "count": count, **more}


def terms(part: Part, owner: str = "") -> list[dict[str, Any]]:
    return [one for piece in part.split(r"\+") for one in _term(piece, owner)]


def _term(piece: Part, owner: str) -> list[dict[str, Any]]:
    if piece.search(r"\bRD\b"):
        return [term("rank_die", piece.integer() or 1)]
    if dice := piece.dice():
        count, sides, modifier = (dice.value[key] for key in ("count", "sides", "modifier"))
        return [term("die", count, sides=sides), *([term("flat", modifier)] if modifier else [])]
    if piece.search("weapon"):
        return [term("weapon_die")]
    if piece.search("Key"):
        return [term("key"), term("partner_key")] if piece.search("both") else [term("key")]
    if piece.search(r"\bStrikes?\b"):
        return [term("strike")]
    if flat := piece.integer():
        return [term("flat", flat)]
    return [term("resource", resource=Link("signature_resources", piece.plain, owner))]
