"""A book, rendered from its Document. None of the book's own HTML or addresses reaches the page as markup."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from terhia_lint.claims.records import STATES
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Block, Document, Fence, Item, ListBlock, Row, Section, Table
from terhia_lint.document.terms import terms_of
from terhia_lint.document.text import Text
from terhia_lint.output.previews import place_of, target_title
from terhia_lint.references.records import Target
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.citers import Citers
from terhia_lint.report.inline import render_text
from terhia_lint.report.layout import alignments, is_quoted
from terhia_lint.report.markup import Content, Html, link, table, tag, view
from terhia_lint.report.overlays import Overlays
from terhia_lint.rulebook import Rulebook

_DEEPEST_IN_CONTENTS = 3
_WORDY_CELL = 50  # characters; a phone shows a table with such cells as one card a row


class BookViews:
    """Render the books last: a run of text gets an id only if something has linked to it by then."""

    def __init__(self, rulebook: Rulebook, anchors: Anchors, overlays: Overlays, citers: Citers) -> None:
        self._rulebook = rulebook
        self._passages = 0
        self._targets = rulebook.targets
        self._ids = anchors.of_target
        self._overlays = overlays
        self._citers = citers
        self._opened_by: dict[Text | None, list[Target]] = defaultdict(list)
        for target in self._ids:
            if target.kind not in ("book", "section"):
                self._opened_by[target.anchor].append(target)

    def render(self, book: Book) -> Html:
        target = self._targets.books[book.name]
        legend = [[" ", tag("span", state, class_=f"n {state}")] for state in STATES]
        article = tag(
            "article",
            tag("p", tag("span", book.path), tag("span", "Numbers:", legend), class_="legend"),
            self._citers.line(target),
            map(self._section, book.document.sections),
        )
        return view(self._ids[target], self._contents(book), article, class_="book", title=book.name)

    def _contents(self, book: Book) -> Html:
        entries = (
            link(self._ids[self._targets.sections[s]], s.heading.plain, class_=f"level{s.level}")
            for s in book.document.sections
            if s.heading and s.heading.plain and s.level <= _DEEPEST_IN_CONTENTS
        )
        sections = tag("nav", entries, aria_label=f"Sections of {book.name}")
        return tag("details", tag("summary", "Sections"), sections, class_="contents")

    def _section(self, section: Section) -> Html | None:
        if not section.texts:
            return None
        heading: Content = None
        if text := section.heading:
            target = self._targets.sections[section]
            attributes = {"id": self._ids[target], "data_passage": section.title}
            title = tag(f"h{min(section.level, 6)}", self._text(text), **attributes)
            heading = title, self._citers.line(target), self._notes([text])
        place = place_of(self._rulebook, section.texts[0])
        name = f"{place.label} {target_title(place)}" if place.kind == "section" else place.label
        return tag("section", heading, self._blocks(section), data_place=name.strip())

    def _blocks(self, section: Section) -> Iterator[Content]:
        document = self._rulebook.by_path[section.texts[0].path].document
        for quoted, blocks in groupby(section.blocks, key=lambda block: is_quoted(block, document)):
            content = [self._block(block, document) for block in blocks]
            yield tag("blockquote", content) if quoted else content

    def _passage(self, name: str, opening: Text | None, *content: Content, **attributes: int | None) -> Html:
        """What Search finds and leads to. `data-passage` has the names that it defines, one a line."""
        self._passages += 1
        names = [target.key for target in self._opened_by.get(opening, ()) if target.kind != "item"]
        names += (
            [opening.lead, *(term.name for term in terms_of(opening))] if opening and not opening.row else ()
        )
        defined = "\n".join(dict.fromkeys(filter(None, names)))
        return tag(name, content, id=f"t{self._passages}", data_passage=defined, **attributes)

    def _block(self, block: Block, document: Document) -> Content:
        if isinstance(block, Table):
            return self._table(block, alignments(block, document)), self._notes(block.header)
        if isinstance(block, ListBlock):
            return self._list(block.items)
        if isinstance(block, Fence):
            lines = ([self._text(line), "\n"] for line in block.lines)
            return self._passage("pre", None, lines), self._notes(block.lines)
        return self._passage("p", block, self._text(block), self._cited_by(block)), self._notes([block])

    def _table(self, block: Table, aligned: dict[int, str]) -> Html:
        width = max([len(block.header), *(len(row.cells) for row in block.rows)])
        is_wordy = any(len(cell.plain) > _WORDY_CELL for row in block.rows for cell in row.cells)
        labels = {at: cell.plain for at, cell in enumerate(block.header) if is_wordy and at and cell.plain}
        rows = (self._row(row, width, labels, aligned) for row in block.rows)
        return table(map(self._text, block.header), rows, "wordy" if is_wordy else None, aligned)

    def _row(self, row: Row, width: int, labels: dict[int, str], aligned: dict[int, str]) -> Content:
        cited_by = {len(row.cells) - 1: self._cited_by(row.cells[0])}
        cells = (
            tag("td", self._text(cell), cited_by.get(at), data_label=labels.get(at), class_=aligned.get(at))
            for at, cell in enumerate(row.cells)
        )
        notes = self._notes(row.cells)
        below = tag("tr", tag("td", notes, colspan=width), class_="notes") if notes else None
        return self._passage("tr", row.cells[0], cells), below

    def _list(self, items: Sequence[Item]) -> Html:
        starts = [at for at, item in enumerate(items) if item.depth <= items[0].depth]
        entries = []
        for start, end in zip(starts, [*starts[1:], len(items)], strict=True):
            text, number, _ = items[start]
            nested = self._list(items[start + 1 : end]) if end > start + 1 else None
            content = (self._text(text), self._cited_by(text), self._notes([text]), nested)
            entries.append(self._passage("li", text, content, value=number))
        return tag("ul" if items[0].number is None else "ol", entries)

    def _text(self, text: Text) -> Html:
        html = render_text(text, self._overlays.of(text))
        for target in self._opened_by.get(text, ()):
            html = tag("span", html, id=self._ids[target])
        return html

    def _cited_by(self, text: Text) -> Content:
        return [self._citers.line(target) for target in self._opened_by.get(text, ())]

    def _notes(self, texts: Sequence[Text]) -> list[Html]:
        return [
            tag("p", tag("b", finding.rule), " ", finding.message, class_=f"note {finding.severity}")
            for text in texts
            for finding in self._overlays.findings_in.get(text, ())
            if finding.severity != "info"
        ]
