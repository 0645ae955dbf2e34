"""Runs of section numbers, paragraph numbers and row ids."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.references.records import Target, cite_section
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_LAST_PART = re.compile(r"(.*?)(\d+|(?<=\d)[a-z])")
_MARK = re.compile(r"\D*\d+([.):]?)")


class Numbered(NamedTuple):
    target: Target
    prefix: str
    number: int  # a letter counts from 1

    @property
    def is_lettered(self) -> bool:
        return self.target.key[-1].isalpha()

    @property
    def span(self) -> Span:
        anchor = self.target.anchor
        assert anchor is not None
        at = anchor.folded.find(self.target.key, int(self.target.attributes.get("at", 0)))
        return anchor.span(at, at + len(self.target.key)) if at >= 0 else anchor.span()

    def key(self, number: int) -> str:
        return f"{self.prefix}{chr(ord('a') + number - 1) if self.is_lettered else number}"

    def name(self, number: int | None = None) -> str:
        return cite_section(self.key(self.number if number is None else number))


def runs(rulebook: Rulebook) -> Iterator[list[Numbered]]:
    """Each register, and the sections or paragraphs that share a prefix, in the order of the book."""
    targets = rulebook.targets
    grouped: dict[tuple[object, ...], list[Numbered]] = {}
    volumes: Counter[tuple[str, str]] = Counter()
    openers: dict[tuple[str, str], Target] = {}
    sections = [section for section in targets.sections.values() if section.key[:1].isdigit()]
    # A table may list again, as an index does, the rules that the text sets out.
    paragraphs = [paragraph for paragraph in targets.paragraphs if paragraph.row is None]
    for target in [*sections, *paragraphs, *targets.rows]:
        if not (match := _LAST_PART.fullmatch(target.key)):
            continue
        prefix, last = match.groups()
        series = target.book, target.kind
        if target.key in ("1.1", "1a"):
            # Each part of a book may count from the start again.
            volumes[series] += _holder(openers.get(series, target)) is not _holder(target)
            openers[series] = target
        place = volumes[series] if prefix else _plain_place(target)
        entry = Numbered(target, prefix, int(last) if last.isdigit() else ord(last) - ord("a") + 1)
        grouped.setdefault((series, prefix, last.isdigit(), place), []).append(entry)
    return (part for run in grouped.values() for part in _cut_at_restarts(run))


def _holder(target: Target) -> object:
    return target.section.parent if target.kind == "section" else target.section


def _plain_place(target: Target) -> object:
    """Plain "1.", "2." headings start afresh under each parent, and "1)" is of another run than "1."."""
    mark = _MARK.match(target.anchor.folded) if target.anchor else None
    return target.section.parent, bool(mark and mark[1] == ")")


def _cut_at_restarts(run: list[Numbered]) -> Iterator[list[Numbered]]:
    """1, 2, 3, 1, 2 is two runs of plain headings."""
    start = 0
    for index in range(2, len(run) - 1) if not run[0].prefix else ():
        if run[index - 1].number > 1 and (run[index].number, run[index + 1].number) == (1, 2):
            yield run[start:index]
            start = index
    yield run[start:]
