"""Where one sentence ends and the next begins."""

import re

SENTENCE_ENDS = frozenset(".!?")
ABBREVIATIONS = ("vs.", "e.g.", "i.e.", "cf.", "approx.")  # their full stop ends nothing
_UNLESS_ABBREVIATED = "".join(rf"(?<!\b{re.escape(short)})" for short in ABBREVIATIONS)
_END = re.compile(rf"[.!?]{_UNLESS_ABBREVIATED}[\"')]* (?![a-z])")


def sentence_starts(text: str) -> list[int]:
    """The index at which each sentence after the first begins."""
    return [match.end() for match in _END.finditer(text)]
