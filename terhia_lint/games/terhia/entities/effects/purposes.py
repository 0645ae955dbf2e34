"""What an amount is for: damage, healing, or neither. The words round it decide."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from terhia_lint.games.terhia.entities.effects.amounts import AMOUNT, term, terms
from terhia_lint.games.terhia.entities.effects.stretches import OPENS, Statement, around
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting
from terhia_lint.model.entities.parts import Part

_FIGURE = rf"(?<![\w×.§])([+-])?({AMOUNT}|(?<![\d-])\d{{1,3}}\b(?![×.]\d| ?×|-\d|/))"
# After dice that count something other than damage: `RD Strain`, `RD rounds`, `+RD to the roll`.
_SOMETHING_ELSE = (
    r"^(?: ?\+| [A-Z]| (?:squares?|rounds?|temporary|less|fewer|per heal)\b|"
    r" to hit\b| (?:to|on) (?:\w+ ){0,3}(?:rolls?|checks?|Guard|Ward|Initiative|Speed)\b)"
)
_ADDS = r"(?:adds?|extra|additional)"
_UNREAD_SUM = r"^ ?[×÷/-] ?(?:\d|Key)"  # after dice, a sum that terms cannot hold
_REGAINS = r"\b(?:regains?|restores?|heals?|Vigor =) $"
_PASSES_ON = r"\b(?:move|transfer)s? (?:up to )?$"  # Vigor, from one creature to another


class _Amount(NamedTuple):
    before: Part
    after: Part
    sign: str | None
    unit: str  # the word after it, if that is a damage kind, `Vigor`, `Cohesion` or `damage`
    rolled: bool
    terms: list[dict[str, Any]]
    kinds: list[str]

    @property
    def opens(self) -> bool:
        return bool(self.before.search(rf"{OPENS}$") or (not self.rolled and self.before.search(r"\d ?× ?$")))


def damage(found: list[dict[str, Any]], **fields: object) -> dict[str, Any]:
    plain = {"kinds": [], "times": 1, "extra": False, "pool": "vigor", "share": None}
    return {"kind": "damage", "terms": found, **plain, **fields}


def _heal(found: list[dict[str, Any]], **fields: object) -> dict[str, Any]:
    return {"kind": "heal", "terms": found, "pool": "vigor", "share": None, **fields}


def amounts(part: Part, setting: Setting) -> Iterator[Statement]:
    kind, known = setting.words.kind_pattern, setting.words.kinds
    units = rf"( {kind}\b| Vigor| Cohesion| damage| of (?:the|your) chosen element)?"
    for match in part.matches(_FIGURE + units):
        before, own, after = around(part, *match.span())
        sign, unit, rolled = match[1], (match[3] or "").strip(), not match[2].isdecimal()
        if not (rolled or sign or unit or setting.flat or before.search(_REGAINS)):
            continue  # a distance or a count
        if not rolled and before.search(r"\([^)]*$"):
            continue  # the figures of some other thing
        if (rolled and after.search(_UNREAD_SUM)) or before.search(r"\b(?:not|never|cannot|can't) \w+ $"):
            continue
        words = [unit, after.group(rf"^(?:(?: \(\w+\))? or| extra| more)? ({kind})\b").plain]
        words.append(after.group(rf"^, ({kind})(?=[,.;]|$)").plain)
        kinds = [known[word.lower()] for word in words if word.lower() in known]
        kinds = list(setting.elements) if unit.endswith("element") else kinds
        found = terms(part.cut(*match.span(2)), setting.owner)
        if fields := _purpose(_Amount(before, after, sign, unit, rolled, found, kinds), setting):
            yield Statement(own, fields)


def _purpose(amount: _Amount, setting: Setting) -> dict[str, Any] | None:
    before, after, sign, unit, rolled, found, kinds = amount
    if before.search(_REGAINS) or (sign == "+" and unit == "Cohesion"):
        restored = unit in ("", "Vigor", "Cohesion") and not after.search(r"^ [A-Z]")
        return _heal(found, pool=unit.lower() or "vigor") if restored else None
    if (unit == "Cohesion" and before.search("loses $")) or (sign == "-" and before.search("Cohesion $")):
        return damage(found, pool="cohesion")
    if sign == "+" or before.search(rf"\b{_ADDS} $") or after.search(r"^ (?:extra|more)\b"):
        return damage(found, kinds=kinds, extra=True) if _adds_damage(amount) else None
    if sign or unit == "Cohesion":
        return None
    if unit == "Vigor":
        heals = (
            (amount.opens or before.search(_PASSES_ON))
            and (rolled or setting.flat)
            and not after.search(r"^ (?:per|each)")
        )
        return _heal(found) if heals else None
    if not (amount.opens or before.search(r"\b(?:takes?|deals?|costs|for|plus|at|weapons?) $")):
        return None
    alone = setting.flat and amount.opens and after.search(r"^(?: each)?(?:$|[,.;)])")
    if not (kinds or alone or (rolled and not after.search(_SOMETHING_ELSE))):
        return None
    if setting.heals and not kinds:
        return _heal(found)
    return damage(found, kinds=kinds or list(setting.kinds), times=before.integer("# ?× ?$") or 1)


def _adds_damage(amount: _Amount) -> bool:
    before, after, _, unit, rolled, *_ = amount
    adds = amount.opens or before.search(
        r"\b(?:deals?|takes?|adds?|extra|additional|for|with|[Dd]amage) $|ally $"
    )
    is_damage = (rolled and unit != "Vigor") or unit == "damage" or before.search("[Dd]amage $")
    is_damage = is_damage or after.search(r"^ to (?:\w+ ){0,2}damage\b")
    return bool(adds and is_damage and not after.search(_SOMETHING_ELSE) and not before.search("Healing"))


def shares(part: Part, setting: Setting) -> Iterator[Statement]:
    for match in part.matches(rf"(?<=takes )your Key modifier in ({setting.words.kind_pattern})"):
        yield Statement(
            part.cut(*match.span()), damage([term("key")], kinds=[setting.words.kinds[match[1].lower()]])
        )
    for match in part.matches(r"\b(?:(full)|half (?:its|their|your) maximum) Vigor"):
        if not part.cut(0, match.start()).search(r"\b(?:if|is at|creature at)$"):
            yield Statement(part.cut(*match.span()), _heal([], share=1 if match[1] else 0.5))
    for match in part.matches(r"\bhalf (?:damage )?on (?:a )?miss|^half(?: damage)?(?=\.?$)"):
        yield Statement(part.cut(*match.span()), {"kind": "miss", "share": 0.5})
