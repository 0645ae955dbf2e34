"""A run of bands in a sentence."""

from collections.abc import Iterator
from itertools import pairwise

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.bands import Die, band_of, check_bands
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.model.passages import Group, Passage

_SEPARATORS = ("·", ";", ",")


def check_inline_ranges(passage: Passage) -> Iterator[Reading]:
    """`0–3 → calm · 4–7 → rough`, and `Roll d6: 1 a parish; 2 a licence; …`"""
    tokens = passage.tokens
    runs: dict[tuple[int, str], list[Group]] = {}
    for at, group in passage.groups.items():
        if at and tokens[at - 1] in _SEPARATORS and _opens_outcome(group):
            runs.setdefault((passage.bounds(at, SENTENCE_ENDS)[0], tokens[at - 1]), []).append(group)
    for (start, separator), later in runs.items():
        if len(later) < 2:
            continue
        earlier = [passage.groups[at] for at in range(start, later[0].at) if at in passage.groups]
        first = next((g for g in reversed(earlier) if g.at == start or tokens[g.at - 1] == ":"), None)
        # Every part of the run must open with a number.
        if first and _opens_outcome(first) and tokens[first.at : later[-1].at].count(separator) == len(later):
            run = [first, *later]
            # In "12 or less: 1 ton, 13–24: 2 tons" the number after the colon is an outcome.
            if len({tokens[group.at + 1 : group.at + 2] == [":"] for group in run[:2]}) > 1:
                continue
            die = _inline_die(passage, [group for group in earlier if group.at < first.at], run)
            bands = [band_of(group.first, group.steps[0][-1]) for group in run]
            in_order = all(a.low <= b.low for a, b in pairwise(bands))
            if (die and in_order) or _is_table_of_outcomes(passage, run):
                yield from check_bands(bands, die, certain=False)


def _inline_die(passage: Passage, earlier: list[Group], run: list[Group]) -> Die | None:
    # A die in brackets says how to roll the one before it.
    dice = [g.first for g in earlier if g.first.dice]
    if len(dice) > 1 and passage.text.folded[dice[0].end : dice[0].end + 2] != " (":
        del dice[:-1]
    if not dice or not dice[0].dice or dice[0].dice[0] != 1 or run[0].first.value != 1:
        return None
    # The last outcomes may follow in other words: "…, or 6 a storm", "… Otherwise nothing."
    sides, rest = dice[0].dice[1], passage.tokens[run[-1].at + 1 : run[-1].at + 40]
    due = run[-1].figures[-1].value + 1
    goes_on = not {"otherwise", "else"}.isdisjoint(rest) or any(
        (group := passage.groups.get(at)) and group.first.value == due
        for at in range(run[-1].at + 1, run[-1].at + 40)
    )
    return Die(dice[0], 1, sides, ends_here=not goes_on, modified=2 * dice[0].value != sides + 1)


def _opens_outcome(group: Group) -> bool:
    return (
        group.shape == "#" and len(group.steps) == 1 and not group.first.in_words and not group.first.places
    )


def _is_table_of_outcomes(passage: Passage, groups: list[Group]) -> bool:
    """Ranges that are followed by a unit are amounts ("2–3 coins"), not bands."""
    after = [passage.tokens[group.at + 1 : group.at + 2] for group in groups if len(group.steps[0]) == 2]
    if all(token in (["→"], [":"], ["="], ["-"], ["—"], ["("]) for token in after):
        return True
    # "1–2 wolves, 3–4 hounds, 2–5 rats" are amounts too. A run of bands starts low and only rises.
    highs = [group.figures[-1].value for group in groups]
    return len({*map(tuple, after)}) > 1 and groups[0].first.value < 3 and highs == sorted(set(highs))
