"""Merge conflicts. Only the first side of each is read."""

import re
from collections.abc import Iterator

from terhia_lint.document.structure import Damage
from terhia_lint.spans import Span

_MARKER = re.compile(r"(?:<{7,}|\|{7,}|>{7,})(?: .*)?|={7,}\s*")
_LONGEST_SIDE = 200  # lines, of a conflict that has lost a marker
_FENCES = ("```", "~~~")


def read_conflicts(path: str, lines: list[str]) -> Iterator[tuple[Damage, set[int]]]:
    """Each conflict, with the numbers of the lines to leave out: its markers and its other sides."""
    markers = [
        at
        for at, line in enumerate(lines)
        if line.startswith(("<", "|||", "=", ">")) and _MARKER.fullmatch(line)
    ]
    fences = [at for at, line in enumerate(lines) if line.startswith(_FENCES)] if markers else []
    fenced = set(zip(fences[::2], fences[1::2], strict=False))
    for group in _groups(lines, markers):
        first, last = group[0], group[-1]
        if lines[first][0] == "<" and lines[last][0] == ">":
            if (first - 1, last + 1) in fenced:
                continue  # a fenced block that holds a conflict and nothing else shows what one looks like
            parting = _parting(lines, group)
            left_out = {first, *range(parting, last + 1)}
        else:
            # Half resolved. A bare row of signs may be an ornament, and `=======` an underline.
            named = next((at for at in group if lines[at][0] in "<>" and _is_named(lines[at])), None)
            if named is None:
                continue
            around = (at for at in group if abs(at - named) < _LONGEST_SIDE)
            near = [at for at in around if all(map(str.strip, lines[min(at, named) : max(at, named)]))]
            first, last, left_out = near[0], near[-1], set(near)
        span = Span(path, first + 1, 1, first + 1, len(lines[first].rstrip()) + 1)
        yield Damage("merge-conflict", span, range(first + 1, last + 2)), {at + 1 for at in left_out}


def _groups(lines: list[str], markers: list[int]) -> Iterator[list[int]]:
    """The markers, cut before each `<<<<<<<` and after each `>>>>>>>`."""
    group: list[int] = []
    for at in markers:
        if group and (lines[at][0] == "<" or lines[group[-1]][0] == ">"):
            yield group
            group = []
        # git's markers have seven signs unless a repository asks for more, and then it names the sides.
        if lines[at][0] in "=|" or _is_named(lines[at]) or _width(lines[at]) == 7:
            group.append(at)
    if group:
        yield group


def _parting(lines: list[str], group: list[int]) -> int:
    """The marker that ends the first side."""
    inner = [at for at in group[1:-1] if _width(lines[at]) == _width(lines[group[0]])]
    underlines = {at for at in inner[:-1] if lines[at][0] == "=" and len(lines[at - 1]) == len(lines[at])}
    return next((at for at in inner if at not in underlines), group[-1])


def _width(marker: str) -> int:
    return len(marker.split()[0])


def _is_named(marker: str) -> bool:
    return len(marker.split()) > 1 and marker.rstrip()[-1] not in "<>"
