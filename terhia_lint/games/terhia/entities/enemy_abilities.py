"""An enemy's or a relic's named ability: `*Name* (1/fight): Burst 1, 6, half on miss`."""

from typing import Any

from terhia_lint.games.terhia.entities.abilities import area_in
from terhia_lint.games.terhia.entities.effects import read_effects
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting, Vocabulary
from terhia_lint.model.entities.parts import Part

_ACTIONS = r"(?:^|\(|· |\bas an? |: an? )(Action|Quick|Reaction|Interrupt|rider)\b"
_LIMIT = r"(\d/(?:fight|turn)|once per \w+)"
_HEADING = (
    r"^(?:(?:\([^)]*\)|Control|Damage|Action|Quick|Reaction|Interrupt(?: ability)?|rider|Ground|"
    r"once per \w+|as an? (?:Action|Quick|Reaction))(?:$| ?[·:,—] ?))*"
)


def ability_fields(
    words: Part, vocabulary: Vocabulary, *, heals: bool = False, flat: bool = True
) -> dict[str, Any]:
    """`words` are those after its name."""
    defense = words.group(r"\bvs (?:each )?(Guard|Ward)").prose
    effect = words.after(_HEADING) or words
    if amount := words.group(r"^\((\d+)\)$") if heals else None:
        effect = amount
    return {
        "action": words.group(_ACTIONS).plain.lower() or None,
        "limit": words.group(_LIMIT).prose,
        "range": words.before(r"\bwhen\b").integer(r"(?:range|Burst \d+ .*?within) #"),
        "area": area_in(words) or area_in(words.group(r"(?:^|· )(Ground)\b")),
        "defense": defense,
        "effects": read_effects(
            effect,
            Setting(vocabulary, rolled=bool(defense or words.search("on miss")), heals=heals, flat=flat),
        ),
    }


def named_abilities(parts: list[Part], vocabulary: Vocabulary, known: dict[str, Any]) -> list[dict[str, Any]]:
    """A clause that opens with no name in italics is kept under none.

    `known` holds the abilities of earlier blocks, since a later one gives only the name, or a new figure.
    """
    abilities = []
    for part in parts:
        head = next((name for name in part.marked("italic") if name.start == part.start), None)
        words = part.cut(head.end - part.start) if head else part
        earlier = known.get(head.plain) if head else None
        heals = any(effect["kind"] == "heal" for effect in earlier["effects"]) if earlier else False
        fields = earlier if earlier and not words else ability_fields(words or part, vocabulary, heals=heals)
        if head:
            known[head.plain] = fields
        abilities.append({"name": head.plain if head else None, "text": part.plain, **fields})
    return abilities
