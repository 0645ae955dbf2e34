"""A citation no longer reaches the section, item or row that it reached in the earlier edition.

## Why it matters

After a renumbering, the old numbers still lead somewhere, so nothing looks broken. The fix is the target's
new number, with its book's name if it has changed books. A citation that you have changed or added since is
left alone. One whose target is gone, and a range whose ends have moved apart, have no fix.

## Example

    ## 2. Weather
    ## 3. Tides

    A boat waits for the flood (§2).

If "Tides" was chapter 2 at the last commit, this is an error, and the fix writes §3. It is a warning where
the words may cite another document, or where a new section has simply taken the old one's place.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.restructuring import moves_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_places import as_one


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for move in moves_of(rulebook):
        target, fix = move.meaning.target, as_one(rulebook, move.edits)
        cause = Related(target.span, move.fate) if target and target.span else None
        yield Diagnostic(
            "error" if move.is_sure else "warning",
            move.reference.citation.span,
            move.message,
            found=move.written,
            expected=move.expected,
            related=(cause,) if cause else (),
            cause=cause,
            fix=fix if move.is_sure else None,
            proposal=None if move.is_sure else fix,
        )
