"""History that is told by how a text is written: rulings, dated notes, former names and old versions."""

import re
from bisect import bisect_right
from functools import lru_cache

from terhia_lint.document.text import Text
from terhia_lint.model.history.cues import VERSION, Cues

_FILE_BEFORE = re.compile(r"(?:\w\.\w{2,8}|\w[-_]\w+),? \(?$")
_BRACKET = re.compile("[()]")
_REACH = 100  # characters, enough for a file's name and the word before it


def follows(opening: re.Pattern[str], text: Text, index: int) -> bool:
    """A ruling or a note runs to the end of its cell or paragraph, or of the brackets that it opened in."""
    return bool(bisect_right(_edges(opening, text.folded), index) % 2)


@lru_cache(maxsize=16)  # each number of a text asks, for each kind of opening
def _edges(opening: re.Pattern[str], folded: str) -> list[int]:
    """Where each stretch starts and ends, in turn. One that opens inside another adds nothing to it."""
    edges: list[int] = []
    for match in opening.finditer(folded):
        if not edges or match.start() >= edges[-1]:
            edges += match.start(), _end_of_brackets(folded, match.start())
    return edges


def _end_of_brackets(folded: str, start: int) -> int:
    depth = 0
    for bracket in _BRACKET.finditer(folded, start):
        depth += 1 if bracket[0] == "(" else -1
        if depth < 0:
            return bracket.end()
    return len(folded) + 1


def is_former_name(text: Text, index: int, cues: Cues) -> bool:
    return bool(cues.renaming.search(text.folded, *text.sentence(index)))


def is_old_version(text: Text, start: int, cues: Cues) -> bool:
    """Is the version at `start` spoken of as a past one?"""
    folded, opening = text.folded, text.sentence(start)[0]
    if cues.outdating.search(folded, opening, start):
        return True
    if cues.dating.search(folded, max(opening, start - _REACH), start):
        return True
    # A version that is no file's is the book's own, and dates the rest of its sentence.
    return any(
        not _FILE_BEFORE.search(folded, max(0, earlier.start() - _REACH), earlier.start())
        for earlier in VERSION.finditer(folded, opening, start)
    )
