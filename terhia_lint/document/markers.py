"""Marks at the start of a line that Markdown takes for structure, and the author did not mean so."""

import re
from itertools import takewhile

from terhia_lint.document.layout import ends_mid_sentence
from terhia_lint.document.shapes import TEXT, Shape
from terhia_lint.document.visible import Line

_NEAR = 30  # lines


def as_meant(lines: list[Line], index: int, shape: Shape, *, opens: bool) -> Shape:
    """Take back a list marker that begins an underlined heading, or that wrapping put at a line's start."""
    line = lines[index][1]
    marker = line[: shape.column].rsplit(">", 1)[-1].strip()
    if not marker or marker[0] == "#" or len(marker.split()) > 1:
        return shape
    margin = line[: line.rindex(marker, 0, shape.column)]
    if opens:
        below = lines[index + 1][1] if index + 1 < len(lines) else ""
        is_text = line[0].isdigit() and below.startswith(("---", "===")) and not below.strip(below[0])
    else:
        is_text = _continues_sentence(lines, index, margin, marker)
    return Shape(re.sub(r"[^>\t]", " ", margin) + TEXT, len(margin)) if is_text else shape


def _continues_sentence(lines: list[Line], index: int, margin: str, marker: str) -> bool:
    """As in `2d6` / `+ 3 damage`, or `at level` / `5. Then`: a marker with no other item of its list near."""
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
    if marker not in "+-*" or not ends_mid_sentence(above):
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
