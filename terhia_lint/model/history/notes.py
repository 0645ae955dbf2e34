"""History that is told by how a text is written: rulings, dated notes, former names and old versions."""

import re

from terhia_lint.document.text import Text
from terhia_lint.model.history.cues import VERSION, Cues

_FILE_BEFORE = re.compile(r"(?:\w\.\w{2,8}|\w[-_]\w+),? \(?$")
_REACH = 100  # characters, enough for a file's name and the word before it


def follows(opening: re.Pattern[str], text: Text, index: int) -> bool:
    """A ruling or a note runs to the end of its cell or paragraph, or of the brackets that it opened in."""
    for match in opening.finditer(text.folded):
        if match.start() > index:
            break
        if not _leaves_brackets(text.folded[match.start() : index]):
            return True
    return False


def _leaves_brackets(stretch: str) -> bool:
    depth = 0
    for bracket in re.findall("[()]", stretch):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            return True
    return False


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
