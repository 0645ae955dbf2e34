"""What a level grants, from its row of the level table."""

from collections.abc import Iterator, Sequence
from typing import Any

from terhia_lint.model.entities.parts import Part

_PICK = (
    r"(?i)\b(an?|one|two|three|four)\b(?: (?:second|third|fourth|fifth|additional))? (\w+) abilit(?:y|ies)"
)
_TYPES = r"((?:[A-Z]\w+(?:,? and |, )?)+) classes"


def picks(gains: Part, types: Sequence[str]) -> Iterator[tuple[str, str, int, Part]]:
    """For each type of class, each rank's abilities: (type, rank, count, the words)."""
    for item in gains.split("·"):
        only = _types_in(item.before(":")) if item.search(rf"^{_TYPES}:") else types
        for match in item.matches(_PICK):
            words = item.cut(*match.span())
            aside = item.cut(match.end()).group(r"^[\w ]*\(([^)]*)\)")
            for name in only:
                counted = aside if name in _types_in(aside) else words
                yield name, match[2], _count(counted), words


def _count(words: Part) -> int:
    """`a fourth` is one more, and `three` is three."""
    count = words.before(" ").count()
    return int(count.value) if count else 1


def _types_in(part: Part) -> list[str]:
    return [name.plain for name in part.group(_TYPES).split(",| and ")]


def other_grants(gains: Part) -> dict[str, Any]:
    return {
        "talents": int(bool(gains.search(r"(?:^|[·;,] )(?:[Aa] )?[Tt]alent\b"))),
        "attribute_increases": int(bool(gains.search(r"\b[Aa]ttribute increase"))),
        "resource_maximum": gains.integer("resource maximum #") or 0,
    }
