"""How many numerals were read and how many are guarded, by book and section."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from terhia_lint.claims.guarded import guard_test
from terhia_lint.claims.records import STATES, Reading
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.model.figures import Figure
from terhia_lint.output.text_format import place, printable
from terhia_lint.references.conventions import conventions_of
from terhia_lint.rulebook import Rulebook

SCHEMA_VERSION = 1
_TITLE_WIDTH = 38
_HEADINGS = (*STATES, "read", "unguarded", "guarded")
_WIDTHS = [max(8, len(heading) + 1) for heading in _HEADINGS]
_WEAKEST_SHOWN = 10


class Coverage(NamedTuple):
    book: Book
    sections: dict[Section, Counter[str]]  # those with numbers, each without its subsections
    unread: list[Figure]
    is_setting: bool  # only the sections that decide a quantity were read
    unguarded: dict[Section, list[Figure]]  # history is left out, since it is not meant to follow a change

    @property
    def total(self) -> Counter[str]:
        return sum(self.sections.values(), Counter())

    @property
    def total_unguarded(self) -> int:
        return sum(map(len, self.unguarded.values()))


def coverage_of(rulebook: Rulebook) -> list[Coverage]:
    setting = conventions_of(rulebook.profile).setting
    books = {b.path: Coverage(b, {}, [], b.name in setting, {}) for b in rulebook.books}
    is_guarded = guard_test(rulebook.claims.readings)
    for reading in rulebook.claims.readings:
        _tally(books[reading.figure.text.path], reading, is_guarded(reading))
    return list(books.values())


def _tally(coverage: Coverage, reading: Reading, guarded: bool) -> None:
    section = reading.figure.text.section
    coverage.sections.setdefault(section, Counter())[reading.state] += 1
    unguarded = coverage.unguarded.setdefault(section, [])
    if not guarded and reading.state != "historical":
        unguarded.append(reading.figure)
    if reading.state == "unread":
        coverage.unread.append(reading.figure)


def share_read(counts: Counter[str]) -> float:
    return 1 - counts["unread"] / counts.total() if counts.total() else 1


def _current(counts: Counter[str]) -> int:
    return counts.total() - counts["historical"]


def _totals(books: list[Coverage]) -> tuple[Counter[str], int]:
    return sum((each.total for each in books), Counter()), sum(each.total_unguarded for each in books)


def _weakest(books: list[Coverage]) -> list[tuple[Book, Section, int]]:
    """The sections with unguarded numbers, those with the most first."""
    found = (
        (each.book, section, len(own)) for each in books for section, own in each.unguarded.items() if own
    )
    return sorted(found, key=lambda weak: -weak[2])


def _unguarded(coverage: Coverage) -> list[Figure]:
    return [figure for figures in coverage.unguarded.values() for figure in figures]


def render_json(rulebook: Rulebook, list_unread: bool, list_unguarded: bool = False) -> str:
    books = coverage_of(rulebook)
    total, unguarded = _totals(books)
    report = {
        "schema_version": SCHEMA_VERSION,
        "total": _counts(total),
        **_guarding(total, unguarded),
        "books": [_book_record(coverage, list_unread, list_unguarded) for coverage in books],
        "most_unguarded": [
            {"book": book.name, "path": book.path, **_section_record(section), "unguarded": count}
            for book, section, count in _weakest(books)
        ],
    }
    return json.dumps(report, indent=2)


def _counts(counts: Counter[str]) -> dict[str, int]:
    return {state: counts[state] for state in STATES}


def _guarding(counts: Counter[str], unguarded: int) -> dict[str, int]:
    return {"guarded": _current(counts) - unguarded, "unguarded": unguarded}


def _section_record(section: Section) -> dict[str, Any]:
    return {"number": section.number, "title": section.title, "line": section.line}


def _book_record(coverage: Coverage, list_unread: bool, list_unguarded: bool) -> dict[str, Any]:
    record: dict[str, Any] = {
        "book": coverage.book.name,
        "path": coverage.book.path,
        "setting": coverage.is_setting,
        "total": _counts(coverage.total),
        **_guarding(coverage.total, coverage.total_unguarded),
        "sections": [
            _section_record(section) | _counts(counts) | _guarding(counts, len(coverage.unguarded[section]))
            for section, counts in coverage.sections.items()
        ],
    }
    if list_unread:
        record["unread"] = _figure_records(coverage.unread)
    if list_unguarded:
        record["unguarded_numbers"] = _figure_records(_unguarded(coverage))
    return record


def _figure_records(figures: Iterable[Figure]) -> list[dict[str, Any]]:
    return [{**figure.span._asdict(), "text": figure.written} for figure in figures]


def render_text(rulebook: Rulebook, list_unread: bool, list_unguarded: bool = False) -> str:
    books = coverage_of(rulebook)
    lines = [_columns("", _HEADINGS), *(line for coverage in books for line in _book_lines(coverage))]
    lines += ["", _line("All books", *_totals(books))]
    if weakest := _weakest(books)[:_WEAKEST_SHOWN]:
        lines += ["", "Most unguarded numbers:"]
        lines += [
            printable(f"{count:>7,}  {book.name}: {_title(section)}") for book, section, count in weakest
        ]
    if list_unread:
        lines += ["", *_listed(figure for coverage in books for figure in coverage.unread)]
    if list_unguarded:
        lines += ["", *_listed(figure for coverage in books for figure in _unguarded(coverage))]
    return "\n".join(lines)


def _book_lines(coverage: Coverage) -> Iterator[str]:
    name = coverage.book.name + " (only where it decides)" * coverage.is_setting
    yield from ("", _line(name, coverage.total, coverage.total_unguarded))
    for section, counts in coverage.sections.items():
        yield _line(f"  {_title(section)}", counts, len(coverage.unguarded[section]))


def _title(section: Section) -> str:
    return f"{section.number} {section.title}".strip() or "Opening"


def _listed(figures: Iterable[Figure]) -> list[str]:
    return [f"{place(figure.span)}: {in_context(figure)}" for figure in figures]


def in_context(figure: Figure) -> str:
    plain = figure.text.plain
    before, after = plain[max(0, figure.start - 30) : figure.start], plain[figure.end : figure.end + 20]
    return printable(f"{before}[{figure.written}]{after}")


def _line(title: str, counts: Counter[str], unguarded: int) -> str:
    guarded = f"{1 - unguarded / _current(counts):.0%}" if _current(counts) else "-"
    states = (f"{counts[state]:,}" for state in STATES)
    return _columns(title, (*states, f"{share_read(counts):.0%}", f"{unguarded:,}", guarded))


def _columns(title: str, cells: Iterable[str]) -> str:
    title = printable(title if len(title) < _TITLE_WIDTH else title[: _TITLE_WIDTH - 2] + "…")
    return title.ljust(_TITLE_WIDTH) + "".join(map(str.rjust, cells, _WIDTHS))
