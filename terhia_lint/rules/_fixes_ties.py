"""Numbers that stand or fall together: a ladder, a running tally, a part of a whole, a count and its list."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from terhia_lint.claims.self_evident.tallies import Tally
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER, read_tokens
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Group, Passage
from terhia_lint.rules._fixes_places import figures_between, figures_of

Edits = dict[Figure, str]  # what is to be written in each number's place
_LIST = re.compile(r"(?: [\w-]+){0,3}(?::| \(| —) ?([^.;:()—]+)")
_SEPARATOR = re.compile(r",? and |, | · ")
_IS_UNDER = {"under": True, "below": True, "over": False, "above": False}
_BONUSES = re.compile(r"d\d{1,4}((?: ?\+ ?\d{1,4}){2,9})")
_TIMES = re.compile(r"×(\d{1,3})$")


class Tie(NamedTuple):
    figures: Sequence[Figure]
    # The further edits that keep the numbers true to each other; None where there are none to be had.
    mend: Callable[[Edits], Edits | None]


def value_after(figure: Figure, edits: Edits) -> Fraction:
    if figure not in edits:
        return figure.value
    numerals = read_tokens(edits[figure].replace("−", "-").replace("–", "-"))[1]
    if numerals:
        return numerals[0][2].value
    return Fraction(1) if edits[figure].lower() == "one" else figure.value


def ties_in(passage: Passage, tallies: Sequence[Tie]) -> Iterator[Tie]:
    for group in passage.groups.values():
        if not group.is_single:
            yield Tie(group.figures, partial(_mend_ladder, group))
        elif _counts_its_list(group.first):
            yield Tie(group.figures, partial(_unless_edited, group.first))
    yield from _halves(passage)
    yield from _bonuses(passage)
    for part, whole in _parts(passage):
        if not any(part in tally.figures for tally in tallies):
            sentence = figures_between(passage, *passage.text.sentence(part.start))
            others = (figure for figure in sentence if figure not in (part, whole))
            has_rest = any(other.value == whole.value - part.value for other in others)
            yield Tie([whole], partial(_mend_part, part, whole, has_rest))


def _mend_ladder(group: Group, edits: Edits) -> Edits | None:
    """A range must still run upward."""
    ranges = [step for step in group.steps if len(step) == 2 and group.shape != "#×#"]
    crossed = any(a.value < b.value and value_after(a, edits) >= value_after(b, edits) for a, b in ranges)
    return None if crossed else {}


def _counts_its_list(figure: Figure) -> bool:
    """`Three: mast, oar ×2`. Another count would need another list."""
    listed = _LIST.match(figure.text.folded, figure.end)
    items = _SEPARATOR.split(listed[1].strip()) if listed else []
    return len(items) > 1 and figure.value in (
        len(items),
        sum(int(times[1]) if (times := _TIMES.search(item)) else 1 for item in items),
    )


def _unless_edited(figure: Figure, edits: Edits) -> Edits | None:
    return None if figure in edits else {}


def _halves(passage: Passage) -> Iterator[Tie]:
    """`a hull (40): 28, then 16, under half`. The figures stay if the verdict would not."""
    tokens = passage.tokens
    for at in passage.groups:
        verdict = [token for token in tokens[at + 1 : at + 4] if token not in (",", "(", "—")][:2]
        if verdict[1:] == [NUMBER] and (is_under := _IS_UNDER.get(verdict[0])) is not None:
            half = passage.groups[tokens.index(NUMBER, at + 1)].first
            start = passage.bounds(at, SENTENCE_ENDS)[0]
            run = [passage.groups[i].first for i in range(start, at + 1) if i in passage.groups]
            whole = max(run, key=lambda figure: figure.value)
            mend = partial(_mend_verdict, run[-1], whole, half.value, is_under)
            if half.places == 6 and whole != run[-1] and mend({}) is not None:
                yield Tie(run[run.index(whole) :], mend)


def _mend_verdict(part: Figure, whole: Figure, share: Fraction, is_under: bool, edits: Edits) -> Edits | None:
    margin = value_after(whole, edits) * share - value_after(part, edits)
    return {} if margin and (margin > 0) == is_under else None


def _bonuses(passage: Passage) -> Iterator[Tie]:
    """`d20 + 2 + 3, rolled as 9+5`: the 5 is the two bonuses again."""
    figures = figures_of(passage)
    for chain in _BONUSES.finditer(passage.text.folded):
        end = passage.text.sentence(chain.start())[1]
        total = sum(map(int, re.findall(r"\d+", chain[1])))
        if re.compile(rf"\+ ?{total}\b").search(passage.text.folded, chain.end(), end):
            terms = [f for f in figures if chain.start() < f.end and f.start < chain.end()]
            yield from (Tie([term], partial(_unless_edited, term)) for term in terms)


def _parts(passage: Passage) -> Iterator[tuple[Figure, Figure]]:
    """`31 of 40`"""
    for at, part in passage.groups.items():
        whole = passage.groups.get(at + 2)
        if passage.tokens[at + 1 : at + 3] == ["of", NUMBER] and whole and part.shape == whole.shape == "#":
            is_share = part.first.in_words == whole.first.in_words and part.first.value <= whole.first.value
            if is_share and part.is_single and whole.is_single:
                yield part.first, whole.first


def _mend_part(part: Figure, whole: Figure, has_rest: bool, edits: Edits) -> Edits | None:
    """In `31 of 40, with 9 lost`, nothing says which of the other two should follow the 40."""
    return None if has_rest or value_after(part, edits) > value_after(whole, edits) else {}


def running_tally(tally: Tally, index: PassageIndex) -> Tie:
    totals = [total.figure for total in tally.totals]
    # The 40 of `31 of 40` is the start again.
    wholes = [whole for total in totals for part, whole in _parts(index.passage(total.text)) if part == total]
    steps = [figure for total in tally.totals for _, figure in total.changes]
    figures = [*filter(None, [tally.start]), *steps, *totals, *wholes]
    last = totals[-1].text
    summary = {figure.value for figure in figures_of(index.passage(last)) if figure not in figures}
    retold = [step for step in steps if step.value in summary and step.text is not last]
    return Tie(figures, partial(_mend_tally, tally, wholes, retold))


def _mend_tally(tally: Tally, wholes: list[Figure], retold: list[Figure], edits: Edits) -> Edits | None:
    """Every total, worked again from the start. `retold` are the steps that a closing summary repeats."""
    if any(value_after(step, edits) != step.value for step in retold):
        return None
    running = start = value_after(tally.start, edits) if tally.start else Fraction(0)
    if any(whole in edits and value_after(whole, edits) != start for whole in wholes):
        return None
    mended = {w: written_like(w, start) for w in wholes if tally.start and w.value == tally.start.value}
    for changes, total in tally.totals:
        running += sum(sign * value_after(figure, edits) for sign, figure in changes)
        if running <= 0 < total.value:
            return None  # the story would have ended here
        mended[total] = written_like(total, running)
    return mended
