"""`check` for people: each finding with its source line, then what was verified."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

import click

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.language.words import plural
from terhia_lint.output.summary import comparison_line, summarise
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.abridging import abridged
from terhia_lint.workflow.checking import Result, by_cause

_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}
_CONTEXT = 44  # characters shown on each side of the token
_LONGEST_TOKEN = 60
_RELATED_SHOWN = 4
_FILES_SHOWN = 20
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def render(result: Result) -> str:
    """The report, with colour codes that `click.echo` drops when it is not writing to a terminal."""
    parts = [
        _group(result.rulebook, found) if len(found) > 1 else _finding(result.rulebook, found[0])
        for found in by_cause(result.diagnostics)
    ]
    return "\n\n".join("\n".join(lines) for lines in [*parts, _summary(summarise(result))])


def one_finding(rulebook: Rulebook, diagnostic: Diagnostic) -> str:
    """A finding with the place that it follows from."""
    cause, related = diagnostic.cause, diagnostic.related
    if cause:
        related = (cause, *(other for other in related if other.span != cause.span))
    return "\n".join(_finding(rulebook, diagnostic._replace(related=related)))


def printable(text: str) -> str:
    """A book's control characters must not reach the terminal."""
    return _CONTROL.sub(" ", text)


def place(span: Span) -> str:
    return printable(f"{span.path}:{span.line}:{span.column}")


def _group(rulebook: Rulebook, found: list[Diagnostic]) -> Iterator[str]:
    # Of two accounts of one place, "went from 4 to 5" says more than "is 5".
    cause = max((d.cause for d in found if d.cause), key=lambda cause: len(cause.message))
    yield click.style(f"{printable(cause.message)}: {len(found):,} places follow", bold=True)
    yield f"  --> {place(cause.span)}"
    yield from _excerpt(rulebook, cause.span, "-", "cyan")
    for diagnostic in found:
        yield ""
        others = tuple(related for related in diagnostic.related if related.span != cause.span)
        yield from (
            f"    {line}" for line in _finding(rulebook, diagnostic._replace(related=others), brief=True)
        )


def _finding(rulebook: Rulebook, diagnostic: Diagnostic, brief: bool = False) -> Iterator[str]:
    colour = _COLOURS[diagnostic.severity]
    heading = click.style(f"{diagnostic.severity}[{diagnostic.rule}]", fg=colour, bold=True)
    yield f"{heading}: {click.style(printable(diagnostic.message), bold=True)}"
    yield f"  --> {place(diagnostic.span)}"
    yield from _excerpt(rulebook, diagnostic.span, "^", colour)
    for related in () if brief else diagnostic.related[:_RELATED_SHOWN]:
        yield f"  ::: {place(related.span)}: {printable(related.message)}"
        yield from _excerpt(rulebook, related.span, "-", "cyan")
    if not brief and len(diagnostic.related) > _RELATED_SHOWN:
        yield f"  ::: and {plural(len(diagnostic.related) - _RELATED_SHOWN, 'more place')}"
    yield from (f"    = {printable(step)}" for step in diagnostic.working)
    if fix := diagnostic.fix or diagnostic.proposal:
        yield printable(
            f"    = {'write' if diagnostic.fix else 'perhaps write'}: {_told(rulebook, diagnostic, fix)}"
        )


def _told(rulebook: Rulebook, diagnostic: Diagnostic, fix: Fix) -> str:
    """With what it replaces, where that is more than the marked token."""
    span = fix.span
    lines = rulebook.by_path[span.path].document.lines[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    old, new = abridged(" ".join(lines)[span.column - 1 :], fix.replacement)
    return f"{new} (in place of: {old})" if span != diagnostic.span and old.strip() else fix.replacement


def _excerpt(rulebook: Rulebook, span: Span, underline: str, colour: str) -> Iterator[str]:
    book = rulebook.by_path.get(span.path)
    if book is None or not book.document.lines[span.line - 1].strip():
        return
    line = book.document.lines[span.line - 1]
    start = span.column - 1
    end = min(span.end_column - 1 if span.end_line == span.line else len(line), start + _LONGEST_TOKEN)
    before = ("…" if start > _CONTEXT else "") + line[max(0, start - _CONTEXT) : start]
    after = line[end : end + _CONTEXT] + ("…" if len(line) > end + _CONTEXT else "")
    before, token, after = map(printable, (before, line[start:end], after))
    yield f"{span.line:>5} | {before}{token}{after}"
    marks = click.style(underline * max(1, _width(token)), fg=colour, bold=True)
    yield f"      | {' ' * _width(before)}{marks}"


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _summary(summary: dict[str, Any]) -> Iterator[str]:
    yield f"Read {plural(len(summary['files']), 'file')} ({summary['profile']} profile):"
    shown = summary["files"][:_FILES_SHOWN]
    width = max(len(file["book"]) for file in shown)
    yield from (printable(f"  {file['book']:<{width}}  {file['path']}") for file in shown)
    if more := len(summary["files"]) - len(shown):
        yield f"  and {more:,} more, which --format json lists"
    yield printable(comparison_line(summary["compared"]))
    for title, counts in (("References", summary["references"]), ("Numbers", summary["numbers"])):
        if any(counts.values()):
            yield f"{title}: " + ", ".join(f"{count:,} {state}" for state, count in counts.items() if count)
    if summary["register_rows"]:
        yield f"Register rows: {summary['register_rows']:,}"
    silenced = [f"{summary[key]:,} {key}" for key in ("baselined", "suppressed") if summary.get(key)]
    totals = ", ".join(plural(summary[f"{severity}s"], severity) for severity in _COLOURS)
    colour = "red" if summary["errors"] else "yellow" if summary["warnings"] else "green"
    yield click.style(totals, fg=colour, bold=True) + (f" ({', '.join(silenced)})" if silenced else "")
