"""A code fence or a comment is opened and never closed.

## Why it matters

What follows is shown as code, or not shown at all, up to the end of the file or the next block's closing
mark. terhia-lint reads on as if the opening mark were absent, so that text is still checked and compiled.

## Example

    <!-- ask about the toll

    ## 4. Locks

    A lock takes 2 turns to fill.

This is one warning, at the `<!--`. An opener is reported only where a heading, a table, a citation or a
number would be lost to it. There is no fix, since only the author knows where the block ends.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook

_MESSAGES = {
    "unclosed-fence": "this code fence is never closed, so the text below shows as code; close or remove it",
    "unclosed-comment": "this comment is never closed, so it may hide the text below; close or remove it",
}


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for book in rulebook.books:
        for kind, span, _ in book.document.damage:
            if kind in _MESSAGES:
                yield Diagnostic("warning", span, _MESSAGES[kind])
