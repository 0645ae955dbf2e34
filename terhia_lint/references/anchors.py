"""The places in a page that a link's #fragment can name."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from terhia_lint.document.front_matter import front_matter
from terhia_lint.document.structure import Document, Section

# What a host makes of its own: line numbers, footnotes, text to search for, and a script's routes.
_OF_THE_HOST = re.compile(
    r"(?i:top|readme|(?:markdown-)?toc)?$|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?$|fn(?:ref)?[-:\d]|:~:|[/!]"
)
_INCLUDES = re.compile(r"\{%-? *include|\{\{ *#include|\{\{[<%] *(?:include|readfile)|--8<--|^import ", re.M)
_HTML_HEADING = re.compile(r"<h[1-6]\b[^<>]*>(.{1,300}?)</h[1-6]>", re.DOTALL)
_BLOCK_ID = re.compile(r"(?:^|[\s|])(\^[\w-]+)[\s|]*$", re.MULTILINE)
_NOT_LETTER = re.compile(r"[\W_]+")
_NOT_ASCII_SLUG = re.compile(r"[^\w\- ]")
_KEPT = ("Nd", "Nl", "Pc")


def anchors(document: Document) -> dict[str, Section]:
    """Each anchor as GitHub spells it, and those that the text declares itself."""
    return document.remember("anchors", lambda: _anchors(document))


def section_at(document: Document, fragment: str, *, numberless: bool = False) -> Section | None:
    """The section that a fragment leads to. `numberless` is Pandoc's way: `#oars` for "2.1 Oars"."""
    name = fragment.removeprefix("user-content-")
    if fragment and (section := anchors(document).get(name)):
        return section
    if _OF_THE_HOST.match(fragment):
        return document.sections[0]
    if name.startswith("^"):
        blocks = document.remember("block ids", lambda: set(_BLOCK_ID.findall("\n".join(document.lines))))
        return document.sections[0] if name in blocks else None
    # Renderers disagree on punctuation in anchors, so compare without it.
    loose = document.remember(("loose anchors", numberless), lambda: _loose(document, numberless))
    return loose.get(_letters(name)) or loose.get(_letters(name.rpartition("#")[2]))


def has_unseen_anchors(document: Document) -> bool:
    """Does the page take in other files, or send its reader elsewhere?"""
    return document.remember(
        "unseen anchors",
        lambda: bool(_INCLUDES.search(document.source.text)) or "redirect_to" in front_matter(document.lines),
    )


def _anchors(document: Document) -> dict[str, Section]:
    found: dict[str, Section] = {}
    declared: dict[str, Section] = {}
    repeats: Counter[str] = Counter()
    waiting: list[str] = []
    for section in document.sections:
        titles = [section.heading.plain] if section.heading else []
        declared |= dict.fromkeys(waiting, section)
        for text in section.texts:
            names = [mark.target for mark in text.marks if mark.kind == "anchor"]
            declared |= dict.fromkeys(names, section)
            # An empty <a id> just above a heading is that heading's.
            waiting = [] if text.plain or len(section.texts) == 2 else names
            if "<h" in text.raw:
                titles += [re.sub(r"<[^<>]*>", "", title) for title in _HTML_HEADING.findall(text.raw)]
        for title in titles:
            name = first = _github_slug(title)
            while name in found:
                repeats[first] += 1
                name = f"{first}-{repeats[first]}"
            found[name] = section
    return found | declared


def _github_slug(title: str) -> str:
    title = title.strip().lower()
    if title.isascii():
        return _NOT_ASCII_SLUG.sub("", title).replace(" ", "-")
    kinds = zip(title, map(unicodedata.category, title), strict=True)
    return "".join(c for c, kind in kinds if c in "- " or kind[0] in "LM" or kind in _KEPT).replace(" ", "-")


def _loose(document: Document, numberless: bool) -> dict[str, Section]:
    names = [*anchors(document).items()]
    names += [(section.heading.plain, section) for section in document.sections if section.heading]
    names += [(title, document.sections[0]) for title in front_matter(document.lines).get("title", ())]
    found = {_letters(name): section for name, section in reversed(names)}
    # MkDocs drops the letters that have no ASCII form.
    others = {name.encode("ascii", "ignore").decode(): section for name, section in found.items()}
    if numberless:
        others |= {name.lstrip("0123456789"): section for name, section in found.items()}
    others.pop("", None)
    return others | found


@lru_cache(maxsize=1024)
def _letters(name: str) -> str:
    return _NOT_LETTER.sub("", unicodedata.normalize("NFKD", name.lower()))
