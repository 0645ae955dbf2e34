"""The last word on every rule's fixes."""

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook


def with_trusted_fixes(rulebook: Rulebook, found: list[Diagnostic]) -> list[Diagnostic]:
    """A ruling and a superseded row keep their figures."""
    history = rulebook.model.history
    kept = {
        reading.figure.span
        for reading in rulebook.claims.disagreements
        if history.kind_at(reading.figure.text, reading.figure.start) in ("ruling", "superseded")
    }
    return [finding._replace(fix=None) if finding.span in kept else finding for finding in found]
