"""A reference by name, such as "(see Morale)", matches nothing in the books.

## Why it matters

The section was renamed or cut, or the name is misspelt, and the reader looks for it in vain.

## Example

    A shaken unit may flee (see Moral).

    ## Morale

This is a warning. A name may be a heading or part of one, a defined term, or a table's column or row.
A title such as "the Pilot's Handbook", or a name with a page number, is taken for another book; list other
documents under `external` in `[citations]`. The name may lie elsewhere, and is an `info`, where the books
have no headings or one is absent, and in a file of a large collection none of whose names is found.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.language.words import nearest
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.named import Names, is_publication, named_references
from terhia_lint.rulebook import Rulebook

# Looking for a likely spelling compares a name with every heading.
_MOST_COMPARISONS = 50_000
_COLLECTION = 20  # files


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    references = [reference for book in rulebook.books for reference in named_references(book)]
    if not references:
        return
    names = Names(rulebook.books, list(conventions_of(rulebook.profile).book_of))
    complete = bool(names.titles) and all(name in rulebook.by_name for name in rulebook.profile.game.books)
    missing = [reference for reference in references if reference.written not in names]
    # A file of a collection may be notes on a book that is not here. Then none of its names is found.
    collection = len(rulebook.books) >= _COLLECTION
    inward = {reference.text.path for reference in set(references) - set(missing)}
    for index, reference in enumerate(missing):
        name, span = reference.written, reference.span
        likely = nearest(name, names.titles, 0.75) if index * len(names.titles) < _MOST_COMPARISONS else None
        if is_publication(name) and not (likely and is_publication(likely)):
            continue
        misspelt = likely and any(s.title == likely for s in rulebook.by_path[span.path].document.sections)
        loose = span.path not in inward or name.rpartition(" ")[2].islower()
        if not complete or (collection and loose and not misspelt):
            yield Diagnostic("info", span, f'"{name}" is not in the text that was read', found=name)
            continue
        yield Diagnostic(
            "warning",
            span,
            f'no heading or term is called "{name}"' + (f'; did you mean "{likely}"?' if likely else ""),
            found=name,
            expected=likely,
            fix=Fix(span, likely, safe=False) if likely else None,
        )
