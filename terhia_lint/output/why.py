"""How each number on one line was read, and what it was compared with."""

import re
from collections.abc import Iterator

from terhia_lint.claims.counted import counted
from terhia_lint.claims.descriptions import describe, working
from terhia_lint.claims.guarded import guard_test
from terhia_lint.claims.records import Reading
from terhia_lint.claims.rounding import rounding
from terhia_lint.document.book import Book
from terhia_lint.errors import InputError
from terhia_lint.language.words import plural
from terhia_lint.output.coverage import in_context
from terhia_lint.output.text_format import place, printable
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules import run_rules

_PLACES_SHOWN = 8


def split_place(target: str) -> tuple[str, int]:
    """`FILE:LINE`, or `FILE:LINE:COLUMN` as findings print it."""
    match = re.fullmatch(r"(.+?):(\d{1,9})(?::\d+)?", target)
    if match is None:
        raise InputError(f"{target} is not FILE:LINE")
    return match[1], int(match[2])


def render(rulebook: Rulebook, book: Book, line: int) -> str:
    if not 1 <= line <= len(book.document.lines):
        raise InputError(f"has only {plural(len(book.document.lines), 'line')}", book.path, line)
    readings = [
        r for r in rulebook.claims.readings if r.figure.text.path == book.path and r.figure.span.line == line
    ]
    if not readings:
        return f"{book.path}:{line}: no numbers here; section numbers and citations are not counted"
    is_guarded = guard_test(rulebook.claims.readings)
    left = {finding.span: finding.message for finding in run_rules(rulebook, ["left-behind"])}
    return "\n\n".join(
        "\n".join(_explain(rulebook, each, is_guarded(each), left.get(each.figure.span))) for each in readings
    )


def _explain(rulebook: Rulebook, reading: Reading, guarded: bool, left_behind: str | None) -> Iterator[str]:
    figure = reading.figure
    yield f"{place(figure.span)}: {in_context(figure)}"
    yield printable(
        f"  {reading.state}: {describe(reading, rulebook.by_path, counted(reading, rulebook.model))}"
    )
    if left_behind:
        yield printable(f"  left behind: {left_behind}")
    if rounded := rounding(reading):
        yield printable(f"  {rounded}")
    if reading.state == "source" and not guarded:
        yield "  unguarded: nothing repeats it or is worked from it"
    yield from (printable(f"  = {step}") for step in working(reading))
    if reading.state == "source":
        own = set(reading.facts)
        uses = [
            r
            for r in rulebook.claims.readings
            if r is not reading and (figure in r.peers or any(own & {*f.sources()} for f in r.facts))
        ]
        places = [f"{place(use.figure.span)}: {use.figure.written} {use.state}" for use in uses]
        title = "used at"
    else:
        sources = dict.fromkeys(source for fact in reading.facts for source in fact.sources())
        places = [f"{place(s.figure.span)}: {s.label} is {s.shown}" for s in sources if s.figure]
        places += [f"{place(peer.span)}: {in_context(peer)}" for peer in reading.peers]
        title = "compared with"
    yield from (printable(f"  {title} {each}") for each in places[:_PLACES_SHOWN])
    if len(places) > _PLACES_SHOWN:
        yield f"  and {plural(len(places) - _PLACES_SHOWN, 'more place')}"
