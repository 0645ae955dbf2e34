"""Figures that a passage's own arithmetic works out from numbers that are stale."""

import re
from collections.abc import Iterator, Mapping
from copy import copy

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.arithmetic import check_arithmetic, may_have_arithmetic
from terhia_lint.language.numbers import NUMERAL, read_number
from terhia_lint.model.building import Model
from terhia_lint.model.figures import Figure
from terhia_lint.model.passages import Group, Passage


def results_of(model: Model, passage: Passage, rewritings: Mapping[int, str]) -> Iterator[Reading]:
    """The results that add up now, and would not once the figures at those starts were rewritten."""
    if not may_have_arithmetic(passage):
        return
    right = {r.figure.start for r in check_arithmetic(passage, model.context) if r.state == "agrees"}
    rewritten = copy(passage)
    rewritten.groups = {
        at: Group(
            at,
            group.shape,
            tuple(tuple(_as(f, rewritings.get(f.start)) for f in step) for step in group.steps),
        )
        for at, group in passage.groups.items()
    }
    for reading in check_arithmetic(rewritten, model.context) if right else ():
        if reading.state == "disagrees" and reading.figure.start in right - rewritings.keys():
            yield reading


def _as(figure: Figure, written: str | None) -> Figure:
    folded = (written or "").replace("−", "-")
    if not re.fullmatch(NUMERAL, folded):
        return figure
    printed = read_number(folded)
    return figure._replace(value=printed.value, dice=printed.dice)
