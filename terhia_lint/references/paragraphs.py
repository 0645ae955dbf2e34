"""Paragraphs that carry a whole rule number, as `305.1a` and `2b1)` do, and the numbers' families."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.document.searching import search
from terhia_lint.document.structure import Document, Section
from terhia_lint.document.text import Text

# Before a capital, so that "1.5 hours" is none. `2b1` needs its bracket, or it would be dice.
_OPENER = re.compile(
    r"(\d(?<![^\n \[(§]\d)\d{0,2}+"
    r"(?:(?:\.\d{1,3}+)++(?:\.?[a-z](?=[.):\]]? [^a-z]))?(?=[.):\]]{0,2}(?: [^\sa-z\d]|$))"
    r"|[a-z](?:\d{1,2}+[a-z]?)*+(?=\) )))",
    re.MULTILINE,
)
_LAST_PART = re.compile(r"(.*?)\.?(\d+|[a-z])")
_VERSION = re.compile(r"\d+\.0\.\d|\d+\.\d+\.0$")
_FEWEST_ALONE = 3  # paragraphs in a row, where no heading shares their number


class Paragraph(NamedTuple):
    text: Text
    start: int
    number: str


def numbered_paragraphs(document: Document) -> list[Paragraph]:
    return document.remember("numbered paragraphs", lambda: _numbered(document))


def parent_of(number: str) -> str:
    """`305.1` of `305.1a`, and nothing of `305`."""
    parts = _LAST_PART.fullmatch(number)
    return parts[1] if parts else ""


def spelled_alike(number: str) -> str:
    """`4.2.a` is `4.2a`."""
    return re.sub(r"\.(?=[a-z])", "", number)


def _numbered(document: Document) -> list[Paragraph]:
    found = list(_candidates(document))
    numbers = {paragraph.number for paragraph in found}
    chapters = Counter(map(_chapter, numbers))
    # A run of amounts, such as 1.5 and 2.5, has no first member and no heading of its number.
    firsts = {_chapter(number) for number in numbers if re.search(r"(?:\.0?[01]|\da)$", number)}
    counted = firsts if sum(chapters[chapter] for chapter in firsts) >= _FEWEST_ALONE else set()
    return [
        paragraph
        for paragraph in found
        if not _VERSION.match(paragraph.number)
        if _chapter(paragraph.number) in counted or _is_under(paragraph.text.section, paragraph.number)
    ]


def _candidates(document: Document) -> Iterator[Paragraph]:
    for text, start, end in search(document, _OPENER, 1):
        if text.kind in ("code", "header") or text.column or (text.kind == "heading" and text.section.number):
            continue
        if text.folded[: min(start, 3)].strip("[(§ ") and not _opens_line(document, text, start):
            continue
        yield Paragraph(text, start, spelled_alike(text.folded[start:end]))


def _opens_line(document: Document, text: Text, start: int) -> bool:
    """Rules are often set one to a line, with no blank line between."""
    if not text.folded.endswith((". ", ": ", ".) ", '." '), 0, start):
        return False
    span = text.span(start, start)
    return span.column < 20 and not document.lines[span.line - 1][: span.column - 1].strip(" \t>*_")


def _chapter(number: str) -> str:
    return re.split(r"\D", number, maxsplit=1)[0]


def _is_under(section: Section, number: str) -> bool:
    return any(above.number and _chapter(above.number) == _chapter(number) for above in section.lineage())
