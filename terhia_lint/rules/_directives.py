"""The `<!-- terhia-lint: ignore -->` comments of a book, and the lines that each covers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.document.sections import block_texts
from terhia_lint.document.structure import Block, Comment, Document, Fence, ListBlock, Table
from terhia_lint.document.text import Text
from terhia_lint.spans import Span

FORMS = ("ignore", "ignore-next", "ignore-section", "ignore-file")
_DIRECTIVE = r"(?is)\s*terhia-lint\s*:\s*(?P<form>\w*(?:-\w+)*)(?P<rest>.*)"
# Editors turn a typed -- into a dash, so any dash will do.
_REASON = r"--|[—–#(\"“]|\s-\s|:\s|\breason\s*[:=]"


class Directive(NamedTuple):
    span: Span
    form: str
    rules: tuple[str, ...]  # none means all
    lines: range


def read_directives(document: Document) -> Iterator[Directive]:
    for comment in document.comments:
        match = re.match(_DIRECTIVE, comment.content) if "terhia-lint" in comment.content.lower() else None
        if match and not _is_indented_code(document, comment):
            form = match["form"].lower()
            names = re.split(_REASON, match["rest"], maxsplit=1)[0]
            rules = tuple(re.findall(r"[^\s,\[\]=:`]+", names.lower()))
            yield Directive(comment.span, form, rules, _covered(document, comment.span, form))


def _covered(document: Document, span: Span, form: str) -> range:
    if form == "ignore":
        return range(span.line, span.end_line + 1)
    if form == "ignore-next":
        return _next_block(document, span)
    if form == "ignore-section":
        section = [section for section in document.sections if section.line <= span.line][-1]
        # Before the first heading, the section is the preamble and not the whole book.
        last = section.end_line if section.heading or not section.children else section.children[0].line - 1
        return range(section.line, last + 1)
    return range(1, len(document.lines) + 1) if form == "ignore-file" else range(0)


def _next_block(document: Document, span: Span) -> range:
    """The next block or, from inside a table, list or paragraph, its next row, item or lines."""
    text = next((text for text in document.texts if _last_line(text) > span.end_line), None)
    if text is None:
        return range(0)
    texts = next((texts for texts in map(block_texts, text.section.blocks) if texts[:1] == [text]), [text])
    return range(max(text.line, span.end_line + 1), _last_line(texts[-1]) + 1)


def _last_line(text: Text) -> int:
    return text.raw_span(0, len(text.raw)).end_line


def _is_indented_code(document: Document, comment: Comment) -> bool:
    line = comment.span.line
    if not document.lines[line - 1].expandtabs(4).startswith("    "):
        return False
    earlier = [block for section in document.sections for block in section.blocks if block.line <= line]
    block: Block | None = earlier[-1] if earlier else None
    if isinstance(block, ListBlock):
        return False
    continues = isinstance(block, Table | Text) and _last_line(block_texts(block)[-1]) >= line - 1
    return isinstance(block, Fence) or not continues
