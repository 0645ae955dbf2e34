"""A stretch of a clause, with the effect that it states."""

from typing import Any, NamedTuple

from terhia_lint.model.entities.parts import Part

# What stands before the first word of a phrase.
OPENS = r"(?:^|[,(:;] ?|\b(?:and|or|then|also) |— |RD [a-z]+ \+ |Key [a-z]+ \+ )"


class Statement(NamedTuple):
    part: Part
    fields: dict[str, Any]


def around(part: Part, start: int, end: int) -> tuple[Part, Part, Part]:
    first, last = part.start + start, part.start + end
    return Part(part.text, part.start, first), Part(part.text, first, last), Part(part.text, last, part.end)
