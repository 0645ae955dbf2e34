"""Block structure, from markdown-it, with our own rules for what is not quite Markdown.

Only the margins of the lines that it is given differ from the file, so columns are counted from a line's end.
"""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from terhia_lint.document.admonitions import admonition, content_of, push_title
from terhia_lint.document.inline import Piece
from terhia_lint.document.layout import Layout, ends_mid_sentence
from terhia_lint.document.limits import MAX_NESTING, too_deep
from terhia_lint.document.markers import as_markdown, continues_sentence, is_underlined_title, margin_of
from terhia_lint.document.markup import Parser, destination
from terhia_lint.document.tables import TableReader
from terhia_lint.document.visible import Line, Visible

_CALLOUT = re.compile(r"\[![\w-]{1,30}\][+-]?\s*")
_SCRIPT = re.compile(r"<(script|style)\b")
_LABEL = re.compile(r"\[(?:[^\\\]]|\\.)*+\]:", re.DOTALL)
_ENDS_TABLE = (rules_block.heading, rules_block.fence, rules_block.blockquote, rules_block.list_block)
_LONGEST_LAZY_QUOTE = 50  # lines; past these, a quote goes on only in lines that begin with `>`
_WIDEST_MARGIN = 12 * MAX_NESTING


class Blocks(NamedTuple):
    tokens: list[Token]  # their maps index the visible lines; a table's has its reader in `meta`
    definitions: dict[str, Piece]


class _Book(NamedTuple):
    path: str
    lines: list[Line]
    layout: Layout
    definitions: dict[str, Piece]


def read_blocks(path: str, visible: Visible, layout: Layout) -> Blocks:
    source = []
    for number, line in visible.lines:
        if line and not line[0].isalpha() and (margin := margin_of(line)):
            rest = line[len(margin) :]
            if (comment := visible.blanked.get(number, len(margin))) < len(margin):
                margin = margin[:comment] + margin[comment:].lstrip()
            if rest and len(margin) > _WIDEST_MARGIN and len(margin.split()) > MAX_NESTING:
                raise too_deep(path, number)
            line = as_markdown(margin) + rest
        source.append(line)
    book, parser = _Book(path, visible.lines, layout, {}), _parser(plain=layout.plain)
    tokens: list[Token] = []
    parser.block.parse("\n".join(source) + "\n", parser, {"book": book}, tokens)
    return Blocks(tokens, book.definitions)


@cache
def _parser(*, plain: bool) -> MarkdownIt:
    parser = Parser("zero", {"maxNesting": 2 * MAX_NESTING + 4, "html": True, "inline_definitions": True})
    ruler = parser.block.ruler
    # In plain text, deep indentation is only layout.
    ruler.enable(["fence", "blockquote", "hr", "heading", "lheading", *([] if plain else ["code"])])
    ruler.enable(["table", "list", "reference", "html_block"])
    ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    ruler.at("list", _list, {"alt": ["paragraph", "reference", "blockquote"]})
    ruler.at("blockquote", _quote, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    ruler.at("reference", _definition)
    ruler.at("html_block", _script)
    ruler.before("fence", "admonition", admonition, {"alt": ["paragraph", "reference", "blockquote"]})
    ruler.before("reference", "callout", _callout, {"alt": ["paragraph"]})
    ruler.before("paragraph", "scraped", _scraped_line, {"alt": ["paragraph", "blockquote"]})
    return parser


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it finds a sound table, but drops its columns and surplus cells. So the rows are cut here."""
    if "|" not in content_of(state, start):
        return False
    book: _Book = state.env["book"]

    def line_at(index: int) -> Line:
        if index >= end:
            return 0, ""
        number, line = book.lines[index]
        length = state.eMarks[index] - state.bMarks[index] - state.tShift[index]
        return number, line[-length:].rjust(len(line)) if length > 0 else ""

    def opens_block(index: int) -> bool:
        return any(rule(state, index, end, True) for rule in _ENDS_TABLE)

    reader = TableReader(book.path, line_at, opens_block, start)
    if rules_block.table(state, start, end, True):
        reader.read_header(start + 1)
    elif not reader.recover_head():
        return False
    if silent:
        return True
    last = state.tokens[-1] if state.tokens else None
    if last and last.type == "table" and last.map and last.map[1] == start:
        reader.note("run-together", start)
    reader.read_rows()
    if not (reader.header or reader.rows):
        return False
    token = state.push("table", "table", 0)
    token.map, token.meta, state.line = [start, reader.index], {"reader": reader}, reader.index
    return True


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = state.src[state.bMarks[start] + state.tShift[start]]
    if first not in "-*+0123456789":
        return False
    lines: list[Line] = state.env["book"].lines
    if not silent:
        return not is_underlined_title(lines, start) and rules_block.list_block(state, start, end, False)
    parent = state.parentType
    if lines[start][1][0].isdigit() and " " in lines[start][1] and not state.level:
        state.parentType = "root"  # Markdown itself lets only a list that starts at 1 interrupt a paragraph
    interrupts = rules_block.list_block(state, start, end, True)
    state.parentType = parent
    return interrupts and not continues_sentence(lines, start)


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it looks ahead from each quote to the next blank line, however far that is."""
    if state.src[state.bMarks[start] + state.tShift[start]] != ">":
        return False
    if not silent:
        far = range(start + _LONGEST_LAZY_QUOTE, end)
        end = next((index for index in far if not content_of(state, index).startswith(">")), end)
    return rules_block.blockquote(state, start, end, silent)


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A link definition, and where its destination stands. A footnote is text."""
    if content_of(state, start).startswith("[^") or not rules_block.reference(state, start, end, silent):
        return False
    book: _Book = state.env["book"]
    written = "\n".join(content_of(state, index) for index in range(start, state.line))
    label = _LABEL.match(written)
    at, target = destination(written, label.end() if label else 0, len(written))
    number, line = book.lines[start + written.count("\n", 0, at)]
    column = len(line) - len(written[at:].partition("\n")[0])
    book.definitions.setdefault(state.tokens[-1].meta["id"], (number, column, target))
    return True


def _script(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Other HTML blocks are read as Markdown, so that a `<div>` hides no rule."""
    tag = _SCRIPT.match(content_of(state, start))
    closed = tag is not None and state.src.find(f"</{tag[1]}>", state.bMarks[start]) >= 0
    return closed and rules_block.html_block(state, start, end, silent)


def _callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The title of a callout is a paragraph of its own."""
    content = content_of(state, start)
    match = _CALLOUT.match(content)
    if match is None or ">" not in margin_of(state.env["book"].lines[start][1]):
        return False
    if not silent:
        state.line = start + 1
        push_title(state, start, content[match.end() :])
    return True


def _scraped_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """In scraped text each line ends the paragraph above, unless that was plainly cut off."""
    book: _Book = state.env["book"]
    if not (silent and book.layout.scraped):
        return False
    above, line = book.lines[start - 1][1], book.lines[start][1]
    return not margin_of(line) and not (ends_mid_sentence(above) and (line[0].islower() or above[-1] == ","))
