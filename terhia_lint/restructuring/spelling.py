"""How a citation is written once it has a new target, in the form that its author chose."""

import os
import re
from urllib.parse import quote

from terhia_lint.diagnostics import Fix
from terhia_lint.document.text import Text
from terhia_lint.references.anchors import anchors
from terhia_lint.references.links import address_of
from terhia_lint.references.records import Citation, Reference, Target
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_TOKEN = re.compile(r"(§* ?|\w+s? |[A-Z]+-rows? )?([\w.-]+)")
_NOT_IN_WIKI_LINK = re.compile(r"[#|^:\[\]]")


def is_unbroken(text: Text, start: int, end: int) -> bool:
    """Markup or a line end inside the words would be lost with them."""
    span: Span = text.span(start, end)
    return span.line == span.end_line and span.end_column - span.column == end - start


def respelt(citation: Citation, was: Target, target: Target, range_start: str = "") -> str | None:
    """The token with the target's number. None where that is of another sort, or there is none."""
    token = _TOKEN.fullmatch(citation.written)
    if token is None:
        return None
    mark, written = token[1] or "", token[2]
    if citation.kind == "item":
        return target.key if target.key.isdigit() == written.isdigit() else None
    if citation.kind == "row":
        old, new = (key.rstrip("0123456789") for key in (was.key, target.key))
        return mark + (target.key.removeprefix(new) if written.isdigit() and old == new else target.key)
    dotted = bool(re.search(r"\.[a-z]$", written))
    old, new, key = _number(was, dotted), _number(target, dotted), citation.key.rpartition(" ")[2]
    nouns = {key.rpartition(" ")[0] for key in (was.section.number, target.section.number)}
    if (
        not new
        or old[:1].isdigit() != new[:1].isdigit()
        or len(nouns - {"", "Chapter"}) not in (0, len(nouns))
    ):
        return None
    if len(nouns) > 1 and not new[0].isdigit():
        return None
    if was.kind == target.kind and key.startswith(old):
        new += written[len(old) :] if written.startswith(old) else ""
    elif old == f"{key}.0":
        new = new.removesuffix(".0")
    chapter, _, last = new.rpartition(".")
    # `§6.3–5`
    if written != key and written.isdigit() and chapter == range_start.rpartition(".")[0]:
        return mark + last
    return mark + new


def _number(target: Target, dotted: bool) -> str:
    """In full: an item's includes its section's."""
    if target.kind == "section" or "at" in target.attributes:
        return target.key.rpartition(" ")[2]
    section = target.section.number.rpartition(" ")[2]
    return section and section + "." * (dotted or target.key.isdigit()) + target.key


def relinked(rulebook: Rulebook, reference: Reference, was: Target, target: Target) -> list[Fix]:
    """A link's new address, and the number that opens its label."""
    citation, heading = reference.citation, target.section.heading
    page = _page(rulebook, reference, target)
    if heading is None or page is None:
        return []
    if citation.within == "link":
        known = anchors(rulebook.by_name[target.book].document)
        fragment = next((name for name, section in known.items() if section is target.section), "")
        if was.key and not re.match(r"\W*\d", address_of(citation)[1]) and was.key[0].isdigit():
            fragment = fragment.lstrip("0123456789-")  # Pandoc's way
        fragment = quote(fragment) if "%" in citation.key.partition("#")[2] else fragment
    else:
        fragment = " ".join(_NOT_IN_WIKI_LINK.sub(" ", heading.plain).split())
    if not fragment:
        return []
    edits = [Fix(citation.span, f"{page}#{fragment}", safe=False)]
    text, start = citation.text, citation.start
    labelled = re.match(rf"(?:[A-Z]\w+ )?({re.escape(was.key)})(?!\.?\w)", citation.written)
    if labelled and was.key and target.key not in ("", was.key):
        span = text.span(start + labelled.start(1), start + labelled.end(1))
        if not citation.span.contains(span.line, span.column):
            edits.append(Fix(span, target.key, safe=False))
    return edits


def _page(rulebook: Rulebook, reference: Reference, target: Target) -> str | None:
    citation, links = reference.citation, rulebook.targets.links
    here, there = rulebook.by_name[reference.book], rulebook.by_name[target.book]
    written = citation.key.partition("#")[0]
    if links.follow(here, citation).book == there:
        return written
    if here == there:
        return ""
    path = os.path.relpath(there.file, here.file.parent).replace(os.sep, "/")
    stem = path.removesuffix(there.file.suffix)
    if citation.within != "link":
        choices = [there.file.stem, stem]
    else:
        choices = [quote(stem + suffix) for suffix in (os.path.splitext(written)[1] if written else ".md",)]
        choices.append(quote(path))
    return next(
        (page for page in choices if links.follow(here, citation._replace(key=page)).book == there), None
    )
