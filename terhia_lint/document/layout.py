"""What a line end means in a file: the end of a paragraph, or only the edge of the page."""

import re
from itertools import pairwise
from typing import NamedTuple

from terhia_lint.document.visible import Line

_WIDEST_WRAP = 130
_NARROWEST_WRAP = 25
_NOT_PROSE = re.compile(r"[\s>|#•]|[-*+]\s|\d{1,9}[.)]\s|[-=*_]{3}|$")
_HEADING = re.compile(r" {0,3}(?:#{1,6}\s|={3,}$)")


class Layout(NamedTuple):
    plain: bool  # no Markdown headings, so headings are known by their shape
    scraped: bool  # one paragraph a line


def read_layout(lines: list[Line]) -> Layout:
    plain = not any(_HEADING.match(line) for _, line in lines)
    prose = ["" if _NOT_PROSE.match(line) else line for _, line in lines]
    run_on = [line for line, below in pairwise(prose) if line and below]
    lengths = [len(line) for line in prose if line]
    if not run_on or 3 * sum(map(ends_mid_sentence, run_on)) > len(run_on):
        return Layout(plain, False)
    # Wrapped lines all stop near one width. Scraped ones run past it, or stop anywhere.
    longest = max(lengths)
    ragged = len(run_on) > 2 and 2 * sum(len(line) < 0.6 * longest for line in run_on) >= len(run_on)
    unwrapped = ragged or longest > _WIDEST_WRAP
    # Markdown that puts blank lines between most of its paragraphs means the rest to run on.
    return Layout(plain, unwrapped and (plain or 5 * len(run_on) >= 2 * len(lengths)))


def ends_mid_sentence(line: str) -> bool:
    """Does the line look cut off by wrapping?"""
    return _NARROWEST_WRAP <= len(line) <= _WIDEST_WRAP and not line.rstrip("*_)\"”'’").endswith(
        (".", ":", "!", "?")
    )
