"""Inline markup, as markdown-it reads it. Its tokens have no positions, so each rule's reach is noted."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkLabel
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.token import Token

from terhia_lint.document.foreign import read_foreign
from terhia_lint.document.inline import Definitions, Mark, Markup, Piece
from terhia_lint.document.tags import read_tags

_STOP = re.compile(r"[*_\\`\[\]<&~{!$]")
_WIKILINK = re.compile(r"\[\[(?P<page>[^\[\]|\\]{1,300}+)(?:\\?\|(?P<label>[^\[\]]{1,300}+))?\]\](?!\()")
_TIMES = re.compile(r"(?<=[^\W_])\*{1,2}+(?=\d)")
_NOT_SPACE = re.compile(r"\S|$")
# Stands for any text between two delimiters, which markdown-it pairs by their places among the tokens.
_TEXT = Token("text", "", 0)


class Parser(MarkdownIt):
    """Links are followed and never rendered, so their targets stay as they were written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


@dataclass
class _Notes:
    definitions: Definitions
    found: Markup
    has_inline_links: bool
    tags: list[tuple[int, int]] = field(default_factory=list)
    places: dict[Piece, int] = field(default_factory=dict)  # of each definition that is used


def read_markup(raw: str, definitions: Definitions) -> Markup:
    notes = _Notes(definitions, Markup([], [], [], []), "](" in raw)
    references = _References(definitions)
    tokens = _PARSER.inline.parse(raw, _PARSER, {"notes": notes, "references": references}, [])
    edits, marks = notes.found.edits, notes.found.marks
    opened: list[int] = []
    for token in tokens:
        if not (token.nesting and token.map):
            continue
        start, end = token.map
        # Of the two delimiters on each side of bold text, the inner one is the token.
        wider = token.tag == "strong"
        if token.nesting > 0:
            edits.append((start - wider, end, ""))
            opened.append(end)
        elif token.tag == "s":
            edits.append((opened.pop() - 2, end, ""))
        else:
            edits.append((start, end + wider, ""))
            marks.append(Mark("bold" if wider else "italic", opened.pop(), start))
    if notes.tags:
        read_tags(raw, notes.tags, notes.found)
    return notes.found


class _References:
    """The definitions, as markdown-it looks them up."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions

    def get(self, label: str, default: None = None) -> dict[str, str] | None:
        return {"href": "", "title": ""} if label in self._definitions else default


def _step(state: StateInline, silent: bool) -> bool:
    """Run only the rule that this character can start, or else pass over the text to the next such one."""
    start = state.pos
    character = state.src[start]
    rule = _RULES.get(character)
    if rule and rule(state, None if silent else state.env["notes"]):
        return True
    # Brackets are counted one by one while the end of a link's text is sought.
    stop = None if character in "[]" else _STOP.search(state.src, start + 1, state.posMax)
    state.pos = start + 1 if character in "[]" else stop.start() if stop else state.posMax
    if not silent:
        state.tokens.append(_TEXT)
    return True


def _delimiters(state: StateInline, notes: _Notes | None) -> bool:
    at, first = state.pos, len(state.tokens)
    if notes is None:
        return False
    if times := _TIMES.match(state.src, at):
        state.pos = times.end()
        state.tokens.append(_TEXT)
        return True
    if not (strikethrough if state.src[at] == "~" else emphasis).tokenize(state, False):
        return False
    for token in state.tokens[first:]:
        token.map = [at, at := at + len(token.content)]
    return True


def _escape(state: StateInline, notes: _Notes | None) -> bool:
    start = state.pos
    if _foreign(state, notes):
        return True
    if not rules_inline.escape(state, notes is None):
        return False
    if notes and state.tokens[-1].content != state.src[start : state.pos]:
        notes.found.edits.append((start, start + 1, ""))
    return True


def _entity(state: StateInline, notes: _Notes | None) -> bool:
    start = state.pos
    if not rules_inline.entity(state, notes is None):
        return False
    if notes:
        character = state.tokens[-1].content
        shown = " " if character.isspace() else character.strip("\u00ad\u200b\u200c\u200d\u2060")
        notes.found.edits.append((start, state.pos, shown))
    return True


def _code(state: StateInline, notes: _Notes | None) -> bool:
    start = state.pos
    rules_inline.backtick(state, True)
    if notes:
        written = state.src[start : state.pos]
        if content := written.strip("`"):
            padded = content[0] in " \n" and content[-1] in " \n" and not content.isspace()
            margin = (len(written) - len(content)) // 2 + padded
            _show(state, notes, start, Mark("code", start + margin, state.pos - margin))
            notes.found.verbatim.append((start + margin, state.pos - margin))
        state.tokens.append(_TEXT)
    return True


def _angle(state: StateInline, notes: _Notes | None) -> bool:
    start = state.pos
    if rules_inline.autolink(state, True):
        if notes:
            first, last = start + 1, state.pos - 1
            _show(state, notes, start, Mark("link", first, last, state.src[first:last], first))
            notes.found.verbatim.append((first, last))
    elif not rules_inline.html_inline(state, True):
        return False
    elif notes:
        notes.tags.append((start, state.pos))
        state.tokens.append(_TEXT)
    return True


def _foreign(state: StateInline, notes: _Notes | None) -> bool:
    end = read_foreign(state.src, state.pos, state.posMax, notes.found if notes else None)
    if end:
        state.pos = end
        state.tokens.extend([_TEXT] if notes else [])
    return bool(end)


def _bracket(state: StateInline, notes: _Notes | None) -> bool:
    start = state.pos
    if wiki := _WIKILINK.match(state.src, start, state.posMax):
        state.pos = wiki.end()
        if notes:
            shown = wiki.span("label" if wiki["label"] else "page")
            _show(state, notes, start, Mark("wikilink", *shown, wiki["page"], wiki.start("page")))
            notes.found.verbatim.append(shown)
        return True
    image = state.src[start] == "!"
    if not (notes is None or notes.definitions or notes.has_inline_links):
        return False
    if not (rules_inline.image if image else rules_inline.link)(state, True):
        return False
    if notes:
        first, last = start + image + 1, parseLinkLabel(state, start + image, not image)
        target = _target(state, notes, first, last)
        _show(state, notes, start, Mark("image" if image else "link", first, last, *target))
        around, marks = (state.pos, state.posMax), notes.found.marks
        inner = len(marks)
        state.pos, state.posMax = first, last
        state.push("link_open", "a", 1)
        state.md.inline.tokenize(state)
        state.push("link_close", "a", -1)
        state.pos, state.posMax = around
        if image:  # its description is plain text
            del marks[inner:]
    return True


def _target(state: StateInline, notes: _Notes, first: int, last: int) -> tuple[str, int]:
    """The target of the link just read, whose text is `src[first:last]`, and where it is written."""
    if state.src[state.pos - 1] == ")":
        at, target = destination(state.src, last + 2, state.pos - 1)
        return target, at
    label = state.src[last + 2 : state.pos - 1] or state.src[first:last]
    piece = notes.definitions[normalizeReference(label)]
    used = notes.found.destinations
    if piece not in notes.places:
        notes.places[piece] = notes.places[used[-1]] + len(used[-1][2]) + 1 if used else len(state.src) + 1
        used.append(piece)
    return piece[2], notes.places[piece]


def destination(source: str, start: int, end: int) -> tuple[int, str]:
    """Where the link destination in `source[start:end]` begins, and how it is written."""
    start = match.start() if (match := _NOT_SPACE.search(source, start, end)) else end
    found = parseLinkDestination(source, start, end)
    pointed = source.startswith("<", start)
    return start + pointed, source[start + pointed : found.pos - pointed] if found.ok else ""


def _show(state: StateInline, notes: _Notes, start: int, mark: Mark) -> None:
    """Of all that a rule has read from `start`, only the marked part is seen."""
    notes.found.edits.extend(((start, mark.start, ""), (mark.end, state.pos, "")))
    notes.found.marks.append(mark)
    state.tokens.append(_TEXT)


_RULES: dict[str, Callable[[StateInline, _Notes | None], bool]] = {
    **dict.fromkeys("*_~", _delimiters),
    **dict.fromkeys("[!", _bracket),
    "\\": _escape,
    "&": _entity,
    "`": _code,
    "<": _angle,
    **dict.fromkeys("{$", _foreign),
}
_PARSER = Parser("zero", {"html": True})
_PARSER.inline.ruler.at("text", _step)
_PARSER.inline.ruler2.enableOnly(["balance_pairs", "strikethrough", "emphasis"])
