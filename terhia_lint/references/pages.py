"""Which file a link's address leads to, on GitHub, in a vault or on a generated site."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from terhia_lint.document.book import Book
from terhia_lint.document.front_matter import front_matter
from terhia_lint.references.disk import Disk
from terhia_lint.references.sites import Site, Sites, upward

_SOURCES = (".md", ".markdown", ".mdx")
_INDEXES = ("index.md", "_index.md", "README.md")
_ADDRESS_SETTINGS = ("permalink", "redirect_from", "aliases", "url", "slug", "id")
_ORDER = re.compile(r"^(?:\d{4}-\d\d-\d\d|\d+)[-_. ]+(?=\D)")


class Page(NamedTuple):
    """A file or folder that is there. It has no book if it was not read."""

    book: Book | None


class Pages:
    """A link costs a few look-ups, however many books there are."""

    def __init__(self, books: Sequence[Book]) -> None:
        self.disk = Disk()
        self._sites = Sites(self.disk)
        self._files = {book.name: os.path.abspath(book.file) for book in books}
        self._folders = {name: os.path.dirname(file) for name, file in self._files.items()}
        self._by_file = {self._files[book.name]: book for book in reversed(books)}
        self._unread_by_name: dict[str, dict[str, list[str]]] = {}
        self._routes: dict[Site, dict[str, str]] = {}
        self._at: dict[tuple[str, str], Page | None] = {}
        self._above: dict[str, list[str]] = {}
        try:
            self._top = os.path.commonpath(list(set(self._folders.values())))
        except ValueError:  # on several drives
            self._top = ""

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return _by_name(list(self._by_file))

    @cached_property
    def _by_real_file(self) -> dict[str, Book]:
        return {os.path.realpath(file): book for file, book in self._by_file.items()}

    def folder(self, book: Book) -> str:
        return self._folders[book.name]

    def site(self, book: Book) -> Site:
        return self._sites.of(self.folder(book))

    def top(self, book: Book) -> str:
        """The site's or repository's folder, or else the one that holds all the books."""
        return self.site(book).folder or self._top or self.folder(book)

    def beside(self, book: Book, address: str) -> Page | None:
        return self.at(self.folder(book), address)

    def from_above(self, book: Book, address: str) -> Page | None:
        """From the site's root, or any folder between it and the book."""
        folder = self.folder(book)
        if folder not in self._above:
            top = self.top(book)
            between = [each for each in upward(folder) if len(each) >= len(top)]
            self._above[folder] = [*self.site(book).roots, *reversed(between)]
        return next(filter(None, (self.at(root, address) for root in self._above[folder])), None)

    def on_site(self, book: Book, address: str) -> Page | None:
        """By the addresses that the site serves, where a page may be a folder or have named its own."""
        site = self.site(book)
        if address.startswith("/"):
            routes = [address, address.removeprefix(site.base)]
        else:
            file = self._files[book.name]
            own = [*_declared(book.document.lines, _route_of(site, file), ("permalink", "url", "slug"))]
            routes = [f"{page}/{up}{address}" for page in [*own, _route_of(site, file)] for up in ("", "../")]
            # From a link to a source file, the generator works out the address.
            routes = [] if address.endswith(_SOURCES) else routes
        routes = [_route(route) for route in routes]
        for route in routes:
            if page := next(filter(None, (self.at(root, route) for root in site.roots)), None):
                return page
        known = self._routes_of(site) if routes else {}
        return next((Page(self._by_file.get(known[r.lower()])) for r in routes if r.lower() in known), None)

    def named(self, book: Book, address: str, *, on_disk: bool) -> Page | None:
        """By its name and any folders before it, wherever they lie, as in a vault or wiki."""
        key = _name(os.path.basename(address.rstrip("/")))
        files = self._by_name.get(key)
        if not files and on_disk:
            top = self.top(book)
            if (below := self.disk.files_below(top)) is None:
                return Page(None)
            if top not in self._unread_by_name:
                self._unread_by_name[top] = _by_name(below)
            files = self._unread_by_name[top].get(key)
        if files and (tail := _name(os.path.dirname(address.strip("/")))):
            files = [f for f in files if _name(os.path.dirname(f).replace(os.sep, "/")).endswith(f"/{tail}")]
        if files and len(files) > 1:
            return self.beside(book, address) or self.from_above(book, address) or Page(None)
        return Page(self._by_file.get(files[0])) if files else None

    def at(self, folder: str, address: str) -> Page | None:
        if (folder, address) not in self._at:
            path = os.path.normpath(os.path.join(folder, address.lstrip("/\\")))
            self._at[folder, address] = (
                Page(self._by_file[path]) if path in self._by_file else self._find(path)
            )
        return self._at[folder, address]

    def _find(self, path: str) -> Page | None:
        stem = path.removesuffix(".html")
        files = [path] if path.endswith(_SOURCES) else [path, *(stem + s for s in (*_SOURCES, ".html"))]
        # A folder shows its index.
        folder = path.removesuffix(f"{os.sep}index.html")
        indexes = [f"{folder}{os.sep}{index}" for index in _INDEXES]
        if book := next(filter(None, map(self._by_file.get, (*files, *indexes))), None):
            return Page(book)
        file = next(filter(self.disk.exists, files if folder == path else files + indexes), None)
        return Page(self._by_real_file.get(os.path.realpath(file))) if file else None

    def _routes_of(self, site: Site) -> dict[str, str]:
        """Every page's addresses, with those of the pages that were not read as books."""
        if site not in self._routes:
            routes = self._routes[site] = {}
            for file in self.disk.files_below(site.roots[0]) or ():
                if file.endswith((*_SOURCES, ".html")):
                    book = self._by_file.get(file)
                    lines = book.document.lines if book else self.disk.head(file).split("\n")
                    own = _route_of(site, file)
                    # Generators drop the marks that order and group files: `_pages`, `01-oars`.
                    tidy = "/".join(_ORDER.sub("", part.lstrip("_")) for part in own.split("/"))
                    for route in (*_declared(lines, own, _ADDRESS_SETTINGS), own, tidy.replace(" ", "-")):
                        routes.setdefault(_route(route).removesuffix(".html").lower(), file)
                        routes.setdefault(_route(route).removesuffix(".html").lower() + ".html", file)
        return self._routes[site]


def _route(address: str) -> str:
    """Without `.`, `..` or a slash at either end. As in a browser, `..` stops at the root."""
    parts: list[str] = []
    for part in address.split("/"):
        parts = parts[:-1] if part == ".." else parts if part in ("", ".") else [*parts, part]
    return "/".join(parts)


def _route_of(site: Site, file: str) -> str:
    page = os.path.dirname(file) if os.path.basename(file) in _INDEXES else os.path.splitext(file)[0]
    return page.removeprefix(site.roots[0]).replace(os.sep, "/")


def _declared(lines: list[str], own: str, keys: Sequence[str]) -> Iterator[str]:
    settings = front_matter(lines)
    for key in keys:
        for value in settings.get(key, ()):
            yield value if value.startswith("/") or key in ("permalink", "url") else f"{own}/../{value}"


def _name(file_name: str) -> str:
    return re.sub(r"[ _]", "-", file_name.lower())


def _by_name(files: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for file in files:
        name = _name(os.path.basename(file))
        stem = os.path.splitext(name)[0]
        for key in {name, stem, _ORDER.sub("", stem)}:
            found.setdefault(key, []).append(file)
    return found
