"""Values and edits as a reader of the books would put them."""

import re
from collections.abc import Iterator, Mapping, Set
from difflib import SequenceMatcher
from typing import Any

from terhia_lint.pack.diff.records import Edit, Swap
from terhia_lint.pack.records import Record, dice_text

_SECTION_NUMBER = re.compile(r"§ ?\d[\d.]*(?<!\.)(?:-\d[\d.]*(?<!\.))?")
_TOKEN = re.compile(r"\d+|[^\W\d]+")
_WORD = re.compile(r"(?:§ (?=\d)|\S)+")
_NUMBER = re.compile(r"d?\d+(?:,\d{3}(?!\d))*(?:\.\d+)*")
_TERM = re.compile(rf"{_NUMBER.pattern}|[^\W\d]+")
_CONTEXT_WORDS = 3
_LONGEST = 90


def essence(text: str) -> str:
    """Renumbered sections and other dashes are no change to the game."""
    return _SECTION_NUMBER.sub(
        "§", text.replace("—", "-").replace("–", "-").replace("−", "-").replace("×", "x")
    )


def is_single_value(value: Any) -> bool:
    """Dice, a range and a sum are structures that are spoken of as one value."""
    return not isinstance(value, dict) or "sides" in value or "min" in value


def show(value: Any, names: Mapping[str, str]) -> str:
    if value is None or value == []:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(show(item, names) for item in value)
    if not isinstance(value, dict):
        return " ".join(names.get(value, value).split()) if isinstance(value, str) else str(value)
    if "sides" in value:
        return dice_text(value)
    if "min" in value:
        ends = "–".join(dict.fromkeys((str(value["min"]), str(value["max"]))))
        return f"{ends} {value['coin']}{'s' * (ends != '1')}" if "coin" in value else ends
    if "resource" in value and "amount" in value:
        return f"{value['amount']} {value['resource']}"
    return label_of(value, names) or " ".join(show(v, names) for v in value.values() if v is not None)


def label_of(item: Record, names: Mapping[str, str]) -> str:
    """What tells one item of a list from the others."""
    linked = (key for key, value in item.items() if isinstance(value, str) and value in names)
    keys = ("name", "column", "variant", "number", *linked, "stat", "roll")
    return next((show(item[key], names) for key in keys if item.get(key) is not None), "")


def clip(text: str) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST // 2]}…{text[-_LONGEST // 2 :]}"


def tokens(text: str) -> set[str]:
    return set(_TOKEN.findall(text.lower()))


def edits(old: str, new: str, explained: Set[str] = frozenset()) -> Iterator[Edit]:
    """Each edit to a long text, whole, with a few words around it, unless only `explained` tokens differ."""
    before, after = _WORD.findall(old), _WORD.findall(new)
    matcher = SequenceMatcher(None, [*map(essence, before)], [*map(essence, after)])
    for group in matcher.get_grouped_opcodes(_CONTEXT_WORDS):
        sides = [(" ".join(before[a:b]), " ".join(after[c:d])) for tag, a, b, c, d in group if tag != "equal"]
        if not explained or any((tokens(lost) ^ tokens(gained)) - explained for lost, gained in sides):
            quotes = _quote(before, group[0][1], group[-1][2]), _quote(after, group[0][3], group[-1][4])
            yield Edit(" → ".join(quotes), tuple(swap for side in sides for swap in swaps(*side)))


def swaps(old: str, new: str) -> list[Swap]:
    """The numbers and words that differ, without their punctuation."""
    before, after = terms(old), terms(new)
    if len(before) == len(after) and all(
        one == other or (is_number(one) and is_number(other))
        for one, other in zip(before, after, strict=True)
    ):
        return [(one, other) for one, other in zip(before, after, strict=True) if one != other]
    found: list[Swap] = []
    for tag, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        if tag == "equal":
            continue
        if b - a == d - c and any(map(is_number, before[a:b])):
            found += zip(before[a:b], after[c:d], strict=True)
        else:
            found.append((" ".join(before[a:b]), " ".join(after[c:d])))
    return found


def terms(text: str) -> list[str]:
    """Its words, numbers and dice; `3d10` is `3` and `d10`."""
    return _TERM.findall(essence(text))


def is_number(term: str) -> bool:
    return bool(_NUMBER.fullmatch(term))


def _quote(words: list[str], start: int, end: int) -> str:
    return f'"{"…" * (start > 0)}{" ".join(words[start:end])}{"…" * (end < len(words))}"'


def likeness(old: str, new: str) -> float:
    """The share of their words that two texts have in common."""
    before, after = set(essence(old).split()), set(essence(new).split())
    return len(before & after) / (len(before | after) or 1)
