"""The last word on every rule's fixes: history keeps its words, and an expression changes whole."""

from typing import TYPE_CHECKING

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_history import with_history_kept
from terhia_lint.rules._fixes_places import Number, number_at

if TYPE_CHECKING:
    from terhia_lint.rules._fixes_whole import Rewriting


def with_trusted_fixes(rulebook: Rulebook, found: list[Diagnostic]) -> list[Diagnostic]:
    """Each fix and proposal is widened to all that must change with it, or else withdrawn."""
    if rulebook.earlier:
        from terhia_lint.rules._fixes_restructured import without_guesses

        found = without_guesses(rulebook, found)
    kept = [finding for finding in (with_history_kept(rulebook, finding) for finding in found) if finding]
    if not any((fix := d.fix or d.proposal) and number_at(rulebook, fix.span) for d in kept):
        return kept
    from terhia_lint.rules._fixes_whole import Rewriting

    numbers = [(d, number_at(rulebook, (d.fix or d.proposal or d).span)) for d in kept]
    doubted = [(d, number) for d, number in numbers if number and d.severity != "info"]
    fixes = Rewriting(rulebook, [(number, d.fix) for d, number in doubted])
    proposals = Rewriting(rulebook, [(number, d.fix or d.proposal) for d, number in doubted])
    return [_widened(d, number, fixes, proposals) if number else d for d, number in numbers]


def _widened(finding: Diagnostic, number: Number, fixes: "Rewriting", proposals: "Rewriting") -> Diagnostic:
    return finding._replace(
        fix=finding.fix and fixes.whole(number, finding.fix),
        proposal=finding.proposal and proposals.whole(number, finding.proposal),
    )
