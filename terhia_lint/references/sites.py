"""The vault or web site that a page belongs to, known by its generator's own files."""

import os
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from terhia_lint.document.front_matter import settings_in
from terhia_lint.references.disk import Disk

SiteKind = Literal["plain", "vault", "wiki", "jekyll", "mkdocs", "mdbook", "hugo", "pandoc", "script"]

# A generator's file → its kind, and the folders that it serves from the site's root.
_GENERATORS: dict[str, tuple[SiteKind, tuple[str, ...]]] = {
    "mkdocs.yml": ("mkdocs", ("docs",)),
    "mkdocs.yaml": ("mkdocs", ("docs",)),
    "book.toml": ("mdbook", ("src",)),
    **dict.fromkeys(("_config.yml", "_config.yaml"), ("jekyll", ("",))),
    **dict.fromkeys(("hugo.toml", "hugo.yaml", "config.toml"), ("hugo", ("content", "static"))),
    **dict.fromkeys(("docusaurus.config.js", "docusaurus.config.ts"), ("script", ("", "docs", "static"))),
    "astro.config.mjs": ("script", ("src/content/docs", "src/pages", "public")),
    ".vitepress": ("script", ("", "public")),
    "_sidebar.md": ("script", ("",)),
    **dict.fromkeys(("_quarto.yml", "_bookdown.yml"), ("pandoc", ("",))),
    "quartz.config.ts": ("vault", ("content",)),
    ".obsidian": ("vault", ("",)),
    "_Sidebar.md": ("wiki", ("",)),
}
_SOURCE_SETTINGS = ("docs_dir", "src", "source", "contentDir")
_BASE_SETTINGS = ("baseurl", "baseURL", "base_url", "site_url", "url")
_OWN_ROUTES = re.compile(r"permalink: *[\"']?/\S*:|^collections:|^ *- (?:i18n|redirects|blog|monorepo)", re.M)


class Site(NamedTuple):
    kind: SiteKind
    folder: str  # of a plain one: its repository, or "" outside any
    roots: tuple[str, ...] = ()
    base: str = ""  # the path that it is served under, such as "/rules"
    mirrors_files: bool = True  # False where its settings or code may give pages other addresses

    @property
    def is_generated(self) -> bool:
        return self.kind not in ("plain", "vault", "wiki")


class Sites:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._of: dict[str, Site] = {}

    def of(self, folder: str) -> Site:
        """The nearest one at or above an absolute folder, within its repository."""
        passed = []
        site = Site("plain", "")
        for above in upward(folder):
            if found := self._of.get(above) or self._at(above):
                site = self._of[above] = found
                break
            passed.append(above)
        self._of |= dict.fromkeys(passed, site)
        return site

    def _at(self, folder: str) -> Site | None:
        has = self._disk.has_marker
        for name, (kind, served) in _GENERATORS.items():
            file = os.path.join(folder, name)
            if not has(file) or (name == "config.toml" and not has(os.path.join(folder, "content"))):
                continue
            text = self._disk.head(file) if name[0] != "." else ""
            settings = settings_in(text.splitlines())
            source = next((settings[key][0] for key in _SOURCE_SETTINGS if settings.get(key)), served[0])
            base = next((settings[key][0] for key in _BASE_SETTINGS if settings.get(key)), "")
            roots = tuple(os.path.normpath(os.path.join(folder, each)) for each in (source, *served[1:]))
            mirrors = kind not in ("hugo", "script") and not _OWN_ROUTES.search(text)
            return Site(kind, folder, roots, re.sub(r"^\w+://[^/]*", "", base).rstrip("/"), mirrors)
        if folder.endswith(".wiki"):
            return Site("wiki", folder, (folder,))
        return Site("plain", folder, (folder,)) if has(os.path.join(folder, ".git")) else None


def upward(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)
