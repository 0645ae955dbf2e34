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
    # Where a character stands for several in raw, such as `&times;`: its end in plain → its end in raw.
    ends: dict[int, int]
    marks: list[Mark]


_SPECIAL = (
    r"[*_\\`\[\]<&~{^\n\t\f\u00a0\u00adÂÃâ\u0300-\u036f\u2000-\u200f\u2028\u202f\u2060\ufeff\ufb00-\ufb04]"
)
# A bare character class is searched far faster, so pairs are looked for only where the text has one.
_TRIGGER = re.compile(_SPECIAL)
_TRIGGER_OR_PAIR = re.compile(_SPECIAL + "|  |==|--")
_SIMPLE_EMPHASIS = re.compile(rf"(?<![\w*])(\*\*?+)(?=\w)([^{_SPECIAL[1:]}++)(?<! )\1(?![\w*])")
_TARGET = r"<[^<>\n]{0,500}>|(?:[^\s()]|\([^\s()]{0,99}\))*+"
_DESTINATION = rf"\((?P<target>{_TARGET})" + r"(?:\s+\"[^\"]{0,300}\")?\)"
_MARKUP = re.compile(
    r"(?P<run>\*+|_+)"
    r"|(?P<space>(?:\\(?=\n)|&nbsp;|<br ?/?>|\s)++)"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<ticks>`{1,3}+)(?P<code>[^`]{1,1000}+)(?P=ticks)"
    r"|\[\[(?P<page>[^\[\]|\\]{1,300}+)(?:\\?\|(?P<label>[^\[\]]{1,300}+))?\]\]"
    r"|(?P<open>\[)(?=(?:[^\[\]]|\[[^\[\]]{0,99}\]){0,500}+\]\()"
    rf"|(?P<close>\]){_DESTINATION}"
    r"|(?:<a\s+(?:name|id)=[\"']|\{#)(?P<anchor>[^\"<>{}\s]{1,300}?)(?:[\"']\s*/?>|\}$)"
    r"|(?P<hidden></?(?:a|b|i|u|em|strong|span|su[bp]|div|p|mark)(?:\s[^<>]{0,300})?>|~~"
    r"|\[\^[\w-]{1,40}\]:?|(?<= )\^[A-Za-z\d-]{4,40}$|(?<![^\s(])==(?=[^\s=])|(?<=[^\s=])==(?![\w=])"
    r"|[\u00ad\u200b-\u200f\u2060\ufeff])"
    r"|(?P<entity>&#?\w{2,8};)"
    r"|(?P<dash>(?<=[\w%)])--(?=[\w§+])|(?<![-|:])---(?![-|:]))"
    r"|(?P<garbled>[ÂÃ][\u00a0-¿—]|â[€ˆ†‰][^\x00-\x7f])"
    r"|(?P<ligature>[\ufb00-\ufb04])"
    r"|(?P<accents>[\u0300-\u036f]+)"
)
# Each edit replaces raw[start:end].
_Edits = list[tuple[int, int, str]]


def read_inline(raw: str) -> Inline | None:
    """The text of `raw` without its markup, or None where it has none."""
    paired = "  " in raw or ("-" in raw and "--" in raw) or ("=" in raw and "==" in raw)
    search = _TRIGGER_OR_PAIR.search if paired else _TRIGGER.search
    trigger = search(raw)
    if trigger is None:
        return None
    edits: _Edits = []
    marks: list[Mark] = []  # in raw positions until the edits are applied
    emphasis: dict[str, list[tuple[int, int]]] = {"*": [], "_": []}
    opened: list[int] = []
    while trigger:
        start = trigger.start()
        if not paired and (match := _SIMPLE_EMPHASIS.match(raw, start)):
            (inside, closing), end = match.span(2), match.end()
            edits += ((start, inside, ""), (closing, end, ""))
            marks.append(Mark("bold" if inside - start == 2 else "italic", inside, closing))
        elif match := _MARKUP.match(raw, start):
            end = match.end()
            if match["run"]:
                _pair_emphasis(raw, start, end, emphasis[raw[start]], edits, marks)
            elif match["open"]:
                opened.append(start)
            elif not match["close"]:
                _replace(raw, match, edits, marks)
            elif opened:
                _close_link(raw, opened.pop(), match, edits, marks)
        else:
            end = start + 1
        trigger = search(raw, end)
    edits.sort()
    return _apply(raw, edits, marks)


def _pair_emphasis(
    raw: str, start: int, end: int, waiting: list[tuple[int, int]], edits: _Edits, marks: list[Mark]
) -> None:
    before, after = raw[start - 1 : start], raw[end : end + 1]
    if end - start > 3 or (before.isalnum() and after.isalnum() and (raw[start] == "_" or after.isdigit())):
        return  # a blank to fill in, snake_case, or 2*3
    if before.strip() and (before.isalnum() or not after.isalnum()):
        while start < end and waiting:
            open_start, open_end = waiting.pop()
            width = min(2, end - start, open_end - open_start)
            edits += [(open_end - width, open_end, ""), (start, start + width, "")]
            marks.append(Mark("bold" if width == 2 else "italic", open_end, start))
            start += width
            if open_end - width > open_start:
                waiting.append((open_start, open_end - width))
    if start < end and after.strip() and (after.isalnum() or not before.isalnum()):
        waiting.append((start, end))


def _close_link(raw: str, opened: int, match: re.Match[str], edits: _Edits, marks: list[Mark]) -> None:
    image = raw[opened - 1 : opened] == "!"
    edits += [(opened - image, opened + 1, ""), (*match.span(), "")]
    target_at = match.start("target") + match["target"].startswith("<")
    marks.append(
        Mark("image" if image else "link", opened + 1, match.start(), match["target"].strip("<>"), target_at)
    )


def _replace(raw: str, match: re.Match[str], edits: _Edits, marks: list[Mark]) -> None:
    start, end = match.span()
    if match["space"]:
        edits.append((start, end, "" if raw[start - 1 : start] in ("", " ") else " "))
    elif match["escaped"]:
        edits.append((start, start + 1, ""))
    elif match["code"] or match["page"]:
        shown = "code" if match["code"] else "label" if match["label"] else "page"
        edits += [(start, match.start(shown), ""), (match.end(shown), end, "")]
        inside = match.start(shown)
        for part in re.finditer(r"\s{2,}|[^\S ]|\\(?=\|)", match[shown]):
            edits.append((inside + part.start(), inside + part.end(), "" if part[0] == "\\" else " "))
        if match["code"]:
            marks.append(Mark("code", *match.span(shown)))
        else:
            marks.append(Mark("wikilink", *match.span(shown), match["page"], match.start("page")))
    elif match["entity"]:
        from html import unescape

        edits.append((start, end, unescape(match[0])))
    elif match["dash"]:
        edits.append((start, end, "–" if end - start == 2 else "—"))
    elif match["garbled"]:
        # UTF-8 that some tool read as Windows-1252 and saved again.
        edits.append((start, end, match[0].encode("cp1252", "ignore").decode("utf-8", "ignore") or match[0]))
    elif match["ligature"]:
        edits.append((start, end, unicodedata.normalize("NFKC", match[0])))
    elif match["accents"]:
        start = max(start - 1, 0)
        edits.append((start, end, unicodedata.normalize("NFC", raw[start:end])))
    else:
        edits.append((start, end, ""))
        if match["anchor"]:
            marks.append(Mark("anchor", start, start, match["anchor"], match.start("anchor")))


def _apply(raw: str, edits: _Edits, marks: list[Mark]) -> Inline:
    parts: list[str] = []
    shifts = [(0, 0)]
    ends: dict[int, int] = {}
    plain_at: dict[int, int] = {}
    position = length = 0
    for start, end, replacement in edits:
        if start < position:
            continue
        parts += (raw[position:start], replacement)
        plain_at[start] = length = length + start - position
        plain_at[end] = length = length + len(replacement)
        shifts.append((length, end))
        if replacement and replacement != " ":
            ends[length] = end
        position = end
    parts.append(raw[position:])
    plain = "".join(parts)
    if plain.endswith(" "):  # left by markup at the end, such as a heading's id
        plain = plain.rstrip()
        plain_at = {at: min(index, len(plain)) for at, index in plain_at.items()}
    placed = [
        Mark(kind, plain_at[start], plain_at[end], target, target_at)
        for kind, start, end, target, target_at in marks
        if start in plain_at and end in plain_at
    ]
    if len(placed) > 1:
        placed.sort(key=lambda mark: (mark.start, -mark.end))
    return Inline(plain, shifts, ends, placed)
