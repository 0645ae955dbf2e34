"""The stretches of a clause that state an effect. A word that only mentions one is passed over."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from terhia_lint.games.terhia.entities.effects.amounts import AMOUNT, term, terms
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting
from terhia_lint.model.entities.parts import Part
from terhia_lint.model.entities.records import Link

SUMMON_LINE = r"\bVigor (?:\d+ ?× ?(?:your )?level|\d+(?=, (?:Guard|Speed)))"
_OPENS = r"(?:^|[,(:;] ?|\b(?:and|or|then|also) |— |[a-z] \+ )"
_GLUE = r"^(?:,|,? (?:and|or)|,? or knocked) $"
_APPLIES = (
    rf"(?:{_OPENS}|\b(?:is|are|falls?|lands|knocks?|appl(?:y|ies)|inflicts|gains?|stays?|remain|"
    r"(?:makes|leaves) (?:the target|it|them)) )$"
)
_MENTIONS = (
    r"\b(?:[Rr]emoves?|immune to|ignores?|ignoring|never|not|no|cannot|can't|would|loses|against|if|"
    r"[Ww]hile)\b"
    r"(?:(?![,:] | and |\b(?:or|is|are)\b(?! already)).)*$|\b(?:that|who|if(?: \w+){1,2}|while \w+|"
    r"[Ww]hen \w+) (?:is|are) $"
    r"|\b(?:[Rr]emoves?|immune to) (?:(?!\b(?:is|are|gains?)\b)[^;:])*$|\bno creature\b|\bbecomes $"
)
_ENDS_A_CONDITION = (
    r"^(?:$|[,.;:)]| \(| —| \d| RD| (?:and|or|for|until|while|instead|of|to|on|by|this|with|from|in|"
    r"at|as|after|stacks?)\b)"
)
_STRIKE = (
    r"\b(?:(?:[Aa]n?|one|two|three|four) )?(?:free |extra )?Strikes?\b(?!-|'(?!s damage)| Action|"
    r" or Core\b(?! against|,))"
    r"(?:(?: ?\+ ?| with \+)((?:\d )?RD))?"
)
_STRIKES = rf"(?:{_OPENS}|\b(?:takes|immediately|triggers|Move and) )$"
_LISTED = r"\b(?:your|for a|its) (?!Speed)(?:\w+ )?\w+(?:,| or| and) $"  # `your Punishes and Strikes`
_MOVE = (
    r"\b(push|pull|move|shift|leap|slide)(e?s|e?d)?( it| the target| them)? (?:up to )?"
    r"(?:(\d{1,2})\b(?! RD| or more)|(?:your|its) Speed)(?: squares?| paces?)?"
)


class Statement(NamedTuple):
    part: Part
    fields: dict[str, Any]


def statements(part: Part, setting: Setting) -> list[Statement]:
    """In order. Where two overlap, the reader that is listed first is right."""
    found: list[Statement] = []
    for read in (_summons, _conditions, _strikes, _amounts, _shares, _moves, _riders):
        for new in read(part, setting):
            if not any(new.part.start < old.part.end and old.part.start < new.part.end for old in found):
                found.append(new)
    return sorted(found, key=lambda statement: statement.part.start)


def _around(part: Part, start: int, end: int) -> tuple[Part, Part, Part]:
    first, last = part.start + start, part.start + end
    return Part(part.text, part.start, first), Part(part.text, first, last), Part(part.text, last, part.end)


def damage(found: list[dict[str, Any]], **fields: object) -> dict[str, Any]:
    plain = {"kinds": [], "times": 1, "extra": False, "pool": "vigor", "share": None}
    return {"kind": "damage", "terms": found, **plain, **fields}


def _heal(found: list[dict[str, Any]], **fields: object) -> dict[str, Any]:
    return {"kind": "heal", "terms": found, "pool": "vigor", "share": None, **fields}


def summon_line(part: Part) -> tuple[str | None, Part] | None:
    """A summon's name, where it has one in bold, and its figures."""
    if not (match := part.search(SUMMON_LINE)):
        return None
    before, _, _ = _around(part, *match.span())
    line = Part(part.text, before.end, part.end)
    if before.search(r"\($"):
        return next((bold.plain for bold in reversed(before.marked("bold"))), None), line.before(r"\)")
    return None, line.before(r"[;.](?: |$)")


def _summons(part: Part, setting: Setting) -> Iterator[Statement]:
    if setting.owner and (found := summon_line(part)):
        link = Link("summons", found[0] or setting.name, setting.owner)
        yield Statement(found[1], {"kind": "summon", "summon": link, "option": found[0], "condition": None})


def _conditions(part: Part, setting: Setting) -> Iterator[Statement]:
    words = setting.words
    applied, last = False, None
    for match in part.matches(rf"\b({words.condition_pattern})\b(?: ({AMOUNT}|\d+\b(?! rounds?)))?"):
        before, own, after = _around(part, *match.span())
        gap = part.folded[last : match.start()] if last is not None else ""
        # A list shares its verb: `remove Dazed, Slowed, and Rooted`.
        if last is None or not Part(part.text, before.end - len(gap), before.end).search(_GLUE):
            applied = bool(before.search(_APPLIES) or after.search("^ instead")) and not before.search(
                _MENTIONS
            )
        last = match.end()
        if not applied or not after.search(_ENDS_A_CONDITION) or _is_a_name(own):
            continue
        size = part.cut(*match.span(2)) if match[2] else None
        if words.conditions[match[1]] == "hex":
            stacks = size.integer("^#$") if size else None
            yield Statement(own, {"kind": "hex", "hex": Link("hexes", match[1]), "stacks": stacks})
        else:
            found = terms(size, setting.owner) if size else []
            yield Statement(own, {"kind": "boon", "boon": Link("boons", match[1]), "terms": found})
    for match in part.matches(r"\bGrabs\b") if "Grabbed" in words.conditions else ():
        yield Statement(
            part.cut(*match.span()), {"kind": "hex", "hex": Link("hexes", "Grabbed"), "stacks": None}
        )


def _is_a_name(part: Part) -> bool:
    """Italics name another ability."""
    return any(mark.start <= part.start < mark.end for mark in part.text.marked("italic"))


def _strikes(part: Part, setting: Setting) -> Iterator[Statement]:
    for match in part.matches(_STRIKE):
        before, own, _ = _around(part, *match.span())
        if before.search(_STRIKES) and not before.search(_LISTED):
            more = terms(part.cut(*match.span(1))) if match[1] else []
            yield Statement(own, damage([term("strike"), *more], times=own.before("Strike").count() or 1))


def _amounts(part: Part, setting: Setting) -> Iterator[Statement]:
    kind = setting.words.kind_pattern
    figure = rf"(?<![\w×.§])([+-])?({AMOUNT}|(?<![\d-])\d{{1,3}}\b(?![×.]\d| ?×|-\d|/))"
    for match in part.matches(
        rf"{figure}( {kind}\b| Vigor| Cohesion| damage| of (?:the|your) chosen element)?"
    ):
        before, own, after = _around(part, *match.span())
        sign, unit = match[1], (match[3] or "").strip()
        rolled = not match[2].isdecimal()
        if not rolled and before.search(r"\([^)]*$"):
            continue  # the figures of some other thing
        found = terms(part.cut(*match.span(2)), setting.owner)
        kinds = [setting.words.kinds[unit.lower()]] if unit.lower() in setting.words.kinds else []
        kinds += [
            setting.words.kinds[k.plain.lower()] for k in [after.group(rf"^(?: \(\w+\))? or ({kind})\b")] if k
        ]
        kinds = list(setting.elements) if unit.endswith("element") else kinds
        opens = before.search(rf"{_OPENS}$") or (not rolled and before.search(r"\d ?× ?$"))
        pool = "cohesion" if unit == "Cohesion" else "vigor"
        if before.search(r"\b(?:regains?|restores?|Vigor =) $") or (sign == "+" and unit == "Cohesion"):
            if unit in ("", "Vigor", "Cohesion") and not after.search(r"^ [A-Z]"):
                yield Statement(own, _heal(found, pool=pool))
        elif (unit == "Cohesion" and before.search("loses $")) or (
            sign == "-" and before.search("Cohesion $")
        ):
            yield Statement(own, damage(found, pool="cohesion"))
        elif sign == "+" or before.search(r"\badd $"):
            adds = opens or before.search(r"\b(?:deals?|takes?|adds?|for|with|[Dd]amage) $|ally $")
            if adds and (rolled or unit == "damage" or before.search("[Dd]amage $")) and unit != "Vigor":
                named = kinds or [
                    setting.words.kinds[k.plain.lower()] for k in [after.group(rf"^ ({kind})\b")] if k
                ]
                if not after.search("^ per heal") and not before.search("Healing"):
                    yield Statement(own, damage(found, kinds=named, extra=True))
        elif sign or unit == "Cohesion":
            continue
        elif unit == "Vigor":
            if opens and (rolled or setting.flat) and not after.search(r"^ (?:per|each)"):
                yield Statement(own, _heal(found))
        elif opens or before.search(r"\b(?:takes?|deals?|costs|for|plus|at) $"):
            alone = setting.flat and opens and after.search(r"^(?: each)?(?:$|[,.;)])")
            if (rolled and not after.search(r"^ ?\+")) or kinds or alone:
                if setting.heals and not kinds:
                    yield Statement(own, _heal(found))
                else:
                    times = before.integer("# ?× ?$") or 1
                    yield Statement(own, damage(found, kinds=kinds or list(setting.kinds), times=times))


def _shares(part: Part, setting: Setting) -> Iterator[Statement]:
    for match in part.matches(rf"(?<=takes )your Key modifier in ({setting.words.kind_pattern})"):
        yield Statement(
            part.cut(*match.span()), damage([term("key")], kinds=[setting.words.kinds[match[1].lower()]])
        )
    for match in part.matches(r"\b(?:(full)|half (?:its|their|your) maximum) Vigor"):
        if not part.cut(0, match.start()).search(r"\b(?:if|is at|creature at)$"):
            yield Statement(part.cut(*match.span()), _heal([], share=1 if match[1] else 0.5))
    for match in part.matches(r"\bhalf (?:damage )?on (?:a )?miss"):
        yield Statement(part.cut(*match.span()), {"kind": "miss", "share": 0.5})


def _moves(part: Part, setting: Setting) -> Iterator[Statement]:
    for match in part.matches(f"(?i:{_MOVE})"):
        before, own, _ = _around(part, *match.span())
        how = match[1].lower() if match[1].lower() in ("push", "pull") else "move"
        if before.search(r"\b(?:that|who|if \w+|not|never|cannot be|would be) $"):
            continue
        if how != "move" or before.search(rf"{_OPENS}$|\b(?:may|is|are|upkeep|it|target) $"):
            squares = part.cut(*match.span(4)).integer() if match[4] else None
            fields = {"kind": "move", "how": how, "squares": squares}
            own_move = how == "move" and not match[2] and not match[3] and before.search(rf"{_OPENS}$")
            yield Statement(own, fields | ({"recipient": "user"} if own_move else {}))


def _riders(part: Part, setting: Setting) -> Iterator[Statement]:
    pattern = r"(?:the element's|its (\w+)) rider\b|^riders\b"
    for match in part.matches(pattern) if setting.riders else ():
        yield Statement(part.cut(*match.span()), {"kind": "riders", "rank": match[1]})
