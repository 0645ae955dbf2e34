"""How long an effect lasts."""

from typing import Any

from terhia_lint.model.entities.parts import Part

_KINDS = {
    "rounds": r"(?<!over )(?<!per )(?:for )?(?:(?<!\d-)\b\d{1,3}|\b(?:one|two|three|four|five|six|ten)|"
    r"(?<=for )a) rounds?\b"
    r"(?: at most)?",
    "scene": r"(?:for|[Ll]asts) the scene",
    "encounter": r"(?:for|until the end of) the (?:encounter|fight)",
    "next_turn": r"(?:until|before) (?:the (?:start|end) of )?(?:your|its|their) next turn",
    "round": r"this round|[Uu]ntil the end of the round",
    "turn": r"this turn",
    "sustained": r"while sustained",
}
_NOUNS = ("round", "turn", "scene", "encounter", "fight", "sustained")  # every kind has one
DURATION = "(?:" + "|".join(_KINDS.values()) + ")"
# `a creature that moved this round` says when, and not for how long.
_PAST = r"\b(?:that|who|if|after|you have)\b.*\bthis (?:round|turn)|\bkills this|\battacked\b.*\bthis "


def duration_in(part: Part) -> dict[str, Any] | None:
    """The first that `part` states."""
    if not (may_have_duration(part) and (found := part.group(f"({DURATION})"))):
        return None
    kind = next((kind for kind, pattern in _KINDS.items() if found.search(pattern)), None)
    if kind is None or (kind in ("round", "turn") and part.search(_PAST)):
        return None
    rounds = (found.count() or 1) if kind == "rounds" else None
    return {"kind": kind, "rounds": rounds, "text": found.plain}


def is_duration(part: Part) -> bool:
    return may_have_duration(part) and bool(part.search(rf"^{DURATION}\.?$"))


def may_have_duration(part: Part) -> bool:
    return part.has(_NOUNS)
