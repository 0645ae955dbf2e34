"""A reference gives a section's number or address together with another section's title.

## Why it matters

One of the two is out of date, and the reader cannot tell which. A title that only shortens or rewords
the section's own is left alone.

## Example

    See [Section 5.2 Reloading](guns.md), or §5.2 (Reloading).

If §5.2 is "Aiming" and §5.3 is "Reloading", both are warnings. So is a link whose text has one section's
number, and whose address leads to another.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Section
from terhia_lint.language.words import keywords
from terhia_lint.references.records import Reference, Target
from terhia_lint.references.worded import NOUNS
from terhia_lint.rulebook import Rulebook

_LINK_TEXT = re.compile(
    rf"(?P<noun>(?i:{NOUNS}) |§ ?)?(?P<number>\d{{1,3}}(?:\.\d{{1,3}})*)"
    r"(?:[.:,]?(?: [-—])? (?P<title>[^a-z].*)|\.?)"
)
_TITLE_AFTER = re.compile(r",? [(\"](?P<title>[A-Z][^()\"]{2,60}?)[.,]?[)\"]")


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for reference in rulebook.references:
        citation, cited = reference.citation, reference.target
        if cited and citation.kind == "link":
            yield from _link(rulebook, reference, cited)
        elif cited and cited.kind == "section" and not (reference.alternatives or citation.range_from):
            after = _TITLE_AFTER.match(citation.text.folded, citation.end)
            meant = _titled(rulebook, cited, after["title"]) if after else None
            if after and meant and not rulebook.model.history.kind_at(citation.text, citation.start):
                at = citation.text.folded.find(citation.key, citation.start, citation.end)
                yield from [_finding(reference, at, cited, after["title"], meant)] if at >= 0 else []


def _link(rulebook: Rulebook, reference: Reference, linked: Target) -> Iterator[Diagnostic]:
    citation = reference.citation
    words = _LINK_TEXT.fullmatch(citation.text.folded, citation.start, citation.end)
    if words is None or not (words["noun"] or "." in words["number"]):
        return
    number, title = words["number"], words["title"] or ""
    named = rulebook.targets.section(linked.book, number)
    is_apart = linked.kind == "section" and linked.key[:1].isdigit() and not _is_within(number, linked.key)
    if is_apart and (named or words["noun"] or keywords(title) == keywords(linked.title)):
        span = citation.text.span(*words.span("number"))
        message = f'this link says {number}, but leads to {linked.label}, "{linked.title}"'
        related = (Related(linked.span, linked.label),) if linked.span else ()
        yield Diagnostic("warning", span, message, number, linked.key, related)
    elif named and title:
        meant = _titled(rulebook, named, title)
        if meant or (words["noun"] and _is_foreign_to(named.section, title)):
            yield _finding(reference, words.start("number"), named, title, meant)
    elif title and named is None and "." in number:
        sections = _by_title(rulebook.by_name[linked.book]).get(frozenset(keywords(title)), [])
        if len(sections) == 1 and not _is_within(number, sections[0].number):
            span, right = citation.text.span(*words.span("number")), sections[0].number
            message = f'there is no §{number} in {linked.book}; "{title}" is §{right}'
            yield Diagnostic("warning", span, message, number, right, fix=Fix(span, right, safe=False))


def _is_within(one: str, other: str) -> bool:
    one, other = sorted((one.removesuffix(".0"), other.removesuffix(".0")), key=len)
    return f"{other}.".startswith(f"{one}.")


def _by_title(book: Book) -> dict[frozenset[str], list[Section]]:
    def index() -> dict[frozenset[str], list[Section]]:
        found: dict[frozenset[str], list[Section]] = {}
        for section in book.document.sections:
            if section.number[:1].isdigit() and (words := keywords(section.title)):
                found.setdefault(frozenset(words), []).append(section)
        return found

    return book.document.remember("numbered titles", index)


def _titled(rulebook: Rulebook, cited: Target, title: str) -> Target | None:
    """The one other section of that title, unless the cited one goes by it too, or holds it."""
    words = keywords(title)
    others = _by_title(rulebook.by_name[cited.book]).get(frozenset(words), [])
    if len(others) != 1 or _is_within(others[0].number, cited.key):
        return None
    names = (
        name for part in cited.section.walk() for name in (part.title, *(text.lead for text in part.texts))
    )
    return None if any(words <= keywords(name) for name in names) else rulebook.targets.sections[others[0]]


def _is_foreign_to(section: Section, title: str) -> bool:
    words = keywords(title)
    around = (*(above.title for above in section.lineage()), *(text.plain for text in section.all_texts()))
    return bool(words) and all(words.isdisjoint(keywords(each)) for each in around)


def _finding(reference: Reference, at: int, cited: Target, title: str, meant: Target | None) -> Diagnostic:
    span = reference.citation.text.span(at, at + len(cited.key))
    return Diagnostic(
        "warning",
        span,
        f'§{cited.key} is "{cited.title}", not "{title}"' + (f", which is §{meant.key}" if meant else ""),
        found=cited.key,
        expected=meant.key if meant else None,
        related=tuple(Related(t.span, f"{t.label} {t.title}") for t in (meant, cited) if t and t.span),
        fix=Fix(span, meant.key, safe=False) if meant else None,
    )
