"""When one wording restates another."""

import re

from terhia_lint.document.structure import Row
from terhia_lint.language.numbers import FRACTIONS
from terhia_lint.language.words import STOP_WORDS, stem

_SHORT = 6  # words
_CITATION = re.compile(r"\([^()]*(?:§|[A-Z]\d)[^()]*\)")
_FRACTION_SIGNS = {ord(sign): f" {value}" for sign, value in FRACTIONS.items() if len(sign) == 1}
_WORD = re.compile(r"[^\W_]+")


def wording(text: str) -> set[str]:
    return set(map(stem, _WORD.findall(text.translate(_FRACTION_SIGNS)))) - STOP_WORDS


def differs(original: str, copy: str) -> bool:
    """A copy may leave words out or add some; it differs when it has others in their place."""
    theirs, mine = wording(_CITATION.sub("", original)), wording(_CITATION.sub("", copy))
    dropped, added = theirs - mine, mine - theirs
    # A long cell may be paraphrased here and there; one word for another is a change.
    return bool(dropped and added) and (len(theirs) < _SHORT or len(dropped) == len(added))


def row_key(row: Row) -> str:
    return row.cells[0].folded.partition(" (")[0].lower().removeprefix("the ")
