"""What follows when sections move and names change: the citations and mentions that must change with them."""

from typing import TYPE_CHECKING

from terhia_lint.document.book import Book
from terhia_lint.editions import alignment_of
from terhia_lint.profile import Profile
from terhia_lint.references.targets import Targets
from terhia_lint.rulebook import Rulebook

if TYPE_CHECKING:
    from terhia_lint.restructuring.moves import Move
    from terhia_lint.restructuring.stale_names import StaleName

_NO_DIGITS = str.maketrans("", "", "0123456789")


def moves_of(rulebook: Rulebook) -> list["Move"]:
    """The citations that no longer reach what they reached in the earlier edition."""
    return rulebook.remember(_moves)


def stale_names_of(rulebook: Rulebook) -> list["StaleName"]:
    """Wherever the books still have the words of a name that has changed since the earlier edition."""
    return rulebook.remember(_stale_names)


def _stale_names(rulebook: Rulebook) -> list["StaleName"]:
    earlier, alignment = rulebook.earlier, alignment_of(rulebook)
    if earlier is None or all(_words(old.plain) == _words(new.plain) for old, new in alignment.edited):
        return []
    from terhia_lint.restructuring.renamings import renamings

    if not (found := renamings(earlier, rulebook, alignment)):
        return []
    from terhia_lint.restructuring.stale_names import stale_names

    return list(stale_names(rulebook, found, alignment))


def _moves(rulebook: Rulebook) -> list["Move"]:
    earlier = rulebook.earlier
    if earlier is None:
        return []
    alignment = alignment_of(rulebook)
    old, new = (
        {book.name: _outline(book, rulebook.profile) for book in books}
        for books in (alignment.old_books, alignment.new_books)
    )
    if old == new:
        return []
    from terhia_lint.restructuring.meanings import meanings
    from terhia_lint.restructuring.moves import moves

    return list(moves(rulebook, meanings(earlier, rulebook, alignment)))


def _outline(book: Book, profile: Profile) -> list[tuple[str, str]]:
    """All that can be cited. While it stays the same, nothing has moved."""

    def outline() -> list[tuple[str, str]]:
        targets = Targets([book], profile)
        sections = targets.sections.values()
        items = (item for section in sections for item in targets.items(section).values())
        return [
            *((section.key, section.title) for section in sections),
            *((part.key, _words(part.title)[:60]) for part in (*targets.rows, *items)),
        ]

    return book.document.remember(("outline", book.name, profile), outline)


def _words(text: str) -> str:
    return text.translate(_NO_DIGITS)
