"""A companion book was not among the files read, so what depends on it is unchecked.

## Why it matters

References into that book and copies of its numbers may be wrong without a finding. One `info` stands for
all of them.

## Example

Checking the core rules alone leaves `Atlas §5` unresolved. Name the folder, or both files, to check it.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.language.words import plural
from terhia_lint.profile.records import BookSpec
from terhia_lint.references.records import Reference
from terhia_lint.rulebook import Rulebook


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    waiting: dict[str, list[Reference]] = {}
    for reference in rulebook.references:
        if reference.status == "absent":
            book = next(name for name in reference.citation.books if name not in rulebook.by_name)
            waiting.setdefault(book, []).append(reference)
    for book, references in waiting.items():
        file = rulebook.profile.game.books.get(book, BookSpec()).file or book
        unchecked = (
            f"{plural(len(references), 'reference')} into it and any numbers that it decides are unchecked"
        )
        yield Diagnostic(
            "info", references[0].citation.span, f"{book} ({file}) was not read: {unchecked}", found=book
        )
