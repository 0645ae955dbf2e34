"""Marks at the start of a line that Markdown and the author may take differently."""

import re
from itertools import takewhile

from terhia_lint.document.layout import ends_mid_sentence
from terhia_lint.document.visible import Line

_NEAR = 30  # lines
_BULLETS = "•◦▪▫‣●○■"
_MARGIN = re.compile(rf"(?:[\s>{_BULLETS}]|(?:[-*+]|\d{{1,9}}[.)])(?=\s|$))*+(?:#{{1,6}}+\s++)?")
_BULLET = re.compile(rf"[{_BULLETS}](\s?)")
_ODD_SPACE = re.compile(r"[^\S \t]")
_MARKER = re.compile(r"([\s>]*+)([-*+]|\d{1,9}[.)])\s")


def margin_of(line: str) -> str:
    """The indentation, quote marks, list markers and heading mark that a line begins with."""
    match = _MARGIN.match(line)
    return match[0] if match else ""


def as_markdown(margin: str) -> str:
    """With Markdown's own bullets and spaces."""
    return _ODD_SPACE.sub(" ", _BULLET.sub(lambda bullet: "-" + (bullet[1] or " "), margin))


def is_underlined_title(lines: list[Line], index: int) -> bool:
    """`2. Combat` above a row of dashes is a heading, and no list."""
    below = lines[index + 1][1] if index + 1 < len(lines) else ""
    return lines[index][1][0].isdigit() and below.startswith(("---", "===")) and not below.strip(below[0])


def continues_sentence(lines: list[Line], index: int) -> bool:
    """As in `2d6` / `+ 3 damage`, or `at level` / `5. Then`: a marker with no other item of its list near."""
    opening = _MARKER.match(lines[index][1])
    if opening is None:
        return False
    margin, marker = opening.groups()
    above = lines[index - 1][1]
    if marker[0].isdigit():
        # Markdown itself lets only a list that starts at 1 interrupt a paragraph.
        if not (ends_mid_sentence(above) or (len(above) > 40 and marker[:-1] != "1")):
            return False
        sibling = re.compile(rf"{re.escape(margin)}(\d{{1,9}})[.)]\s")
        near = lines[max(0, index - _NEAR) : index + _NEAR]
        numbers = {int(match[1]) for _, other in near if (match := sibling.match(other))}
        counted = numbers & {int(marker[:-1]) - 1, int(marker[:-1]) + 1}
        return not counted and not any(map(sibling.match, _neighbours(lines, index)))
    if not ends_mid_sentence(above):
        return False
    if marker == "+":
        earlier = _neighbours(lines, index, below=False)
        return not any(other.lstrip("> \t").startswith("+ ") for other in (earlier[0], earlier[-1]))
    operands = above[-1] in "0123456789)" and lines[index][1][len(margin) + 2 :][:1].isdigit()
    return operands and not any(other.startswith(f"{margin}{marker} ") for other in _neighbours(lines, index))


def _neighbours(lines: list[Line], index: int, *, below: bool = True) -> list[str]:
    """The lines above this one and then those below, nearest first, as far as a blank line."""
    sides = [lines[max(0, index - _NEAR) : index][::-1], lines[index + 1 : index + _NEAR] if below else []]
    return [line for side in sides for line in takewhile(bool, (line for _, line in side))]
