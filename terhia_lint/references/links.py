"""Markdown links and wiki links meet their pages and anchors."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from terhia_lint.document.book import Book
from terhia_lint.document.front_matter import front_matter_length
from terhia_lint.document.structure import Section
from terhia_lint.references.anchors import has_unseen_anchors, section_at
from terhia_lint.references.citations import link_citations
from terhia_lint.references.disk import Probed
from terhia_lint.references.pages import Page, Pages
from terhia_lint.references.records import Citation, Status

_SCHEME = re.compile(r"[A-Za-z][\w+.-]*:|//|\\\\|[^\s/@#]+@[\w.-]+$")
_TEMPLATE = re.compile(r"\{[{%]|\$\{|<%|^[@~]\w*/")
_GITHUB_PAGE = re.compile(
    r"(?:\.\./)+(?:actions|archive|blob|branches|commits?|compare|discussions|fork|graphs|issues|labels"
    r"|milestones?|network|projects|pulls?|raw|releases|security|stargazers|tags|tree|wiki)(?:/|$)"
)
_BUILT = re.compile(
    r"/(?:tags?|categor(?:y|ies)|search|page\d*|blog|\d{4})(?:/|$)|.*\.(?:xml|json|css|js|epub)$|.*print\.html$"
)
_FEW = 3  # links, which show no habit yet


class Followed(NamedTuple):
    status: Status
    book: Book | None = None
    section: Section | None = None


def probed_paths(books: Sequence[Book]) -> Probed:
    """Every path, besides the books, on which the resolution of their links and the kind of site depend."""
    links = Links(books)
    for book in books:
        links.pages.site(book)
        for citation in link_citations(book):
            links.page_of(book, citation)
    return links.pages.disk.probed


class Links:
    def __init__(self, books: Sequence[Book]) -> None:
        self._books = books
        self.pages = Pages(books)
        self._found: dict[tuple[str, str, str], Page | Status] = {}

    def follow(self, book: Book, citation: Citation) -> Followed:
        page = self.page_of(book, citation)
        if not isinstance(page, Page):
            return Followed(page)
        if page.book is None:
            return Followed("external")
        document, fragment = page.book.document, address_of(citation)[1]
        if not fragment:
            return Followed("resolved", page.book)
        if section := section_at(document, fragment, numberless=self.pages.site(book).kind == "pandoc"):
            return Followed("resolved", page.book, section)
        return Followed("unread" if has_unseen_anchors(document) else "missing", page.book)

    def page_of(self, book: Book, citation: Citation) -> Page | Status:
        if citation.within == "link" and _SCHEME.match(citation.key):
            return "external"
        if _TEMPLATE.search(citation.key):
            return "unread"
        address = address_of(citation)[0]
        if not address:
            return Page(book)
        key = book.name, citation.within, address
        if key not in self._found:
            self._found[key] = self._find(book, citation.within, address)
        return self._found[key]

    def _find(self, book: Book, form: str, address: str) -> Page | Status:
        pages, site = self.pages, self.pages.site(book)
        if form != "link":
            # A wiki link may name a note that is yet to be written. An embed of one shows a hole.
            page = pages.named(book, address, on_disk=form == "embed")
            page = page or (pages.beside(book, address) if "/" in address else None)
            return page or ("missing" if form == "embed" else "external")
        if address.startswith("/"):
            return self._from_root(book, address)
        if page := pages.beside(book, address) or (
            pages.on_site(book, address) if site.is_generated else None
        ):
            return page
        if _GITHUB_PAGE.match(address):
            return "external"
        if site.kind in ("vault", "wiki") or self._writes_from_root:
            page = pages.from_above(book, address) or pages.named(book, address, on_disk=True)
            return page or ("external" if site.kind != "wiki" and "." not in address else "missing")
        if site.is_generated:
            return self._unserved(book, address)
        # Front matter shows that the page is built into a site, whose settings are not here.
        built = front_matter_length(book.document.lines) and not address.endswith(".md")
        return (built and pages.at(pages.folder(book), f"{book.file.stem}/{address}")) or "missing"

    def _from_root(self, book: Book, address: str) -> Page | Status:
        pages, site = self.pages, self.pages.site(book)
        if site.is_generated:
            if page := pages.on_site(book, address) or pages.at(site.folder, address):
                return page
            if _BUILT.match(address) or not address.startswith(f"{site.base}/") or self._is_served_otherwise:
                return "unread"
            return self._unserved(book, address)
        if page := pages.from_above(book, address):
            return page
        # Without a generator's settings, only a link to a source file is surely meant for this tree.
        rooted = site.folder or pages.at(pages.top(book), address.split("/")[1])
        return "missing" if rooted and address.endswith(".md") else "external"

    def _unserved(self, book: Book, address: str) -> Page | Status:
        site = self.pages.site(book)
        if site.kind == "script" and (page := self.pages.from_above(book, address)):
            return page
        moved = not (site.mirrors_files or address.endswith(".md"))
        name = address.removesuffix(".html").rstrip("/").rpartition("/")[2]
        return "unread" if moved and self.pages.named(book, name, on_disk=True) else "missing"

    @cached_property
    def _addresses(self) -> list[tuple[Book, str]]:
        return [
            (book, address)
            for book in self._books
            for citation in link_citations(book)
            if citation.within == "link" and not _SCHEME.match(citation.key)
            if (address := address_of(citation)[0])
        ]

    @cached_property
    def _writes_from_root(self) -> bool:
        """Is this a vault that is shared without its settings? Its links work only from its root."""
        pages = self.pages
        works = Counter(
            (bool(pages.beside(book, address)), bool(pages.from_above(book, address)))
            for book, address in self._addresses
            if "/" in address and address[0] not in "./" and not pages.site(book).is_generated
        )
        relative = works[True, False] + sum(address.startswith("../") for _, address in self._addresses)
        return works[False, True] > relative or works[False, True] >= max(_FEW, relative / 10)

    @cached_property
    def _is_served_otherwise(self) -> bool:
        """Where most links from the root lead nowhere, the fault is in our picture of the site."""
        served = {
            address: bool(self.pages.on_site(book, address))
            for book, address in self._addresses
            if address.startswith("/") and self.pages.site(book).is_generated
        }
        return len(served) - sum(served.values()) > max(_FEW, len(served) / 2)


def address_of(citation: Citation) -> tuple[str, str]:
    """The page and the fragment that a link names."""
    page, _, fragment = _unescaped(citation.key).partition("#")
    if citation.within == "link":
        page, _, query = page.partition("?")
        # Docsify's way to name a heading.
        fragment = fragment or (query[3:].partition("&")[0] if query.startswith("id=") else "")
    return unquote(page).strip(), unquote(fragment)


def _unescaped(target: str) -> str:
    if "\\" not in target and "&" not in target:
        return target
    from markdown_it.common.utils import unescapeAll

    return unescapeAll(target)
