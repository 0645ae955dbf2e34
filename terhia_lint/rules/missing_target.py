"""A reference points at a section, row, item or anchor that does not exist.

## Why it matters

The reader who follows it finds nothing. It usually means that the target was renumbered or cut.

## Example

    Rest is covered in §3.9.

If chapter 3 ends at §3.4, this is an error.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for reference in rulebook.references:
        if reference.status == "missing":
            citation = reference.citation
            message = f"{citation.written} does not exist in {citation.books[0]}"
            yield Diagnostic("error", citation.span, message, found=citation.written)
