"""A run as Markdown, for the summary page of a CI job."""

import re
from collections.abc import Iterator
from pathlib import Path

from terhia_lint.diagnostics import SEVERITIES
from terhia_lint.errors import InputError
from terhia_lint.language.words import plural
from terhia_lint.output.advice import unneeded
from terhia_lint.output.summary import comparison_line, summarise
from terhia_lint.output.text_format import printable
from terhia_lint.output.workspace import repository_path
from terhia_lint.workflow.checking import Result

# GitHub drops a summary of more than 1 MiB.
_MOST_ROWS = 300
_LONGEST_CELL = 400


def append_summary(result: Result, file: Path) -> None:
    try:
        with file.open("a", encoding="utf-8", errors="replace") as stream:
            stream.write("\n".join(_lines(result)) + "\n")
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file) from None


def _lines(result: Result) -> Iterator[str]:
    summary = summarise(result)
    totals = ", ".join(plural(result.total(severity), severity) for severity in SEVERITIES)
    yield f"## terhia-lint: {totals}\n"
    findings = sorted(result.diagnostics, key=lambda diagnostic: SEVERITIES.index(diagnostic.severity))
    if findings:
        yield "| Severity | Rule | Place | Finding |\n|:--|:--|:--|:--|"
        for finding in findings[:_MOST_ROWS]:
            place = f"{repository_path(finding.span.path)}:{finding.span.line}"
            yield f"| {finding.severity} | {finding.rule} | {_text(place)} | {_text(finding.message)} |"
        yield ""
    if len(findings) > _MOST_ROWS:
        yield f"The step's log has {len(findings) - _MOST_ROWS:,} more.\n"
    yield f"- Books: {_text(', '.join(file['book'] for file in summary['files']))}"
    yield f"- {_text(comparison_line(summary['compared']))}"
    for title in ("references", "numbers"):
        if counts := ", ".join(f"{count:,} {state}" for state, count in summary[title].items() if count):
            yield f"- {title.title()}: {counts}"
    yield f"- Not shown: {result.baselined:,} baselined, {result.suppressed:,} suppressed"
    for line in unneeded(result):
        yield f"  - {_text(line.strip())}" if line.startswith(" ") else f"- {line}"


def _text(text: str) -> str:
    """The books' words must not become markup."""
    safe = printable(text[:_LONGEST_CELL]).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"[\\`*_\[\]|~$@]", r"\\\g<0>", safe)
