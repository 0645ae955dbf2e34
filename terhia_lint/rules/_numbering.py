"""Runs of section numbers and row ids."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.references.records import Target, cite_section
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_LAST_NUMBER = re.compile(r"(.*?)(\d+)")


class Numbered(NamedTuple):
    target: Target
    prefix: str
    number: int

    @property
    def span(self) -> Span:
        anchor = self.target.anchor
        assert anchor is not None
        at = anchor.folded.find(self.target.key)
        return anchor.span(at, at + len(self.target.key)) if at >= 0 else anchor.span()

    def name(self, number: int | None = None) -> str:
        return cite_section(f"{self.prefix}{self.number if number is None else number}")


def runs(rulebook: Rulebook) -> Iterator[list[Numbered]]:
    """Each register, and the numbered sections that share a parent and a prefix, in the order of the book."""
    grouped: dict[tuple[object, ...], list[Numbered]] = {}
    sections = [section for section in rulebook.targets.sections.values() if section.key[:1].isdigit()]
    for target in [*sections, *rulebook.targets.rows]:
        if match := _LAST_NUMBER.fullmatch(target.key):
            # Plain "1.", "2." headings may start afresh under each parent.
            parent = target.section.parent if target.kind == "section" and not match[1] else None
            grouped.setdefault((target.book, match[1], parent), []).append(
                Numbered(target, match[1], int(match[2]))
            )
    return iter(grouped.values())
