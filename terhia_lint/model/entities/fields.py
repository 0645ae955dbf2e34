"""The fields of a declared entity, from the text that states them."""

import re
from collections.abc import Mapping

from terhia_lint.document.text import Text
from terhia_lint.language.numbers import DIGITS, plain_number
from terhia_lint.model.entities.records import Entity, Printed

_NUMBER = re.compile(rf"[-+]?{DIGITS}")


def entity(
    kind: str, name: str, book: str, anchor: Text, text: str, values: Mapping[str, Printed], *texts: Text
) -> Entity:
    return Entity(kind, name, book, anchor, {"text": text, "values": dict(values)}, texts=texts)


def printed(text: Text, start: int = 0, end: int | None = None) -> Printed:
    """A number where the words are nothing else. `00` and `07` are faces of a die, and stay as written."""
    end = len(text.plain) if end is None else end
    number = _NUMBER.fullmatch(text.folded, start, end)
    if number is None or re.match(r"0\d", number[0]):
        return Printed(text.plain[start:end], text, start, end)
    return Printed(plain_number(number[0]), text, start, end)


def labelled_by(pattern: str, text: Text, start: int, end: int) -> dict[str, Printed] | None:
    """The parts of `text.plain[start:end]` that `pattern` labels, or None where it is written otherwise."""
    opening, *parts = re.split(r"\{([^{}]+)\}", pattern.replace("–", "-").replace("−", "-"))
    end = start + len(text.folded[start:end].rstrip(". "))
    if not text.folded.startswith(opening, start, end):
        return None
    values: dict[str, Printed] = {}
    position = start + len(opening)
    for label, following in zip(parts[::2], parts[1::2], strict=True):
        following = following if len(values) < len(parts) // 2 - 1 else following.rstrip(". ")
        stop = text.folded.find(following, position + 1, end) if following else end
        if stop <= position:
            return None
        values[label] = printed(text, position, stop)
        position = stop + len(following)
    return values
