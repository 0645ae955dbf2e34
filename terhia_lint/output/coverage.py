"""How many numerals were read, by book and section."""

import json
from collections import Counter
from typing import Any, NamedTuple

from terhia_lint.claims.records import STATES, Reading
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.model.figures import Figure
from terhia_lint.output.text_format import place, printable
from terhia_lint.references.conventions import conventions_of
from terhia_lint.rulebook import Rulebook

SCHEMA_VERSION = 1
_TITLE_WIDTH = 44


class Coverage(NamedTuple):
    book: Book
    sections: dict[Section, Counter[str]]  # those with numbers, each without its subsections
    unread: list[Figure]
    is_setting: bool  # only the sections that decide a quantity were read

    @property
    def total(self) -> Counter[str]:
        return sum(self.sections.values(), Counter())


def coverage_of(rulebook: Rulebook) -> list[Coverage]:
    setting = conventions_of(rulebook.profile).setting
    books = {b.path: Coverage(b, {}, [], b.name in setting) for b in rulebook.books}
    for reading in rulebook.claims.readings:
        _tally(books[reading.figure.text.path], reading)
    return list(books.values())


def _tally(coverage: Coverage, reading: Reading) -> None:
    coverage.sections.setdefault(reading.figure.text.section, Counter())[reading.state] += 1
    if reading.state == "unread":
        coverage.unread.append(reading.figure)


def share_read(counts: Counter[str]) -> float:
    return 1 - counts["unread"] / counts.total() if counts.total() else 1


def render_json(rulebook: Rulebook, list_unread: bool) -> str:
    books = coverage_of(rulebook)
    report = {
        "schema_version": SCHEMA_VERSION,
        "total": _counts(sum((coverage.total for coverage in books), Counter())),
        "books": [_book_record(coverage, list_unread) for coverage in books],
    }
    return json.dumps(report, indent=2)


def _counts(counts: Counter[str]) -> dict[str, int]:
    return {state: counts[state] for state in STATES}


def _book_record(coverage: Coverage, list_unread: bool) -> dict[str, Any]:
    record: dict[str, Any] = {
        "book": coverage.book.name,
        "path": coverage.book.path,
        "setting": coverage.is_setting,
        "total": _counts(coverage.total),
        "sections": [
            {"number": section.number, "title": section.title, "line": section.line, **_counts(counts)}
            for section, counts in coverage.sections.items()
        ],
    }
    if list_unread:
        record["unread"] = [{**figure.span._asdict(), "text": figure.written} for figure in coverage.unread]
    return record


def render_text(rulebook: Rulebook, list_unread: bool) -> str:
    books = coverage_of(rulebook)
    lines = [f"{'':<{_TITLE_WIDTH}}" + "".join(f"{heading:>11}" for heading in (*STATES, "read"))]
    for coverage in books:
        lines += [
            "",
            _line(coverage.book.name + " (only where it decides)" * coverage.is_setting, coverage.total),
        ]
        for section, counts in coverage.sections.items():
            lines.append(_line(f"  {f'{section.number} {section.title}'.strip() or 'Opening'}", counts))
    lines += ["", _line("All books", sum((coverage.total for coverage in books), Counter()))]
    if list_unread:
        lines += ["", *(f"{place(f.span)}: {in_context(f)}" for coverage in books for f in coverage.unread)]
    return "\n".join(lines)


def in_context(figure: Figure) -> str:
    plain = figure.text.plain
    before, after = plain[max(0, figure.start - 30) : figure.start], plain[figure.end : figure.end + 20]
    return printable(f"{before}[{figure.written}]{after}")


def _line(title: str, counts: Counter[str]) -> str:
    title = printable(title if len(title) < _TITLE_WIDTH else title[: _TITLE_WIDTH - 2] + "…")
    cells = "".join(f"{counts[state]:>11,}" for state in STATES)
    return f"{title:<{_TITLE_WIDTH}}{cells}{share_read(counts):>11.0%}"
