"""What a line end means in a file: the end of a paragraph, or only the edge of the page."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from terhia_lint.document.visible import Line
from terhia_lint.language.sentences import sentence_starts

_WIDEST_WRAP = 130
_NARROWEST_WRAP = 25
_CLOSERS = "*_)\"”'’"
_NOT_PROSE = re.compile(r"[\s>|#•]|[-*+]\s|\d{1,9}[.)]\s|[-=*_]{3}|$")
_HEADING = re.compile(r" {0,3}(?:#{1,6}\s|={3,}$)")


class Layout(NamedTuple):
    plain: bool  # no Markdown headings, so headings are known by their shape
    scraped: bool  # one paragraph a line


def read_layout(lines: list[Line]) -> Layout:
    lines = list(_outside_fences(lines))
    plain = not any(_HEADING.match(line) for _, line in lines)
    prose = ["" if _NOT_PROSE.match(line) else line for _, line in lines]
    run_on = [line for line, below in pairwise(prose) if line and below]
    lengths = [len(line) for line in prose if line]
    if not run_on or 3 * sum(map(ends_mid_sentence, run_on)) > len(run_on):
        return Layout(plain, False)
    if _one_sentence_a_line(run_on) and (not plain or _parts_paragraphs(lines, prose)):
        return Layout(plain, False)
    # Wrapped lines all stop near one width. Scraped ones run past it, or stop anywhere.
    longest = max(lengths)
    ragged = len(run_on) > 2 and 2 * sum(len(line) < 0.6 * longest for line in run_on) >= len(run_on)
    unwrapped = (ragged and (plain or longest >= _NARROWEST_WRAP)) or longest > _WIDEST_WRAP
    # Markdown that puts blank lines between most of its paragraphs means the rest to run on.
    return Layout(plain, unwrapped and (plain or 5 * len(run_on) >= 2 * len(lengths)))


def _outside_fences(lines: list[Line]) -> Iterator[Line]:
    fenced = False
    for number, line in lines:
        if line.startswith(("```", "~~~")):
            fenced = not fenced
            yield number, ""
        elif not fenced:
            yield number, line


def _one_sentence_a_line(run_on: list[str]) -> bool:
    """A scraped line is a paragraph, and many paragraphs have several sentences."""
    several = sum(bool(sentence_starts(line)) for line in run_on)
    finished = sum(line.rstrip(_CLOSERS).endswith((".", "!", "?")) for line in run_on)
    return 5 * several < len(run_on) <= 2 * finished


def _parts_paragraphs(lines: list[Line], prose: list[str]) -> bool:
    """Does a blank line ever stand between a sentence and more prose?"""
    around = zip(prose, lines[1:], prose[2:], strict=False)
    return any(above.endswith(".") and not line and below.endswith(".") for above, (_, line), below in around)


def ends_mid_sentence(line: str) -> bool:
    """Does the line look cut off by wrapping?"""
    return _NARROWEST_WRAP <= len(line) <= _WIDEST_WRAP and not line.rstrip(_CLOSERS).endswith(
        (".", ":", "!", "?")
    )
