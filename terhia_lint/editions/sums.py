"""Figures that a passage's own arithmetic, or a running tally, works out from numbers that are stale."""

import re
from collections.abc import Collection, Iterator, Mapping
from copy import copy

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.arithmetic import check_arithmetic, may_have_arithmetic
from terhia_lint.claims.self_evident.tallies import read_tallies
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


def totals_after(model: Model, stale: Collection[Figure]) -> Iterator[tuple[Figure, Figure]]:
    """Each total of a running tally that comes after a stale part, with that part."""
    sections = {figure.text.section for figure in stale}
    labelled = (number for number in model.labelled if number.passage.text.section in sections)
    for tally in read_tallies(labelled, model.profile) if sections and model.profile.game.tallies else ():
        part = tally.start if tally.start in stale else None
        for changes, total in tally.totals:
            part = part or next((figure for _, figure in changes if figure in stale), None)
            if part:
                yield total, part


def _as(figure: Figure, written: str | None) -> Figure:
    folded = (written or "").replace("−", "-")
    if not re.fullmatch(NUMERAL, folded):
        return figure
    printed = read_number(folded)
    return figure._replace(value=printed.value, dice=printed.dice)
