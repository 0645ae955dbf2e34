"""Findings and bad input, as the protocol's diagnostics."""

from collections.abc import Iterable

from lsprotocol import types

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.errors import InputError
from terhia_lint.lsp.buffers import Buffers, uri_of
from terhia_lint.lsp.positions import to_range
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result

NAME = "terhia-lint"
_SEVERITY = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "info": types.DiagnosticSeverity.Information,
}


class Places:
    """Turns the spans of one rulebook into the editor's locations."""

    def __init__(self, rulebook: Rulebook, buffers: Buffers) -> None:
        self._rulebook = rulebook
        self.uris = {book.path: uri_of(book.file, buffers) for book in rulebook.books}

    def locate(self, span: Span) -> types.Location:
        lines = self._rulebook.by_path[span.path].document.lines
        return types.Location(self.uris[span.path], to_range(lines, span))

    def edit(self, fixes: Iterable[Fix]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for fix in fixes:
            where = self.locate(fix.span)
            changes.setdefault(where.uri, []).append(types.TextEdit(where.range, fix.replacement))
        return types.WorkspaceEdit({uri: tuple(edits) for uri, edits in changes.items()})


def diagnostics_by_uri(result: Result, places: Places) -> dict[str, list[types.Diagnostic]]:
    by_uri: dict[str, list[types.Diagnostic]] = {uri: [] for uri in places.uris.values()}
    for finding in result.diagnostics:
        by_uri[places.uris[finding.span.path]].append(to_diagnostic(finding, places))
    return by_uri


def to_diagnostic(finding: Diagnostic, places: Places) -> types.Diagnostic:
    related = [types.DiagnosticRelatedInformation(places.locate(r.span), r.message) for r in finding.related]
    return types.Diagnostic(
        places.locate(finding.span).range,
        finding.message,
        severity=_SEVERITY[finding.severity],
        code=finding.rule,
        source=NAME,
        related_information=related or None,
    )


def problem_diagnostic(problem: InputError) -> types.Diagnostic:
    line = max((problem.line or 1) - 1, 0)
    whole_line = types.Range(types.Position(line, 0), types.Position(line + 1, 0))
    return types.Diagnostic(whole_line, problem.cause, severity=_SEVERITY["error"], source=NAME)
