"""Ordinals as numbers: `the ninth level` says level 9. No other reader takes them for any."""

import re
from collections.abc import Iterator
from fractions import Fraction

from terhia_lint.document.text import Text
from terhia_lint.language.frames import read_frame
from terhia_lint.language.numbers import ORDINALS
from terhia_lint.model.building import Model
from terhia_lint.model.figures import Figure
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.passages import Group

# "The first" is seldom a count of anything.
_ORDINAL = re.compile(
    rf"\b(?:[Tt]he|[Yy]our|[Tt]h(?:at|eir)|[Ii]ts|[Aa]n?) (?P<ordinal>{'|'.join(ORDINALS[1:])}"
    r"|(?P<digits>\d{1,2})(?:st|nd|rd|th))(?= (?!of\b)[^\W\d])"
)


def ordinals_in(text: Text, model: Model) -> Iterator[Spoken]:
    for match in _ORDINAL.finditer(text.folded):
        passage, (start, end) = model.passage_index.passage(text), match.span("ordinal")
        at = passage.index_at(start)
        if at < len(passage.tokens) and not model.history.reason(passage, at):
            value = int(match["digits"] or ORDINALS.index(match["ordinal"]) + 1)
            figure = Figure(text, start, end, Fraction(value), in_words=not match["digits"])
            frame = read_frame(passage.tokens, at, text.folded, end, model.context.members(passage))
            yield Spoken(passage, Group(at, "#", ((figure,),)), frame, [])


def is_ordinal(figure: Figure) -> bool:
    return figure.written.endswith(("st", "nd", "rd", "th"))
