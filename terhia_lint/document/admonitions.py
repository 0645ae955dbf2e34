"""Boxes whose content is Markdown, though CommonMark takes it for code or for part of a paragraph."""

import re

from markdown_it.rules_block import StateBlock

from terhia_lint.document.visible import ADMONITION

_OPTION = re.compile(r"title: *(?P<title>.*)|(?:collapse|icon|color):.*|:[\w-]+:(?: .*)?")
_INDENTED = re.compile(r"(?:!!!|\?\?\?\+?) +[\w -]+(?:\"(?P<title>.*)\")?$|===\+? +\"(?P<tab>.*)\"$")
_COLONS = re.compile(r":{3,}+ *+(?:\{[^{}]*+\}|[\w-]++)? *+(?P<title>.*)")
_LONGEST_BOX = 2000  # lines


def content_of(state: StateBlock, index: int) -> str:
    """A line without the margins of the lists and quotes that are open."""
    return state.src[state.bMarks[index] + state.tShift[index] : state.eMarks[index]]


def push_title(state: StateBlock, index: int, title: str) -> None:
    """A paragraph that is the end of a line."""
    if title:
        state.push("paragraph_open", "p", 1)
        token = state.push("inline", "", 0)
        token.content, token.map = title, [index, index + 1]
        state.push("paragraph_close", "p", -1)


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = state.src[state.bMarks[start] + state.tShift[start]]
    if first not in "`~!?=:" or state.is_code_block(start):
        return False
    rule = _fenced if first in "`~" else _colons if first == ":" else _indented
    return rule(state, start, end, silent)


def _fenced(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Obsidian's ```ad-note and MyST's ```{note}. One that is not closed is left to the rule for fences."""
    opener = ADMONITION.match(content_of(state, start))
    if opener is None or silent:
        return False
    below = range(start + 1, min(end, start + _LONGEST_BOX))
    last = next((at for at in below if content_of(state, at).startswith(opener[1])), 0)
    if not last or content_of(state, last).strip(opener[1][0]):
        return False
    first = start + 1
    while first < last and (option := _OPTION.fullmatch(content_of(state, first))):
        push_title(state, first, option["title"] or "")
        first += 1
    _read_inside(state, first, last)
    state.line = last + 1
    return True


def _indented(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs' `!!! note "Title"` and `=== "Tab"`, with their content indented below."""
    content = content_of(state, start)
    opener = _INDENTED.match(content)
    if opener is None or silent:
        return opener is not None
    push_title(state, start, content[content.index('"') :] if opener.lastgroup else "")
    indent, state.blkIndent = state.blkIndent, state.sCount[start] + 4
    below = (at for at in range(start + 1, end) if not state.isEmpty(at))
    last = next((at for at in below if state.sCount[at] < state.blkIndent), end)
    _read_inside(state, start + 1, last)
    state.blkIndent, state.line = indent, last
    return True


def _colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The `:::note` and `:::` of Docusaurus, VitePress and Pandoc, between which the text is as usual."""
    marker = _COLONS.match(content_of(state, start))
    if marker and not silent:
        push_title(state, start, marker["title"])
        state.line = start + 1
    return marker is not None


def _read_inside(state: StateBlock, first: int, end: int) -> None:
    outer, state.lineMax = state.lineMax, end
    state.push("admonition_open", "aside", 1).map = [first - 1, end]
    state.md.block.tokenize(state, first, end)
    state.push("admonition_close", "aside", -1)
    state.lineMax = outer
