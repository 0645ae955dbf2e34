"""Markdown links, wiki links and the anchors they point at."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Document, Section
from terhia_lint.language.words import slug
from terhia_lint.references.records import Citation, Reference, Status
from terhia_lint.references.targets import Targets

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|/|[^\s/@#]+@[\w.-]+$")


def anchors(document: Document) -> dict[str, Section]:
    """Each anchor as GitHub spells it, and those that the text declares itself."""
    return document.remember("anchors", lambda: _anchors(document))


def _anchors(document: Document) -> dict[str, Section]:
    found: dict[str, Section] = {}
    seen: Counter[str] = Counter()
    for section in document.sections:
        if section.heading:
            name = re.sub(r"[^\w\- ]", "", section.heading.plain.strip().lower()).replace(" ", "-")
            found[f"{name}-{seen[name]}" if seen[name] else name] = section
            seen[name] += 1
        for text in section.texts:
            found |= {mark.target: section for mark in text.marks if mark.kind == "anchor"}
    return found


def resolve_link(book: Book, citation: Citation, pages: "Pages", targets: Targets) -> Reference:
    if citation.within == "link" and _SCHEME.match(citation.key):
        return Reference(book.name, citation, "external")
    page, _, fragment = (unquote(part) for part in _unescaped(citation.key).partition("#"))
    missing: Status = "missing" if citation.certain else "unread"
    linked = pages.linked_book(book, citation)
    if linked is None:
        # A wiki link may name a note anywhere in the vault.
        elsewhere = citation.within == "wikilink" or _exists(book.file.parent / page.partition("?")[0])
        return Reference(book.name, citation, "external" if elsewhere else missing)
    if fragment in ("", "top") or fragment.startswith("^"):
        return Reference(book.name, citation, "resolved", targets.books[linked.name])
    known = anchors(linked.document)
    # Renderers disagree on punctuation in anchors, so compare without it.
    loose = linked.document.remember(
        "loose anchors", lambda: {_letters(name): section for name, section in reversed(known.items())}
    )
    section = known.get(fragment) or loose.get(_letters(fragment.rpartition("#")[2]))
    if section is None:
        return Reference(book.name, citation, missing)
    return Reference(
        book.name, citation, "resolved", targets.sections.get(section, targets.books[linked.name])
    )


class Pages:
    """The books by file and by name, so that a link costs one look-up however many books there are."""

    def __init__(self, books: Sequence[Book]) -> None:
        self._by_file = {os.path.realpath(book.file): book for book in reversed(books)}
        self._by_name = {
            name.lower(): book for book in reversed(books) for name in (book.file.stem, book.file.name)
        }

    def linked_book(self, book: Book, citation: Citation) -> Book | None:
        page = unquote(_unescaped(citation.key).partition("#")[0])
        if not page:
            return book
        if citation.within == "wikilink":
            return self._by_name.get(Path(page).name.lower())
        file = book.file.parent / page
        return self._by_file.get(os.path.realpath(file)) if _exists(file) else None


def _unescaped(target: str) -> str:
    if "\\" not in target and "&" not in target:
        return target
    from markdown_it.common.utils import unescapeAll

    return unescapeAll(target)


def _letters(name: str) -> str:
    return slug(name).replace("-", "")


def _exists(file: Path) -> bool:
    try:
        return file.exists() or file.with_name(file.name + ".md").exists()
    except (OSError, ValueError):
        return False
