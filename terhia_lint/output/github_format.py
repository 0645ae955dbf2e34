"""`check --format github`: an annotation for each finding, then the report, as GitHub shows only ten."""

import re

import click

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.output import advice
from terhia_lint.output.workspace import repository_path
from terhia_lint.workflow.checking import Result

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def render(result: Result) -> str:
    annotations = [_annotation(diagnostic) for diagnostic in result.diagnostics]
    if unneeded := "\n".join(advice.unneeded(result)):
        annotations.append(f"::notice title=terhia-lint baseline::{_escape_data(unneeded)}")
    return "\n".join([*annotations, _inert(click.unstyle(advice.render(result)))])


def _annotation(diagnostic: Diagnostic) -> str:
    span = diagnostic.span
    properties = {"file": repository_path(span.path), "line": span.line, "endLine": span.end_line}
    # GitHub takes columns only on an annotation of one line.
    if span.line == span.end_line:
        properties |= {"col": span.column, "endColumn": span.end_column}
    properties["title"] = f"terhia-lint ({diagnostic.rule})"
    listed = ",".join(f"{name}={_escape_property(str(value))}" for name, value in properties.items())
    places = [f"{repository_path(r.span.path)}:{r.span.line}: {r.message}" for r in diagnostic.related]
    message = "\n".join([diagnostic.message, *diagnostic.working, *places])
    return f"::{_COMMANDS[diagnostic.severity]} {listed}::{_escape_data(message)}"


def _escape_data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _escape_property(text: str) -> str:
    return _escape_data(text).replace(":", "%3A").replace(",", "%2C")


def _inert(report: str) -> str:
    """The runner obeys a line that starts with `::`, and `##[` anywhere. The books' text must do neither."""
    unmarked = re.sub(r"(?m)^([^\S\n]*)(::+)", lambda match: match[1] + "." * len(match[2]), report)
    return unmarked.replace("##[", "## [")
