"""A result and the numbers that it is worked from, which a fix changes together or not at all."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import islice, permutations

from terhia_lint.claims.records import Reading
from terhia_lint.claims.self_evident.arithmetic import check_arithmetic, may_have_arithmetic
from terhia_lint.document.text import Text
from terhia_lint.language.dice import read_dice
from terhia_lint.language.tokens import NUMBER, read_tokens
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure, stands_for, written_like
from terhia_lint.model.passages import Passage
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_places import figures_between, figures_of
from terhia_lint.rules._fixes_ties import Edits, Tie, value_after

# What the result should read after some edits: as they leave it if it holds, and None if that is unknown.
_Working = Callable[[Edits], str | None]
# A number, or one part of dice: "count", "sides", "modifier" or "flat".
_Term = tuple[Figure, str, Fraction]
_MOST_TRIALS = 60
_MOST_INPUTS = 40
_REACH = 200  # characters on either side of a result
_BREAKS = ("; ", ", ", " and ")
_BESIDE_DICE = frozenset(("(", ")", ",", ":", "=", "≈", "~", "/", "or", "about", "average", "avg", "damage"))
_DICE_PARTS = re.compile(r"(?P<count>\d*)d(?P<sides>\d+)(?:\s?[-+]\s?(?P<modifier>\d+))?")


def expressions_in(rulebook: Rulebook, passage: Passage) -> Iterator[Tie]:
    results = set()
    for result, operands, working in (*_arithmetic(rulebook, passage), *_asides(passage)):
        if result not in results:
            results.add(result)
            yield Tie([result, *operands], partial(_mend, rulebook, result, operands, working))


def _mend(
    rulebook: Rulebook, result: Figure, operands: Sequence[Figure], working: _Working, edits: Edits
) -> Edits | None:
    worked = working(edits)
    if worked == edits.get(result, result.written):
        return {}
    facts = rulebook.remember(_disputed).get(result, ())
    if facts and result in edits:
        trials = islice(_with_inputs(operands, facts[0], edits), _MOST_TRIALS)
        return next((trial for trial in trials if working(edits | trial) == edits[result]), None)
    held = working({}) == result.written
    if result in edits and held and edits.keys().isdisjoint(operands):
        return None
    # A result that was not the sum before, such as a roll, does not become it now.
    return {result: worked} if worked and (held or result in edits) else None


def _disputed(rulebook: Rulebook) -> dict[Figure, Sequence[Fact]]:
    return {reading.figure: reading.facts for reading in reversed(rulebook.claims.disagreements)}


def _arithmetic(rulebook: Rulebook, passage: Passage) -> Iterator[tuple[Figure, list[Figure], _Working]]:
    for result, readings in _sums(rulebook, passage).items():
        expected = readings[result].expected
        # Only a sum that holds names its operands.
        terms = _sum_after(rulebook, passage, result, {result: expected}) if expected else readings
        yield result, [term for term in terms if term != result], partial(_worked, rulebook, passage, result)


def _worked(rulebook: Rulebook, passage: Passage, result: Figure, edits: Edits) -> str | None:
    reading = _sum_after(rulebook, passage, result, edits).get(result)
    return reading and (reading.figure.written if reading.state == "agrees" else reading.expected)


def _sums(rulebook: Rulebook, passage: Passage) -> dict[Figure, dict[Figure, Reading]]:
    """The readings of each sum's numbers, by its result."""
    sums: dict[Figure, dict[Figure, Reading]] = {}
    note, terms = None, dict[Figure, Reading]()
    for reading in check_arithmetic(passage, rulebook.model.context) if may_have_arithmetic(passage) else ():
        # A sum's readings share their note, and its result comes first.
        if reading.note != note or reading.figure in terms:
            note, terms = reading.note, sums.setdefault(reading.figure, {})
        terms[reading.figure] = reading
    return sums


def _sum_after(rulebook: Rulebook, passage: Passage, result: Figure, edits: Edits) -> dict[Figure, Reading]:
    """One sum as the edits leave it, by the numbers as they stand. Only the words near it are read again."""
    start, end = _surroundings(passage.text, result)
    figures = figures_between(passage, start, end)
    edited = _edited(passage.text, start, end, figures, edits)
    after = sorted(figures_of(edited), key=lambda figure: figure.start)
    if len(after) != len(figures):
        return {}
    standing = dict(zip(after, figures, strict=True))
    terms = _sums(rulebook, edited).get(after[figures.index(result)], {})
    return {standing[figure]: reading for figure, reading in terms.items()}


def _surroundings(text: Text, result: Figure) -> tuple[int, int]:
    """Its sentence. Of a very long one, the clauses that lie within reach."""
    start, end = text.sentence(result.start)
    if result.start - start > _REACH:
        start = max(start, *(text.folded.rfind(mark, start, result.start - _REACH) + 1 for mark in _BREAKS))
    if end - result.end > _REACH:
        breaks = (text.folded.find(mark, result.end + _REACH, end) for mark in _BREAKS)
        end = min((at for at in breaks if at >= 0), default=end)
    return start, max(end, result.end)


def _edited(text: Text, start: int, end: int, figures: Sequence[Figure], edits: Edits) -> Passage:
    pieces: list[str] = []
    for figure in figures:
        # Digits between the figures belong to citations, which must not turn into numbers.
        pieces += re.sub(r"\d", "§", text.plain[start : figure.start]), edits.get(figure, figure.written)
        start = figure.end
    pieces.append(re.sub(r"\d", "§", text.plain[start:end]))
    edited = Text(text.path, "code", [(text.line, 0, "".join(pieces))])
    edited.section, edited.row, edited.column = text.section, text.row, text.column
    return Passage(edited)


def _asides(passage: Passage) -> Iterator[tuple[Figure, list[Figure], _Working]]:
    """Workings too loose to be checked, which still hold: `2d6 (avg 7)`, `+25% (50 vs 40)`."""
    singles = {at: group.first for at, group in passage.groups.items() if group.is_single}
    for at, figure in singles.items():
        if figure.form == "percent" and passage.tokens[at + 1 : at + 5] == ["(", NUMBER, "vs", NUMBER]:
            pair = [singles[near] for near in (at + 2, at + 4) if near in singles]
            # Rounding the pair moves their ratio, so a point either way passes.
            if len(pair) == 2 and (lead := _lead(pair, {})) is not None and abs(lead - figure.value) < 2:
                yield figure, pair, partial(_lead_as_written, figure, pair)
        for near in range(at - 4, at + 5) if figure.dice and figure.written[0] != "d" else ():
            average, between = singles.get(near), passage.tokens[min(at, near) + 1 : max(at, near)]
            is_beside = average and average.form == "plain" and _BESIDE_DICE.issuperset(between)
            if average and is_beside and between not in ([], [","]) and stands_for(average, figure.value):
                yield average, [figure], partial(_average_as_written, average, figure)


def _lead(pair: list[Figure], edits: Edits) -> Fraction | None:
    first, second = (value_after(figure, edits) for figure in pair)
    return 100 * first / second - 100 if second else None


def _lead_as_written(result: Figure, pair: list[Figure], edits: Edits) -> str | None:
    lead = _lead(pair, edits)
    if lead is not None and abs(lead - value_after(result, edits)) < 2:
        return edits.get(result, result.written)
    return None if lead is None else written_like(result, lead)


def _average_as_written(result: Figure, dice: Figure, edits: Edits) -> str:
    average = value_after(dice, edits)
    holds = stands_for(result._replace(value=value_after(result, edits)), average)
    return edits.get(result, result.written) if holds else written_like(result, average)


def _with_inputs(operands: Sequence[Figure], fact: Fact, edits: Edits) -> Iterator[Edits]:
    """The ways to bring the operands into line with what the fact is worked from.

    Each term must end as one of the fact's inputs, so that no number is made up to reach the result.
    """
    inputs = [term for each in islice(_inputs(fact), _MOST_INPUTS) for term in _terms_of_fact(each)]
    constants = [printed.value for _, _, printed in read_tokens(fact.working)[1] if not printed.dice]
    stale = []
    for figure, part, value in (term for f in operands for term in _terms(f, edits.get(f, f.written))):
        if (known := (part == "sides", value)) in inputs:
            inputs.remove(known)
        elif figure not in edits and (part == "sides" or value not in (*constants, int(part == "count"))):
            stale.append((figure, part))
    for values in permutations(dict.fromkeys(inputs), len(stale)) if 0 < len(stale) <= 3 else ():
        if all(is_die == (part == "sides") for (_, part), (is_die, _) in zip(stale, values, strict=True)):
            trial: Edits = {}
            for (figure, part), (_, value) in zip(stale, values, strict=True):
                trial[figure] = _with_term(figure, trial.get(figure, figure.written), part, value)
            yield trial


def _inputs(fact: Fact) -> Iterator[Fact]:
    """Nearest first. A printed fact is its own input."""
    waiting = list(fact.inputs) or [fact]
    while waiting:
        yield (each := waiting.pop(0))
        waiting += each.inputs


def _terms_of_fact(fact: Fact) -> list[tuple[bool, Fraction]]:
    if fact.figure and fact.figure.dice:
        return [(part == "sides", value) for _, part, value in _terms(fact.figure, fact.figure.written)]
    return [] if fact.is_copy and not fact.figure else [(False, abs(fact.value))]


def _terms(figure: Figure, written: str) -> list[_Term]:
    if not (dice := read_dice(written.replace("−", "-").replace("–", "-"))):
        return [(figure, "flat", abs(value_after(figure, {figure: written})))]
    parts = {"count": dice.number * (written[0] != "d"), "sides": dice.sides, "modifier": abs(dice.modifier)}
    return [(figure, part, Fraction(value)) for part, value in parts.items() if value]


def _with_term(figure: Figure, written: str, part: str, value: Fraction) -> str:
    parts = _DICE_PARTS.search(written.replace("−", "-").replace("–", "-"))
    if part == "flat" or parts is None:
        return written_like(figure, value if figure.value >= 0 else -value)
    return (
        written[: parts.start(part)] + str(value) + written[parts.end(part) :]
        if value.denominator == 1
        else written
    )
