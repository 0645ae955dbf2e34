"""A setting book's pointers to its own parts."""

from collections.abc import Iterator

from terhia_lint.references.citations import read_citations
from terhia_lint.references.conventions import OUTSIDE, conventions_of
from terhia_lint.references.records import Reference
from terhia_lint.rulebook import Rulebook


def setting_links(rulebook: Rulebook) -> Iterator[Reference]:
    """No rule checks these, since its logs name parts that it has dropped. Those that land are links."""
    conventions = conventions_of(rulebook.profile)
    known = {(each.citation.text, each.citation.start) for each in rulebook.references}
    for book in (book for book in rulebook.books if book.name in conventions.setting):
        # Read as another book's text would be.
        for citation in read_citations(book._replace(name=OUTSIDE), conventions):
            text = citation.text
            is_own = citation.kind == "section" and book.name in citation.books
            if is_own and text.kind != "heading" and (text, citation.start) not in known:
                target = rulebook.targets.section(book.name, citation.key)
                yield from [Reference(book.name, citation, "resolved", target)] if target else ()
