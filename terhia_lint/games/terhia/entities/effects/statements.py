"""The stretches of a clause that state an effect. A word that only mentions one is passed over."""

from collections.abc import Iterator
from string import digits
from typing import Any

from terhia_lint.games.terhia.entities.effects.amounts import AMOUNT, term, terms
from terhia_lint.games.terhia.entities.effects.purposes import amounts, damage, shares
from terhia_lint.games.terhia.entities.effects.stretches import OPENS, Statement, around
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting
from terhia_lint.model.entities.parts import Part
from terhia_lint.model.entities.records import Link, Printed

SUMMON_LINE = r"\bVigor (?:\d+ ?× ?(?:your )?level|\d+(?=, (?:Guard|Speed)))"
_GLUE = r"^(?:,|,? (?:and|or)|,? or knocked) $"
_APPLIES = (
    rf"(?:{OPENS}|\b(?:is|are|(?<=is )knocked|(?<=are )knocked|(?:it|they|target) becomes?|falls?|"
    rf"lands|knocks?|appl(?:y|ies)|inflicts|gains?|stays?|remain|"
    r"(?:makes|leaves) (?:the target|it|them)) )$"
)
_MENTIONS = (
    r"\b(?:[Rr]emoves?|immune to|ignores?|ignoring|never|not|no|cannot|can't|would|loses|against|if|"
    r"[Ww]hile)\b"
    r"(?:(?![,:] | and |\b(?:or|is|are)\b(?! already)).)*$|\b(?:that|who|if(?: \w+){1,2}|while \w+|"
    r"[Ww]hen \w+) (?:is|are) $"
    r"|\b(?:[Rr]emoves?|immune to) (?:(?!\b(?:is|are|(?:re)?gains?|takes?)\b)[^;:])*$|\bno creature\b|"
    r"\bignor(?:es?|ing) [A-Z]\w+ and $|"
    r"(?<!it )(?<!target )\bbecomes $|\bwhether\b"
)
_ENDS_A_CONDITION = (
    r"^(?:$|[,.;:)]| \(| —| \d| RD| (?:and|or|for|until|while|instead|of|to|on|by|this|with|from|in|"
    r"at|as|after|stacks?)\b)"
)
_MORE_STACKS = r"\bgains? ((?:(?:one|two|\d) (?:extra |more )?|as many |the same number of )stacks?)\b(?! of)"
_STRIKE = (
    r"\b(?:(?:[Aa]n?|one|two|three|four) )?(?:free |extra )?Strikes?\b(?!-|'(?!s damage)| Action|"
    r" or Core\b(?! against|,))"
    r"(?:(?: ?\+ ?| with \+)((?:\d )?RD))?"
)
_STRIKES = rf"(?:{OPENS}|\b(?:takes|immediately|triggers|Move and) )$"
_LISTED = r"\b(?:your|for a|its) (?!Speed)(?:\w+ )?\w+(?:,| or| and) $"  # `your Punishes and Strikes`
_MOVE = (
    r"\b(push|pull|move|shift|leap|slide)(e?s|e?d)?"
    r"( it| the target| them| an? (?:[A-Za-z]+ ){0,3}(?:creature|ally|enemy))? (?:up to )?"
    r"(?:(\d{1,2})\b(?! RD| or more)|(?:your|its) Speed)(?: squares?| paces?)?"
)


def statements(part: Part, setting: Setting) -> list[Statement]:
    """In order. Where two overlap, the reader that is listed first is right."""
    found: list[Statement] = []
    # Most clauses state one kind of effect or none, so a reader is asked only where one of its words is.
    readers = (
        (_summons, ("Vigor ",)),
        (_conditions, (*setting.words.conditions, "Grabs")),
        (_stacks, ("stack", *setting.words.stacking)),
        (_strikes, ("Strike",)),
        (amounts, ("RD", "weapon", *digits)),
        (shares, ("Key modifier", "half", "full")),
        (_moves, ("Speed", *digits)),
        (_riders, ("rider",)),
    )
    for read, words in readers:
        for new in read(part, setting) if part.has(words) else ():
            if not any(new.part.start < old.part.end and old.part.start < new.part.end for old in found):
                found.append(new)
    return sorted(found, key=lambda statement: statement.part.start)


def summon_line(part: Part) -> tuple[str | None, Part] | None:
    """A summon's name, where it has one in bold, and its figures."""
    if not (match := part.search(SUMMON_LINE)):
        return None
    before, _, _ = around(part, *match.span())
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
        before, own, after = around(part, *match.span())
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
            if size and not stacks:
                continue  # rolled stacks have no field
            yield Statement(own, _hex(match[1], stacks))
        else:
            found = terms(size, setting.owner) if size else []
            yield Statement(own, {"kind": "boon", "boon": Link("boons", match[1]), "terms": found})
    for match in part.matches(r"\bGrabs\b") if "Grabbed" in words.conditions else ():
        yield Statement(part.cut(*match.span()), _hex("Grabbed", None))


def _hex(name: str, stacks: Printed | None) -> dict[str, Any]:
    return {"kind": "hex", "hex": Link("hexes", name), "stacks": stacks}


def _stacks(part: Part, setting: Setting) -> Iterator[Statement]:
    """`2 stacks of Burning`, `its Burning rises to 2`, and `gains one stack` of the hex last spoken of."""
    named, stacking = setting.words.condition_pattern, setting.words.stacking
    for match in part.matches(rf"{OPENS}(\d) stacks? of ({named})"):
        yield Statement(
            part.cut(match.start(1), match.end()), _hex(match[2], part.cut(*match.span(1)).integer())
        )
    for match in part.matches(rf"\b(?:its|their) ({named}) (?:becomes|rises to|is set to) (\d)\b"):
        if match[1] in stacking:
            yield Statement(part.cut(*match.span()), _hex(match[1], part.cut(*match.span(2)).integer()))
    for match in part.matches(_MORE_STACKS):
        before, own, _ = around(part, *match.span(1))
        spoken_of = [each[0] for each in Part(part.text, 0, own.start).matches(named) if each[0] in stacking]
        if spoken_of and not before.search(r"\b(?:not|never|cannot|can't|no) \w+ $"):
            count = own.count()
            yield Statement(own, _hex(spoken_of[-1], count) | ({} if count else {"condition": own.plain}))


def _is_a_name(part: Part) -> bool:
    """Italics name another ability."""
    return any(mark.start <= part.start < mark.end for mark in part.text.marked("italic"))


def _strikes(part: Part, setting: Setting) -> Iterator[Statement]:
    for match in part.matches(_STRIKE):
        before, own, after = around(part, *match.span())
        if before.search(_STRIKES) and not before.search(_LISTED):
            more = terms(part.cut(*match.span(1))) if match[1] else []
            again = 2 if after.search("^ twice") else after.group(r"^ (\w+) times").count()
            times = own.before("Strike").count() or again or 1
            yield Statement(own, damage([term("strike"), *more], times=times))


def _moves(part: Part, setting: Setting) -> Iterator[Statement]:
    for match in part.matches(f"(?i:{_MOVE})"):
        before, own, _ = around(part, *match.span())
        how = match[1].lower() if match[1].lower() in ("push", "pull") else "move"
        if before.search(r"\b(?:that|who|if \w+|not|never|cannot be|would be) $"):
            continue
        if how != "move" or before.search(rf"{OPENS}$|\b(?:may|is|are|upkeep|it|target) $"):
            squares = part.cut(*match.span(4)).integer() if match[4] else None
            fields = {"kind": "move", "how": how, "squares": squares}
            own_move = how == "move" and not match[2] and not match[3] and before.search(rf"{OPENS}$")
            yield Statement(own, fields | ({"recipient": "user"} if own_move else {}))


def _riders(part: Part, setting: Setting) -> Iterator[Statement]:
    pattern = r"(?:the element's|its (\w+)) rider\b|^riders\b"
    for match in part.matches(pattern) if setting.riders else ():
        yield Statement(part.cut(*match.span()), {"kind": "riders", "rank": match[1]})
