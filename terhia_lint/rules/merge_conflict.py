"""A merge left its conflict markers in a book.

## Why it matters

Until the conflict is resolved, the book says two things. terhia-lint reads the first side alone, so the
rest of the book is still checked and compiled.

## Example

    <<<<<<< HEAD
    A barge carries 12 crates.
    =======
    A barge carries 16 crates.
    >>>>>>> bigger-boats

This is one error, at the first marker. There is no fix, since only the author knows which side is right.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for book in rulebook.books:
        for kind, span, lines in book.document.damage:
            if kind == "merge-conflict":
                reach = f", down to line {lines[-1]}" if len(lines) > 1 else ""
                message = f"a merge conflict is unresolved here{reach}; keep one side and remove the markers"
                yield Diagnostic("error", span, message)
