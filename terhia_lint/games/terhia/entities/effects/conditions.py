"""What a stated effect depends on, whom it falls on, and how long it lasts."""

import re
from typing import Any

from terhia_lint.games.terhia.entities.effects.clauses import CUE, Clause, phrases
from terhia_lint.games.terhia.entities.effects.durations import (
    DURATION,
    duration_in,
    is_duration,
    may_have_duration,
)
from terhia_lint.games.terhia.entities.effects.stretches import Statement
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting
from terhia_lint.model.entities.parts import Part

# Words before an effect that say no more than that it falls on whatever the ability is aimed at.
_PLAIN = (
    rf"^(?:(?:{DURATION}|(?:Burst|Cone|Line|within|range|reach) \d+|vs (?:Guard|Ward)|\b(?:then|and|or|also|"
    r"you|it|they|each|every|the|an?|target|attacker|creatures?|enemy|enemies|ally|allies|hits?|inside|in it|"
    r"on the map|is|are|takes?|gains?|regains?|restored to|knocks?|appl(?:y|ies)|may|lands|at|returns|"
    r"pushe[sd]|deals?|heals?|becomes?|knocked|extra|one|Damage|DoT|immediately|with|miss)\b)[ ,(]*)*\+?$"
)
_BY_HITS = re.compile(r"\b(?:its|their|your)(?: \w+)? hits\b")
_OF_THE_TARGET = re.compile(r"^an? (?:\w+ ){0,4}target\b|^if it is\b|^against an?\b|\binstead$|\bfails by\b")


def bracket_around(part: Part, within: Part) -> Part | None:
    before = Part(part.text, within.start, part.start)
    opened = before.search(r"\((?=[^()]*$)")
    return Part(part.text, within.start + opened.end(), within.end).before(r"\)") if opened else None


def phrase_of(part: Part, within: Part) -> Part:
    holding = [phrase for phrase in phrases(within) if phrase.start < part.end and part.start < phrase.end]
    return Part(part.text, holding[0].start, holding[-1].end) if holding else part


def lead_of(own: Part, previous: Part | None, within: Part) -> Part | None:
    """The words that lead up to a statement, unless they are plain. A list shares its first one's."""
    phrase = phrase_of(own, within)
    start = max(phrase.start, previous.end if previous else 0)
    earlier = Part(own.text, phrase_of(previous, within).end if previous else within.start, start)
    lead = Part(own.text, start, max(start, own.start))
    # A subject may be a list: `enemies on sand, mud, or ice are`.
    goes_on = not lead.cut(0).search(_PLAIN) and not earlier.search(", and $")
    if earlier.start < earlier.end and (goes_on or earlier.before(r" \(").search(CUE)):
        lead = Part(own.text, earlier.start, own.start)
    lead = lead.cut(0)
    if previous and Part(own.text, previous.end, own.start).search(rf"^ {DURATION}, then $"):
        return Part(own.text, previous.start, own.start).cut(0)
    return None if lead.search(_PLAIN) else lead.after("^(?:and|or|then) ") or lead


def tail_of(own: Part, following: Part | None, within: Part) -> Part | None:
    """`at the start of its turn`, after the statement and outside brackets."""
    end = phrase_of(following, within).start if following else within.end
    tail = Part(own.text, own.end, max(own.end, end)).before(r" \(|\)|~|,(?! or that)| and | or $").cut(0)
    tail = tail.after(rf"^{DURATION}") if tail.search(rf"^{DURATION}") else tail
    return tail if tail.search(CUE) else None


def option_of(own: Part, clause: Clause, within: Part, stated: list[Part]) -> str | None:
    """Of `legs (Slowed), or eyes (Blinded)`, the word before the bracket; of `push 2 or pull 2`, both."""
    bracket = bracket_around(own, within)
    if bracket and within.search(r"\)(?:,? or|, \w+ \()| or \w+ \(") and not bracket.search(CUE):
        return Part(own.text, within.start, bracket.start).group(r"(\w+) \($").prose
    if bracket:
        return None
    phrase = phrase_of(own, within)
    if len(stated) < 2:
        # What it is offered in place of may be words that state no effect.
        is_second = own.start == phrase.start and own.text.folded.endswith(", or ", within.start, own.start)
        return phrase.plain.rstrip(".") if is_second else None
    others = [phrase_of(other, within) for other in stated if not bracket_around(other, within)]
    gaps = (Part(own.text, min(one.end, phrase.end), max(one.start, phrase.start)) for one in others)
    beside_or = any(gap.search("^,? or $") for gap in gaps)
    offered = within.split(", and ")[-1]
    if not ((clause.chooses and offered.start <= own.start) or beside_or) or own.search("Strike"):
        return None
    alternatives = within.split(",? or |, and |, ")
    holding = next((one for one in alternatives if one.start <= own.start < one.end), phrase)
    return holding.before(r" \(").plain.rstrip(".")


def clause_duration(clause: Clause) -> dict[str, Any] | None:
    """One that opens or closes the clause, or ends a label, covers all of it."""
    if not may_have_duration(clause.whole):
        return None
    closing = [phrase for phrase in phrases(clause.body)[-1:] if is_duration(phrase)]
    opening = [part.group(rf"^({DURATION})") for part in (*clause.labels, clause.body)]
    labels = [label for label in clause.labels if label.search(rf"{DURATION}$")]
    return next(filter(None, map(duration_in, [*closing, *opening, *labels])), None)


def is_added_to_hits(effect: dict[str, Any]) -> bool:
    """`for 2 rounds its hits apply Dazed`: the rounds are the ability's, and not the hex's."""
    return effect["kind"] == "hex" and bool(_BY_HITS.search(effect["condition"] or ""))


def follows_the_roll(effect: dict[str, Any]) -> bool:
    """A condition that only says what the target must be leaves the attack roll to be made."""
    return not effect["condition"] or bool(_OF_THE_TARGET.search(effect["condition"]))


def own_duration(statement: Statement, within: Part, setting: Setting) -> dict[str, Any] | None:
    """`Dazed 1 round`, or `Dazed and Slowed 1 round`."""
    after = Part(within.text, statement.part.end, within.end)
    others = (
        rf"(?:,? and (?:{setting.words.condition_pattern}|no \w+))*" if lingers(statement, setting) else ""
    )
    found = duration_in(after.group(rf"^(?: of you|\))?{others} ({DURATION})"))
    # `Guarded while you stand still this round`
    found = found or duration_in(after.group(rf"^ while [^,;.()]+ ({DURATION})"))
    event = after.group(r"^(?: at the (?:start|end) of [\w ]{1,24}?)? (until [^,;.()]+)")
    return found or ({"kind": "until", "rounds": None, "text": event.plain} if event else None)


def lingers(statement: Statement, setting: Setting) -> bool:
    """Does it take a duration stated for more than itself? Stacks and falls end by their own rules."""
    fields = statement.fields
    if fields["kind"] == "hex":
        return fields["hex"].name not in (*setting.words.stacking, "Prone")
    return fields["kind"] in ("boon", "summon") or bool(fields.get("extra"))
