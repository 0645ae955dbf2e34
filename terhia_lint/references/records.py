"""What can be cited, and what cites it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from terhia_lint.document.structure import Row, Section
from terhia_lint.document.text import Text
from terhia_lint.spans import Span

TargetKind = Literal["book", "section", "row", "item", "entry"]
CitationKind = Literal["section", "row", "item", "link", "entry"]
# absent: its book is one of the set but was not read. unread: it could not be told what it points at.
Status = Literal["resolved", "missing", "external", "absent", "unread"]


@dataclass(eq=False, repr=False)
class Target:
    """A book, a section, a register row, a lettered or numbered item of a section, or a named entry."""

    kind: TargetKind
    book: str
    key: str  # "4.2", "Part VIII", "G47", "c", "7", an entry's name; an unnumbered section has ""
    title: str
    section: Section
    anchor: Text | None  # the heading, first cell or paragraph that opens it
    row: Row | None = None
    # Of an entry: its kind in the profile, its `owner` (the heading it is under) and its `label`
    # (the words that group it, such as a rank).
    # Of a paragraph with a whole rule number: `at`, where that stands.
    attributes: dict[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Target({self.label})"

    @property
    def span(self) -> Span | None:
        return self.anchor.span() if self.anchor else None

    @property
    def texts(self) -> list[Text]:
        if self.kind in ("book", "section"):
            return self.section.all_texts()
        return self.row.cells if self.row else [self.anchor] if self.anchor else []

    @property
    def label(self) -> str:
        """How a message names it: `GMG §4.2`, `G47`, `GMG §12.3 (c)`."""
        if self.kind in ("row", "entry"):
            return self.key
        if self.kind == "book":
            return self.book
        place = f"{self.book} {cite_section(self.section.number) or self.section.title}"
        if "at" in self.attributes:
            return f"{self.book} {cite_section(self.key)}"
        if self.kind == "item":
            return f"{place} #{self.key}" if self.key.isdigit() else f"{place} ({self.key})"
        return place


def cite_section(number: str) -> str:
    return f"§{number}" if number[:1].isdigit() else number


class Citation(NamedTuple):
    """One pointer as written; `text.plain[start:end]` is its token. Each end of a range is a citation."""

    kind: CitationKind
    text: Text
    start: int
    end: int
    key: str
    # The books it may mean, likeliest first. None at all means a document outside the set.
    books: tuple[str, ...]
    within: str = ""  # of an item: its section's number, or the word before it, as in "check (c)"
    range_from: str = ""  # of the end of a range: the key that the range starts at
    certain: bool = True  # False when it may be no citation at all, so that it is never called missing

    @property
    def written(self) -> str:
        return self.text.plain[self.start : self.end]

    @property
    def span(self) -> Span:
        if self.kind == "link":
            for mark in self.text.marks_at(self.start):
                if mark.start == self.start and mark.target == self.key:
                    return self.text.raw_span(mark.target_at, mark.target_at + len(mark.target))
        return self.text.span(self.start, self.end)


class Reference(NamedTuple):
    """A citation and what it resolves to."""

    book: str  # where it stands
    citation: Citation
    status: Status
    target: Target | None = None
    alternatives: tuple[Target, ...] = ()  # the same number in the other books that it may mean
    between: tuple[Target, ...] = ()  # of the end of a range: what lies inside the range
