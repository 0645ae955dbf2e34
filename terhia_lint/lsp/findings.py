"""Findings, their fixes and bad input, as the protocol's diagnostics and code actions."""

from lsprotocol import types

from terhia_lint.diagnostics import Diagnostic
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


def diagnostics_by_uri(result: Result, places: Places) -> dict[str, list[types.Diagnostic]]:
    by_uri: dict[str, list[types.Diagnostic]] = {uri: [] for uri in places.uris.values()}
    for finding in result.diagnostics:
        by_uri[places.uris[finding.span.path]].append(_diagnostic(finding, places))
    return by_uri


def _diagnostic(finding: Diagnostic, places: Places) -> types.Diagnostic:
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


def quick_fixes(result: Result, places: Places, selected: Span) -> list[types.CodeAction]:
    """The fixes and proposals of the findings that the selection touches."""
    actions = []
    for finding in result.diagnostics:
        if (fix := finding.fix or finding.proposal) and _touch(finding.span, selected):
            where, replacement = places.locate(fix.span), fix.replacement
            title = f"Change to {replacement.strip()}" if replacement.strip() else "Remove"
            actions.append(
                types.CodeAction(
                    f"{title} ({finding.rule})",
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[_diagnostic(finding, places)],
                    is_preferred=fix is finding.fix and fix.safe,
                    edit=types.WorkspaceEdit(changes={where.uri: [types.TextEdit(where.range, replacement)]}),
                )
            )
    return actions


def _touch(a: Span, b: Span) -> bool:
    return (
        a.path == b.path
        and (a.line, a.column) <= (b.end_line, b.end_column)
        and (b.line, b.column) <= (a.end_line, a.end_column)
    )
