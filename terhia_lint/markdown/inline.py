"""Inline markup is taken out of a run of text, and every character keeps its way back to the source."""

import re
import unicodedata
from typing import Literal, NamedTuple

MarkKind = Literal["bold", "italic", "code", "link", "wikilink", "image", "anchor"]


class Mark(NamedTuple):
    """Markup around `plain[start:end]`. A link or anchor has a `target`, at `target_at` in the raw text."""

    kind: MarkKind
    start: int
    end: int
    target: str = ""
    target_at: int = 0


class Inline(NamedTuple):
    plain: str
    # (index in plain, index in raw) wherever the distance between the two changes.
    shifts: list[tuple[int, int]]
    marks: list[Mark]


_TRIGGER = re.compile(r"[*_\\`\[\]<&~\n\t\u00a0\u00ad\u0300-\u036f\u2000-\u200d\u202f\u2060\ufeff]|  ")
_TARGET = r"<[^<>\n]{0,500}>|(?:[^\s()]|\([^\s()]{0,99}\)){0,500}+"
_DESTINATION = rf"\((?P<target>{_TARGET})" + r"(?:\s+\"[^\"]{0,300}\")?\)"
_MARKUP = re.compile(
    r"(?P<run>\*+|_+)"
    r"|(?P<space>(?:\\(?=\n)|&nbsp;|<br ?/?>|\s)++)"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`{1,3}+)(?P<code>[^`]{1,1000}+)(?P=ticks)"
    r"|\[\[(?P<page>[^\[\]|\n\\]{1,300}+)(?:\\?\|(?P<label>[^\[\]\n]{1,300}+))?\]\]"
    r"|(?P<open>\[)(?=(?:[^\[\]]|\[[^\[\]]{0,99}\]){0,500}+\]\()"
    rf"|(?P<close>\]){_DESTINATION}"
    r"|<a\s+(?:name|id)=[\"'](?P<anchor>[^\"'<>]{1,200})[\"']\s*/?>"
    r"|(?P<hidden></?(?:a|b|i|u|em|strong|span|su[bp]|div|p|mark)(?:\s[^<>]{0,300})?>|~~|[\u00ad\u200b-\u200d\u2060\ufeff])"
    r"|(?P<entity>&#?\w{2,8};)"
    r"|(?P<accents>[\u0300-\u036f]+)"
)


def read_inline(raw: str) -> Inline | None:
    """The text of `raw` without its markup, or None where it has none."""
    trigger = _TRIGGER.search(raw)
    if trigger is None:
        return None
    # Each edit replaces raw[start:end]; marks are in raw positions until the edits are applied.
    edits: list[tuple[int, int, str]] = []
    marks: list[Mark] = []
    emphasis: list[tuple[str, int, int]] = []
    opened: list[int] = []
    while trigger:
        match = _MARKUP.match(raw, trigger.start())
        if match is None:
            trigger = _TRIGGER.search(raw, trigger.end())
            continue
        start, end = match.span()
        if match["run"]:
            _pair_emphasis(raw, start, end, emphasis, edits, marks)
        elif match["open"]:
            opened.append(start)
        elif match["close"]:
            if opened:
                _close_link(raw, opened.pop(), match, edits, marks)
        else:
            _replace(raw, match, edits, marks)
        trigger = _TRIGGER.search(raw, end)
    return _apply(raw, sorted(edits), marks)


def _pair_emphasis(
    raw: str,
    start: int,
    end: int,
    waiting: list[tuple[str, int, int]],
    edits: list[tuple[int, int, str]],
    marks: list[Mark],
) -> None:
    char, before, after = raw[start], raw[start - 1 : start], raw[end : end + 1]
    if end - start > 3 or (before.isalnum() and after.isalnum() and (char == "_" or after.isdigit())):
        return  # a blank to fill in, snake_case, or 2*3
    if before.strip() and (before.isalnum() or not after.isalnum()):
        while start < end and waiting and waiting[-1][0] == char:
            _, open_start, open_end = waiting.pop()
            width = min(2, end - start, open_end - open_start)
            edits += [(open_end - width, open_end, ""), (start, start + width, "")]
            marks.append(Mark("bold" if width == 2 else "italic", open_end, start))
            start += width
            if open_end - width > open_start:
                waiting.append((char, open_start, open_end - width))
    if start < end and after.strip() and (after.isalnum() or not before.isalnum()):
        waiting.append((char, start, end))


def _close_link(
    raw: str, opened: int, match: re.Match[str], edits: list[tuple[int, int, str]], marks: list[Mark]
) -> None:
    image = raw[opened - 1 : opened] == "!"
    edits += [(opened - image, opened + 1, ""), (*match.span(), "")]
    target_at = match.start("target") + match["target"].startswith("<")
    marks.append(
        Mark("image" if image else "link", opened + 1, match.start(), match["target"].strip("<>"), target_at)
    )


def _replace(raw: str, match: re.Match[str], edits: list[tuple[int, int, str]], marks: list[Mark]) -> None:
    start, end = match.span()
    if match["space"]:
        edits.append((start, end, "" if raw[start - 1 : start] == " " else " "))
    elif match["escaped"]:
        edits.append((start, start + 1, ""))
    elif match["code"] or match["page"]:
        shown = "code" if match["code"] else "label" if match["label"] else "page"
        edits += [(start, match.start(shown), ""), (match.end(shown), end, "")]
        if match["code"]:
            marks.append(Mark("code", *match.span(shown)))
        else:
            marks.append(Mark("wikilink", *match.span(shown), match["page"], match.start("page")))
    elif match["entity"]:
        from html import unescape

        edits.append((start, end, unescape(match[0])))
    elif match["accents"]:
        start = max(start - 1, 0)
        edits.append((start, end, unicodedata.normalize("NFC", raw[start:end])))
    else:
        edits.append((start, end, ""))
        if match["anchor"]:
            marks.append(Mark("anchor", start, start, match["anchor"], match.start("anchor")))


def _apply(raw: str, edits: list[tuple[int, int, str]], marks: list[Mark]) -> Inline:
    parts: list[str] = []
    shifts = [(0, 0)]
    plain_at: dict[int, int] = {}
    position = length = 0
    for start, end, replacement in edits:
        if start < position:
            continue
        parts += (raw[position:start], replacement)
        plain_at[start] = length = length + start - position
        plain_at[end] = length = length + len(replacement)
        shifts.append((length, end))
        position = end
    parts.append(raw[position:])
    placed = [
        Mark(kind, plain_at[start], plain_at[end], target, target_at)
        for kind, start, end, target, target_at in marks
        if start in plain_at and end in plain_at
    ]
    placed.sort(key=lambda mark: (mark.start, -mark.end))
    return Inline("".join(parts), shifts, placed)
