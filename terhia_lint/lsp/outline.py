"""A document's headings as the editor's outline."""

from lsprotocol import types

from terhia_lint.document.structure import Document, Section
from terhia_lint.lsp.positions import to_range
from terhia_lint.spans import Span


def outline(document: Document) -> list[types.DocumentSymbol]:
    return _symbols(document, document.sections[0])


def _symbols(document: Document, parent: Section) -> list[types.DocumentSymbol]:
    lines = document.lines
    return [
        types.DocumentSymbol(
            name=section.heading.plain.strip() or "(untitled)",
            kind=types.SymbolKind.String,
            range=to_range(lines, _whole(document, section)),
            selection_range=to_range(lines, section.heading.span()),
            children=_symbols(document, section),
        )
        for section in parent.children
        if section.heading
    ]


def _whole(document: Document, section: Section) -> Span:
    last = document.lines[section.end_line - 1]
    return Span(document.path, section.line, 1, section.end_line, len(last) + 1)
