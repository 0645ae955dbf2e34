"""The Contents list disagrees with the headings.

## Why it matters

It is the first thing a reader uses and the last thing an author updates. An entry may shorten its heading or
add a gloss after a colon or in brackets. Rewriting a title to match its heading is a safe fix, unless the
title is another heading's: then the sections have moved, and a gloss or link belongs with the old title.

## Example

    ## Contents
    1. Moving
    2. Fighting

    ## 1. Moving
    ## 2. Combat

"Fighting" should be "Combat", which is an error. So is an entry whose number no heading has. A heading that
the list leaves out is a warning.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Item, ListBlock, Section
from terhia_lint.document.text import Text
from terhia_lint.language.words import keywords
from terhia_lint.rulebook import Rulebook

_NUMBER = re.compile(r"§?(\d+(?:\.\d+)*|(?:Part|Chapter|Appendix) \w{1,5})[.):]?(?: [-—])? +")
_GLOSS = re.compile(r":| \(| \[| [-—] ")
_MARKUP = re.compile(r"[*_`<>\[\]\\~]|&\w+;")


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for book in rulebook.books:
        for section in book.document.sections:
            if section.heading and section.title.lower() in ("contents", "table of contents"):
                yield from _compare(book, section, section.heading)


def _compare(book: Book, contents: Section, title: Text) -> Iterator[Diagnostic]:
    headings = {section.number: section for section in reversed(book.document.sections) if section.number}
    items = [item for block in contents.blocks if isinstance(block, ListBlock) for item in block.items]
    entries = [(number, item.text, at) for item in items for number, at in [_number(item)] if number]
    listed = {number for number, _, _ in entries}
    if len(listed & headings.keys()) * 2 < len(listed) or not listed:
        return  # the list numbers itself, and not the headings
    # A list may write "1." for every item and leave the counting to the renderer.
    for number, text, at in entries if len(listed) > 1 else ():
        section = headings.get(number)
        if section is None:
            yield Diagnostic(
                "error", text.span(), f"Contents lists {number}, but no heading has that number", found=number
            )
        elif section.heading:
            yield from _compare_title(text, at, section, section.heading)
    families = {(headings[number].parent, headings[number].level) for number in listed & headings.keys()}
    for section in headings.values() if len(listed) > 1 else ():
        if section.heading and section.number not in listed and (section.parent, section.level) in families:
            message = f'Contents leaves out {section.number}, "{section.title}"'
            related = (Related(title.span(), "Contents"),)
            yield Diagnostic(
                "warning", section.heading.span(), message, found=section.number, related=related
            )


def _number(item: Item) -> tuple[str, int]:
    """An entry's number, and where its title starts."""
    if match := _NUMBER.match(item.text.folded):
        return match[1], match.end()
    return (str(item.number), 0) if item.number is not None and item.depth == 0 else ("", 0)


def _compare_title(text: Text, at: int, section: Section, heading: Text) -> Iterator[Diagnostic]:
    gloss = _GLOSS.search(text.folded, at)
    end = gloss.start() if gloss else len(text.plain)
    written, right = text.plain[at:end], _GLOSS.split(section.title)[0]
    if not _names(written, section):
        span = text.span(at, end)
        siblings = section.parent.children if section.parent else []
        has_moved = any(_names(written, other) for other in siblings)
        is_plain = span.line == span.end_line and span.end_column - span.column == len(written)
        can_fix = (
            is_plain and not _MARKUP.search(right) and not (has_moved and (gloss or text.marked("link")))
        )
        yield Diagnostic(
            "error",
            span,
            f'Contents calls {section.number} "{written}", but its heading is "{section.title}"',
            found=written,
            expected=right,
            related=(Related(heading.span(), "the heading"),),
            fix=Fix(span, right, safe=not has_moved) if can_fix else None,
        )


def _names(written: str, section: Section) -> bool:
    short = keywords(_GLOSS.split(section.title)[0])
    return keywords(written) <= keywords(section.title) or short <= keywords(written)
