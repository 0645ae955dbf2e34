"""Sections, numbered paragraphs or register rows skip a number.

## Why it matters

A section or a row was deleted or misnumbered, and references to it may remain. A run may start at any number,
so an excerpt is left alone. So are headings numbered for a d66 roll, and a selection, such as notes on some
of a dungeon's rooms: a book with many gaps, or plain numbers below chapter level that nothing cites.

## Example

    ### 5.5 Routs
    ### 5.7 Movement

There is no §5.6, which is a warning on §5.7.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbering import Numbered, runs

_Gap = tuple[Numbered, Numbered]
_FEWEST_GAPS_OF_A_SELECTION = 3
_NUMBERS_FOR_EACH_GAP = 8  # or fewer, in a selection


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    gaps = [(run, _gaps(run)) for run in runs(rulebook)]
    numbers = Counter(entry.target.book for run, _ in gaps for entry in run)
    skips = Counter(after.target.book for _, own in gaps for _, after in own)
    outlined = {run[0].target.book for run, _ in gaps if run[0].prefix}
    outlined |= {r.target.book for r in rulebook.references if r.target and r.citation.kind == "section"}
    for run, own in gaps:
        book = run[0].target.book
        if run[0].target.kind != "row":
            if skips[book] >= max(_FEWEST_GAPS_OF_A_SELECTION, numbers[book] / _NUMBERS_FOR_EACH_GAP):
                continue
            if not run[0].prefix and not _are_chapters(run, own, book in outlined):
                continue
        yield from (_finding(*gap) for gap in own)


def _gaps(run: list[Numbered]) -> list[_Gap]:
    ordered = sorted(run, key=lambda entry: entry.number)
    numbers = {entry.number for entry in run}
    gaps = [(before, after) for before, after in pairwise(ordered) if after.number > before.number + 1]
    if run[0].is_lettered:
        # These letters are left out because they look like digits.
        gaps = [gap for gap in gaps if gap[0].key(gap[1].number - 1)[-1] not in "ilo"]
    elif run[0].target.kind != "row":
        gaps = [gap for gap in gaps if not _opens_decade(gap, numbers)]
    # A number used twice leaves a gap that `duplicate-number` has already explained.
    return gaps[len(run) - len(numbers) :]


def _opens_decade(gap: _Gap, numbers: set[int]) -> bool:
    """Each digit counts by itself in a d66 roll, in rules 4.11 and 4.21, and in rules 105 and 200."""
    before, after = (entry.number for entry in gap)
    if after >= 100 and after % 100 <= 1 and after // 100 == before // 100 + 1 and before % 100 < 90:
        return True
    if after % 10 != 1 or after < 11 or any(number % 10 == 0 for number in numbers if number):
        return False
    return before % 10 < 9 and (
        after // 10 in numbers or min(numbers) > 10 or after // 10 == before // 10 + 1 > 1
    )


def _are_chapters(run: list[Numbered], gaps: list[_Gap], outlined: bool) -> bool:
    # Headings such as "10 Tips" and "100 Names" are not a run at all.
    if 2 * len(gaps) > len(run) - 1:
        return False
    slips = all(after.number == before.number + 2 for before, after in gaps)
    return outlined or (slips and run[0].target.section.level <= 2)


def _finding(before: Numbered, after: Numbered) -> Diagnostic:
    first, last = after.name(before.number + 1), after.name(after.number - 1)
    return Diagnostic(
        "warning",
        after.span,
        f"{after.name()} follows {before.name()}: there is no {first}" + f" to {last}" * (first != last),
        found=after.target.key,
        expected=after.key(before.number + 1),
        related=(Related(before.span, before.name()),),
    )
