"""Books, sections and tables, with their text, and the references in it."""

from collections.abc import Iterator

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Block, Fence, ListBlock, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.records import Record
from terhia_lint.rulebook import Rulebook

_STYLES = ("bold", "italic", "code")


def book_record(book: Book, addresses: Addresses) -> Record:
    return {
        "id": addresses.ids.books[book.name],
        "name": book.name,
        "title": book.document.title,
        "version": book.version[0] if book.version else None,
        "path": addresses.paths[book.name],
    }


def reference_records(rulebook: Rulebook, addresses: Addresses) -> Iterator[Record]:
    for reference in rulebook.references:
        citation, target = reference.citation, reference.target
        span = citation.span
        yield {
            "text": citation.written,
            "kind": citation.kind,
            "status": reference.status,
            "section": addresses.ids.sections[citation.text.section],
            "target": addresses.ids.of_target(target) if target else None,
            "item": target.key if target and target.kind in ("item", "entry") else None,
            "through": [addresses.ids.of_target(inner) for inner in reference.between],
            "source": addresses.source(reference.book, span.line),
            "column": span.column,
        }


class Prose:
    """`sections` and `tables`, which point at each other."""

    def __init__(self, rulebook: Rulebook, addresses: Addresses) -> None:
        self._references_in = rulebook.references_in
        self._addresses = addresses
        self.tables: dict[Table, Record] = {}
        self.sections = {
            section: self._section(book.name, section)
            for book in rulebook.books
            for section in book.document.sections
            if section.heading or section.blocks
        }

    def _section(self, book: str, section: Section) -> Record:
        parent = section.parent
        return {
            "id": self._addresses.ids.sections[section],
            "number": section.number or None,
            "title": section.title,
            "level": section.level,
            "parent": self._addresses.ids.sections[parent] if parent and parent.heading else None,
            "source": self._addresses.source(book, (section.heading or section.blocks[0]).line),
            "end_line": section.end_line,
            "blocks": [self._block(book, block) for block in section.blocks],
        }

    def _block(self, book: str, block: Block) -> Record:
        if isinstance(block, Table):
            self.tables[block] = self._table(book, block)
            return {"type": "table", "line": block.line, "table": self.tables[block]["id"]}
        if isinstance(block, ListBlock):
            items = [{**self._passage(text), "number": n, "depth": depth} for text, n, depth in block.items]
            return {"type": "list", "line": block.line, "items": items}
        if isinstance(block, Fence):
            return {"type": "code", "line": block.line, "text": "\n".join(t.plain for t in block.lines)}
        return {"type": "paragraph", **self._passage(block)}

    def _table(self, book: str, table: Table) -> Record:
        columns = [cell.plain for cell in table.header]
        return {
            "id": self._addresses.ids.tables[table],
            "section": self._addresses.ids.sections[table.section],
            "source": self._addresses.source(book, table.line),
            "columns": columns,
            "rows": [
                {
                    "line": row.line,
                    "cells": [cell.plain for cell in row.cells],
                    "marks": [
                        {**mark, "cell": index}
                        for index, cell in enumerate(row.cells)
                        for mark in self._marks(cell)
                    ],
                }
                for row in table.rows
            ],
        }

    def _passage(self, text: Text) -> Record:
        return {"line": text.line, "text": text.plain, "marks": self._marks(text)}

    def _marks(self, text: Text) -> list[Record]:
        marks: list[Record] = [
            {"kind": mark.kind, "start": mark.start, "end": mark.end}
            for mark in text.marks
            if mark.kind in _STYLES
        ]
        for _, citation, _, target, *_ in self._references_in.get(text, ()):
            place = {"start": citation.start, "end": citation.end}
            if target:
                marks.append({"kind": "reference", **place, "target": self._addresses.ids.of_target(target)})
            elif citation.kind == "link" and citation.key.startswith(("http://", "https://")):
                marks.append({"kind": "url", **place, "url": citation.key})
        return marks
