"""An entry asks for something that the game's own rules cannot give.

## Why it matters

Each number may match all its copies, and the game still not run: a character builder cannot fill a
class's picks if the levels grant fewer, and stacks past the limit are lost.

For *Terhia: Heroes* it compares the abilities that the level table grants with those that the classes
hold, and the stacks that an ability applies with the most that a hex can have. It reads them as `compile`
does, and says nothing where the level table is incomplete or worded in a way that it cannot read.

## Example

    Each has a maximum of 4 stacks.

    - **Tar Pot** · Hex · Action · 2 · one creature within 8 · Burning 6.

Lower the stacks, or raise the maximum.
"""

from collections.abc import Callable, Iterator
from functools import partial

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.book import Book
from terhia_lint.model.game_code import game_attribute
from terhia_lint.rulebook import Rulebook


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    names: tuple[str, ...] = game_attribute(rulebook.profile, "entry_tables", "SELF_CHECKED", ())
    for name in names:
        if book := rulebook.by_name.get(name):
            key = ("unplayable entries", name, book.path, rulebook.profile)
            yield from book.document.remember(key, partial(_contradictions, rulebook, book))


def _contradictions(rulebook: Rulebook, book: Book) -> list[Diagnostic]:
    from terhia_lint.model.entities.finding import tabled_books

    find: Callable[..., list[Diagnostic]]
    find = game_attribute(rulebook.profile, "entities.contradictions", "contradictions", lambda _: [])
    return find(tabled_books(rulebook.books, rulebook.model.tables)[book.name])
