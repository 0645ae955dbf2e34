"""The structure of a parsed book. Nothing changes these records once `parse` has returned them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

from terhia_lint.document.source import Source
from terhia_lint.document.text import Text
from terhia_lint.language.words import has_words, stems
from terhia_lint.spans import Span

_T = TypeVar("_T")


@dataclass(eq=False, repr=False)
class Row:
    """A table row with the cells it really has, which may be more or fewer than the header's."""

    table: Table
    line: int
    cells: list[Text]

    def cell(self, column: str) -> Text | None:
        index = self.table.column(column)
        return self.cells[index] if index is not None and index < len(self.cells) else None


FlawKind = Literal[
    "headerless", "run-together", "broken-cell", "blank-line", "delimiter", "one-line", "pipe-in-code"
]


class Flaw(NamedTuple):
    """A fault in how a table is written, which the reader has seen past. `span` is the line at fault."""

    kind: FlawKind
    span: Span


@dataclass(eq=False, repr=False)
class Table:
    line: int
    header: list[Text]  # empty where the table has no header row
    rows: list[Row]
    flaws: list[Flaw] = field(default_factory=list)

    @property
    def section(self) -> Section:
        return (self.header or self.rows[0].cells)[0].section

    def column(self, name: str) -> int | None:
        """The column called `name`, else the first whose header has all its words."""
        titles = [cell.folded.lower() for cell in self.header]
        if name.lower() in titles:
            return titles.index(name.lower())
        if not any(map(str.isalpha, name)):
            return None
        return next((index for index, title in enumerate(titles) if has_words(title, name)), None)


class Item(NamedTuple):
    text: Text
    number: int | None  # in an ordered list: as printed, but `1. 1. 1.` counts 1, 2, 3
    depth: int


class ListBlock(NamedTuple):
    """A list, with the items of its nested lists in line."""

    line: int
    items: list[Item]


class Fence(NamedTuple):
    line: int
    lines: list[Text]


class Comment(NamedTuple):
    """An HTML or Obsidian comment outside code. `content` is what stands between its markers."""

    span: Span
    content: str


DamageKind = Literal["merge-conflict", "unclosed-fence", "unclosed-comment", "aligned-table", "html-table"]
UNREAD_FORMS = ("aligned-table", "html-table")


class Damage(NamedTuple):
    """Text that could not be read as it was meant. `span` is the cause, and `lines` are those in doubt."""

    kind: DamageKind
    span: Span
    lines: range


# A bare Text is a paragraph.
Block = Text | ListBlock | Table | Fence


@dataclass(eq=False, repr=False)
class Section:
    """A heading and what follows it. `blocks` and `texts` are its own, without its subsections'.

    What comes before the first heading is a section of level 0 with no heading.
    """

    level: int
    number: str  # "4.2", "XI.3", "Part VIII", "Appendix D" or ""
    title: str
    heading: Text | None
    line: int
    end_line: int
    parent: Section | None
    children: list[Section] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    def lineage(self) -> Iterator[Section]:
        """This section, then each one that encloses it."""
        section: Section | None = self
        while section:
            yield section
            section = section.parent

    def walk(self) -> Iterator[Section]:
        """This section, then every one inside it."""
        yield self
        for child in self.children:
            yield from child.walk()

    def all_texts(self) -> list[Text]:
        return [text for section in self.walk() for text in section.texts]


@dataclass(eq=False, repr=False)
class Document:
    source: Source
    lines: list[str]
    sections: list[Section]
    texts: list[Text]
    tables: list[Table]
    comments: list[Comment]
    damage: list[Damage] = field(default_factory=list)
    _remembered: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def title(self) -> str:
        return next((section.title for section in self.sections if section.heading), "")

    def section_at(self, line: int) -> Section:
        return self.sections[max(0, bisect_right(self.sections, line, key=attrgetter("line")) - 1)]

    def find_sections(self, heading: str) -> list[Section]:
        """The sections whose title has all the words of `heading`."""
        titles = self.remember("titles", lambda: [(frozenset(stems(s.title)), s) for s in self.sections])
        wanted = frozenset(stems(heading))
        return [section for title, section in titles if wanted <= title]

    def remember(self, key: Hashable, compute: Callable[[], _T]) -> _T:
        """Keep work that depends on this document alone, so that an editor redoes only the edited book."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        result: _T = self._remembered[key]
        return result
