"""The phrases that name a quantity, such as `guard #` or `# strain each @ join`. See docs/profiles.md."""

from functools import cache
from typing import Literal, NamedTuple

from terhia_lint.language.tokens import NUMBER, tokenise

SHAPES = ("#", "+#", "×#", "÷#", "#%", "+#%", "d#", "1/#", "#×#")
GAP = ".."
EDGE = "^"  # the start of the text on the left, its end on the right
VERB = "=>"  # a verb that gives a value, with its particles: `costs`, `is worth`, `starts with`
LINKING_VERBS = frozenset(
    tokenise("is are has have = : costs deals gives grants gets takes lasts")
    + tokenise("adds starts begins comes holds makes counts runs")
)
PARTICLES = frozenset(tokenise("worth as at with of to up most about only just"))
_UNWRITTEN = frozenset((GAP, EDGE, NUMBER))


class Word(NamedTuple):
    """One place in a phrase. `choices` holds tokens, and `<dimension>` for any member of one."""

    choices: frozenset[str]
    optional: bool = False
    capture: str = ""  # the name by which a formula uses the number in this place


class Condition(NamedTuple):
    reach: Literal["sentence", "clause", "label"]
    choices: frozenset[str]
    wanted: bool
    names_dimension: bool


class Phrase(NamedTuple):
    owner: str
    role: str
    shape: str
    is_range: bool
    # Both sides run outward from the number.
    left: tuple[Word, ...]
    right: tuple[Word, ...]
    conditions: tuple[Condition, ...]
    weight: int  # of two phrases that fit a number, the heavier names it
    skips: frozenset[str]  # the dimensions whose members may stand between label and number
    needs: tuple[frozenset[str], ...]  # words that must be in the text itself, which rule it out quickly
    source: str = ""  # as the profile writes it


def compile_phrase(
    source: str, owner: str, role: str, near: str = "", skips: frozenset[str] = frozenset()
) -> Phrase:
    """Raises ValueError with the cause."""
    pattern, _, context = source.partition(" @ ")
    parts = pattern.split()
    slots = [at for at, part in enumerate(parts) if part.replace("#-#", "#") in SHAPES]
    if len(slots) != 1:
        raise ValueError(f"needs exactly one of {', '.join(SHAPES)} or #-#, with spaces round it")
    slot = slots[0]
    left = tuple(word for part in parts[:slot] for word in _words(part))[::-1]
    right = tuple(word for part in parts[slot + 1 :] for word in _words(part))
    conditions = tuple(map(_condition, f"{context} {near}".split()))
    weight = 2 * sum(not word.optional and GAP not in word.choices for word in left + right)
    weight += sum(condition.wanted for condition in conditions)
    if not weight:
        raise ValueError("needs a word beside the number, or a condition after @")
    shape = parts[slot].replace("#-#", "#")
    needs = [
        word.choices
        for word in left[1:] + right[1:]
        if not word.optional and _UNWRITTEN.isdisjoint(word.choices)
    ]
    needs += [
        condition.choices for condition in conditions if condition.wanted and condition.reach == "clause"
    ]
    needs.sort(key=lambda choices: not "".join(choices).isalpha())
    return Phrase(
        owner,
        role,
        shape,
        shape != parts[slot],
        left,
        right,
        conditions,
        weight,
        skips,
        tuple(needs[:2]),
        source,
    )


@cache
def _words(part: str) -> list[Word]:
    if part == "_" or part[0] == "$":
        return [Word(frozenset([NUMBER]), capture=part[1:])]
    if part == VERB:
        return [Word(LINKING_VERBS), Word(PARTICLES, True), Word(PARTICLES, True)]
    optional = len(part) > 1 and part.endswith("?")
    part = part.removesuffix("?") if optional else part
    if "|" in part or part in (GAP, EDGE) or part[0] == "<":
        return [Word(_choices(part), optional)]
    return [Word(frozenset([token]), optional) for token in tokenise(part)]


def _choices(part: str) -> frozenset[str]:
    return frozenset(
        token
        for choice in part.replace("_", NUMBER).split("|")
        for token in (
            [choice] if choice in (GAP, EDGE, NUMBER) or choice[:1] == "<" else tokenise(choice)[:1]
        )
    )


@cache
def _condition(term: str) -> Condition:
    body = term.removeprefix("!")
    if body[:1] == "[":
        return Condition("label", _choices(body.strip("[]")), body == term, "<" in body)
    if body[:1] == "(":
        return Condition("clause", _choices(body[1:].removesuffix(")")), body == term, "<" in body)
    return Condition("sentence", _choices(body), body == term, "<" in body)
