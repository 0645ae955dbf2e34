"""The signs, in a sentence alone, that its number states a rule or does something else."""

import re
from itertools import pairwise
from typing import NamedTuple

from terhia_lint.language import moods
from terhia_lint.language.clauses import Clause
from terhia_lint.language.numbers import ORDINALS, WORD_VALUES
from terhia_lint.language.word_classes import (
    COORDINATORS,
    INDEFINITE,
    IRREGULAR_PAST,
    PREPOSITIONS,
    RELATIVES,
    SUBORDINATORS,
    VERBS,
)


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Each cue, with the words that give it: before the number, just before it, just after it, or anywhere.
_BEFORE = {
    "modal": _words("may might could would probably perhaps"),
    "habit": _words("usually often typically sometimes seldom rarely some most few many expect try aim"),
    "relative": _words("who whoever"),
    "past": IRREGULAR_PAST,
}
_JUST_BEFORE = {
    "estimate": _words("about around some roughly nearly almost ~ ≈"),
    "state": _words("down already below under above over reduced cut holding sitting standing"),
    "known": _words("the its all same full usual"),
}
_JUST_AFTER = {
    "state": _words("left remaining short spent"),
    "comparison": _words("more less fewer higher lower better worse above below extra further harder"),
}
_ANYWHERE = {
    "story": _words("playtest playtests playtesters we my our i said draft"),
    "arithmetic": _words(
        "effectively together both twice double doubled half halved combined "
        "thus hence altogether counting included"
    ),
    "condition": _words("if unless instead"),
}
_NEAR, _BARE = 3, 9  # words
_JOINING = SUBORDINATORS | COORDINATORS | RELATIVES | {"to"}
_LIMITING = _words("with without against under in during using behind after before")
_TERSE = re.compile(r"[·=→/]|[×+] \d| × |(?:, [A-Z][\w ]{2,24} [-+]?\d+(?=[,.]).*){2}")
_LISTING = re.compile(r"[:—].*[:;—]|;.*[:—]|\(.*\(")
# A colon may introduce a whole sentence.
_NEW_SENTENCE = re.compile(
    r": (?=(?:An?|The|It|Its|This|That|You|Your|Each|Every|[A-Z][a-z]+(?: [A-Z]\w+)? (?:an?|the)) )"
)
_HOUSE_RULE = re.compile(
    r"(?i:^(?:an?|some|many|plenty of|most|other|our|my|at (?:an?|our|my|some))? ?"
    r"(?:\w+ )?(?:tables?|groups?)\b)(?<![Tt]he table)"
)
_IN_ALL = re.compile(r"(?: \w+){0,2} (?:in all|in total|altogether|all told)\b")
_LOWERED = re.compile(
    r"\b(?:(?:down|rises|falls|drops|sags|sinks|grows|it|them|bring\w* \w+) to|back at"
    r"|(?:left|leaves?) (?:\w+ ){0,4}(?:with|at|on)) (?:[A-Z]\w+ )*$"
)
_DIFFERENCE = re.compile(
    r"(?: [\w']+){0,4} (?:(?:more|less|worse|\w+er)(?<!rather)(?: \w+){0,3} than"
    r"|(?:above|below|short of) (?:an?|its|the|their)) "
)
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")
_OTHER_NUMBER = "N"
_NOTHING: frozenset[str] = frozenset()


class Shape(NamedTuple):
    """All but the cues are stems."""

    cues: frozenset[str]
    words: frozenset[str]  # each with where it stands
    verb: tuple[str, ...]
    holder: tuple[str, ...]  # what the number is given to
    company: tuple[str, ...]  # a "with ..." before it
    circumstance: tuple[str, ...]  # an opening phrase, a participle, "against ..." and the like


def running_prose(text: str, first: int, last: int, at: int, is_definition: bool) -> tuple[int, int] | None:
    """The bounds of the sentence around `at`, unless it is a definition, a stat line, a list or a working."""
    for colon in _NEW_SENTENCE.finditer(text, first, at):
        first, is_definition = colon.end(), False
    sentence = text[first:last]
    if is_definition or _TERSE.search(sentence) or _LISTING.search(sentence):
        return None
    return (first, last) if sentence.rstrip("\"')").endswith((".", "!")) else None


def is_bare(sentence: str) -> bool:
    """`A skiff has Hull 40`: one short clause with one number, which leaves no room for a special case."""
    words = sentence.lower().rstrip(".").split()
    counts = sum(_is_number(word) or word == "one" for word in words)
    return len(words) <= _BARE and words[0] in ("a", "an", "the") and counts == 1 and "," not in sentence


def shape_of(before: str, after: str, labels: frozenset[str]) -> Shape:
    """`before` and `after` are the sentence on either side of a number; `labels` are stems that name it."""
    clause = Clause(before, after, labels, _NOTHING, _NOTHING)
    words, at = clause.words, clause.at
    cues = {
        cue
        for table, near in (
            (_BEFORE, words[clause.start : at]),
            (_JUST_BEFORE, words[max(clause.start, clause.phrase - 2) : at]),
            (_JUST_AFTER, words[at + 1 : at + 1 + _NEAR]),
            (_ANYWHERE, words),
        )
        for cue, known in table.items()
        if not known.isdisjoint(near)
    }
    if "at most" in before or "the most" in before:
        cues.discard("habit")
    if at and words[at - 1] not in _JUST_BEFORE["known"]:
        cues.discard("known")
    capitals = {word.lower() for word in _CAPITALISED.findall(before)}
    opening = words[clause.start]
    is_limited = clause.stems[clause.start] in PREPOSITIONS or opening.endswith(("ed", "ing"))
    signs = {
        "unreal": bool(moods.unreal(clause)),
        "roll": moods.is_roll(clause),
        "picks out": moods.picks_out(clause, anywhere=False),
        "in the subject": _is_in_the_subject(clause),
        "before its verb": clause.verb is None,
        "no verb": not any(map(clause.is_verb, range(clause.start, clause.end))),
        "order": opening in VERBS,
        "circumstance": is_limited,
        "in circumstance": opening in PREPOSITIONS and "," not in words[clause.start : at],
        "a state of its holder": any(words[index].endswith(("ed", "ing")) for index in clause.holder[:-1]),
        "narrowed holder": len(clause.holder) > 1 and words[clause.holder.start] not in capitals,
        "opening adverb": words[clause.start + 1 : clause.start + 2] == [","],
        "indefinite": opening in INDEFINITE,
        "article": at > 0 and words[at - 1] in ("a", "an"),
        "result": bool(_LOWERED.search(before[-60:])),
        "difference": bool(_DIFFERENCE.match(after)),
        "in all": bool(_IN_ALL.match(after)),
        "house rule": bool(_HOUSE_RULE.search(before)),
        "none": opening in ("no", "nobody", "nothing", "none"),
        "short": len(words) < 7,
    }
    cues.update(cue for cue, holds in signs.items() if holds)
    holder = tuple(clause.stems[index] for index in clause.holder)
    verb = () if clause.verb is None else (clause.stems[clause.verb],)
    return Shape(
        frozenset(cues), _placed(clause), verb, holder, _company(clause), _circumstance(clause, is_limited)
    )


def _placed(clause: Clause) -> frozenset[str]:
    words, at = [_OTHER_NUMBER if _is_number(word) else word for word in clause.words], clause.at
    found = {f"{word} …" for word in words[:at]} | {f"… {word}" for word in words[at + 1 :]}
    found.update(words)
    found.update(f"{word} #" for word in words[max(0, clause.phrase - 1) : at][:1] + words[at - 1 : at])
    found.update(f"# {word}" for word in words[at + 1 : at + 4])
    found.add(f"^ {words[0]}")
    found.update(map(" ".join, pairwise(words)))
    return frozenset(found)


def _is_number(word: str) -> bool:
    return word in WORD_VALUES or word in ORDINALS[1:] or any(map(str.isdigit, word))


def _is_in_the_subject(clause: Clause) -> bool:
    """`A skiff moored 5 squares away is safe`: the number says which skiff, and the verb is yet to come."""
    words, opening = clause.words, clause.words[clause.start]
    if not (opening in INDEFINITE or opening in WORD_VALUES) or clause.is_owned or "," in words[: clause.at]:
        return False
    is_relative = not RELATIVES.isdisjoint(words[clause.start + 1 : clause.at])
    if is_relative or clause.verb is None or words[clause.verb].endswith(("ing", "ed")):
        for index in range(clause.at + 1, clause.end):
            if not words[index].isalpha() or words[index] in _JOINING:
                break
            if index > clause.at + 1 and clause.is_verb(index) and not words[index].endswith("ed"):
                return True
    return False


def _company(clause: Clause) -> tuple[str, ...]:
    """One that runs on to the number, as in `starts with a Hull of 40`, is none."""
    found, is_inside = [], False
    for index in range(clause.start, clause.phrase):
        word = clause.words[index]
        if word in ("with", "using") and (index == clause.start or not clause.is_verb(index - 1)):
            is_inside = True
        elif word == "," or index == clause.verb:
            is_inside = False
        elif is_inside:
            found.append(clause.stems[index])
    return () if is_inside else tuple(found)


def _circumstance(clause: Clause, opens: bool) -> tuple[str, ...]:
    found, is_inside = [], opens
    for index in range(clause.start, clause.end):
        word = clause.words[index]
        if word == "," and index > clause.at:
            break
        if word in _LIMITING:
            is_inside = True
        elif word == "," or index in (clause.verb, clause.at) or index in clause.holder[-1:]:
            is_inside = False
        elif is_inside or (word.endswith("ed") and index < clause.phrase and not clause.is_verb(index)):
            found.append(clause.stems[index])
    return tuple(found)
