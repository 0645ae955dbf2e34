"""Fences and comments that were opened and not closed, and whether anything is lost by them."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it.token import Token

_STRUCTURE = re.compile(r"[\s>]*+(?:#{1,6}\s|\|.*\|)")
_CHECKED = re.compile(r"[\d§]|\]\(|\[\[")


class _Fence(NamedTuple):
    opener: int
    end: int  # the closing line, or the first that is outside
    closed: bool
    token: "Token"


def holds_anything(lines: Iterable[str]) -> bool:
    """Is there a heading, a table, a citation or a number in these lines?"""
    return any(_STRUCTURE.match(line) or _CHECKED.search(line) for line in lines)


def stray_fence(lines: list[str], tokens: list["Token"]) -> int | None:
    """The index of the first line that opens a fence which was never closed, if text is lost to it."""
    fences = []
    for token in tokens:
        if token.type == "fence" and token.map:
            opener, end = token.map[0], token.map[0] + 1 + token.content.count("\n")
            fences.append(_Fence(opener, end, end < token.map[1], token))
    for index, (opener, end, closed, token) in enumerate(fences):
        # A line such as ```text cannot close a block, so it shows that another was meant to begin.
        inner = next((at for at in range(opener + 1, end) if _opens(lines[at], token.markup)), None)
        if inner is None and closed:
            continue
        if token.level:  # it ends with its list item or quote
            if not closed and any(map(_STRUCTURE.match, lines[opener + 1 : end])):
                return opener
            continue
        stray = _likeliest(lines, [each for each in fences[: index + 1] if each.token.markup == token.markup])
        if holds_anything(islice(lines, stray + 1, inner)):
            return stray
    return None


def _opens(line: str, marker: str) -> bool:
    info = line.lstrip(marker[0])
    return line.startswith(marker) and bool(info) and marker[0] not in info


def _likeliest(lines: list[str], fences: list[_Fence]) -> int:
    """The last fence is open. Any earlier opener may be the stray one, with all after it inside out."""
    best, least, cost = fences[-1].opener, 0, 0
    for fence, following in zip(fences[-2::-1], fences[::-1], strict=False):
        if following.token.info.strip() or not fence.closed:
            break
        cost += _unlike_code(lines[fence.end + 1 : following.opener])
        cost -= _unlike_code(lines[fence.opener + 1 : fence.end])
        if cost < least:
            best, least = fence.opener, cost
    return best


def _unlike_code(lines: list[str]) -> int:
    """Code seldom holds headings and tables, or begins or ends with a blank line."""
    edges = sum(not line for line in lines[:1] + lines[-1:])
    return 5 * edges + sum(5 if _STRUCTURE.match(line) else not line for line in lines)
