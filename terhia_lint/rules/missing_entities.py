"""The configuration declares a kind of entity that the books do not hold.

## Why it matters

Entities are found by headings, column names and the words that introduce them. When those are
reworded, the kind would drop out of the rules pack without a word.

## Example

    [entities.weapons]
    from = "table"
    columns = ["Weapon", "Damage"]

If the column is now called Harm, no table fits, and this is a warning.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    if not rulebook.profile.game.entities:
        return
    from terhia_lint.model.entities.declared import entities_of
    from terhia_lint.model.entities.kinds import declared_kinds

    for kind in declared_kinds(rulebook.profile):
        if kind.spec.book in rulebook.profile.game.books and kind.spec.book not in rulebook.by_name:
            continue
        if next(entities_of(kind, rulebook.books), None) is None:
            book = rulebook.by_name.get(kind.spec.book, rulebook.books[0])
            texts = book.document.texts
            keys = ("book", "heading", "after", "containing", "columns", "name", "pattern")
            wanted = "; ".join(
                f"{key} {_quoted(getattr(kind.spec, key))}" for key in keys if getattr(kind.spec, key)
            )
            yield Diagnostic(
                "warning",
                texts[0].span() if texts else Span(book.path, 1, 1, 1, 1),
                f"[entities.{kind.key}] finds no {kind.spec.shape}" + (f" with {wanted}" if wanted else ""),
            )


def _quoted(value: str | tuple[str, ...]) -> str:
    return ", ".join(f'"{each}"' for each in ([value] if isinstance(value, str) else value))
