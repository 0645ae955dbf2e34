"""Searching a whole book at once, which is far quicker than searching each of its thousands of cells."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from terhia_lint.document.structure import Document
from terhia_lint.document.text import Text


def _joined(document: Document) -> tuple[str, list[int]]:
    """Every text's `folded` on a line of its own, and where each starts."""

    def join() -> tuple[str, list[int]]:
        folded = [text.folded for text in document.texts]
        return "\n".join(folded), [0, *accumulate(len(each) + 1 for each in folded)]

    return document.remember("joined", join)


def search(document: Document, pattern: re.Pattern[str], group: int = 0) -> list[tuple[Text, int, int]]:
    """Each match's text, with the start and end of `group` in it. The pattern must not match a line end."""

    def matches() -> Iterator[tuple[Text, int, int]]:
        joined, starts = _joined(document)
        for match in pattern.finditer(joined):
            at = bisect_right(starts, match.start()) - 1
            yield document.texts[at], match.start(group) - starts[at], match.end(group) - starts[at]

    return document.remember((pattern, group), lambda: list(matches()))


def texts_with(document: Document, needle: str | re.Pattern[str]) -> Iterator[Text]:
    joined, starts = _joined(document)
    position = 0
    while True:
        if isinstance(needle, str):
            found = joined.find(needle, position)
        else:
            found = match.start() if (match := needle.search(joined, position)) else -1
        if found < 0:
            return
        at = bisect_right(starts, found) - 1
        yield document.texts[at]
        position = starts[at + 1]
