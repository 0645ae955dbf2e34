"""The Contents list disagrees with the headings.

## Why it matters

It is the first thing a reader uses and the last thing an author updates. An entry may shorten its heading or
add a gloss after a colon or in brackets. Rewriting a title to match its heading is a safe fix, unless the
title is another heading's. Then the sections have moved, and the fix, which is unsafe, puts the whole list in
their order, each entry with its own gloss and link.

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
from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.restructuring.contents import GLOSS, Entry, contents_of, entries_in, names
from terhia_lint.rulebook import Rulebook

_MARKUP = re.compile(r"[*_`<>\[\]\\~]|&\w+;")


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for book in rulebook.books:
        for section in contents_of(book.document):
            found = list(_compare(book, section, section.heading)) if section.heading else []
            fix = _whole_list(rulebook, book, section) if found else None
            yield from (finding._replace(fix=fix) if fix else finding for finding in found)


def _whole_list(rulebook: Rulebook, book: Book, contents: Section) -> Fix | None:
    if rulebook.earlier is None:
        return None
    from terhia_lint.restructuring.relisting import relisted_since

    return relisted_since(rulebook, book, contents)


def _compare(book: Book, contents: Section, title: Text) -> Iterator[Diagnostic]:
    headings = {section.number: section for section in reversed(book.document.sections) if section.number}
    entries = [entry for entry in entries_in(contents) if entry.number]
    listed = {entry.number for entry in entries}
    if len(listed & headings.keys()) * 2 < len(listed) or not listed:
        return  # the list numbers itself, and not the headings
    # A list may write "1." for every item and leave the counting to the renderer.
    for entry in entries if len(listed) > 1 else ():
        section = headings.get(entry.number)
        if section is None:
            message = f"Contents lists {entry.number}, but no heading has that number"
            yield Diagnostic("error", entry.text.span(), message, found=entry.number)
        elif section.heading:
            yield from _compare_title(entry, section, section.heading)
    families = {(headings[number].parent, headings[number].level) for number in listed & headings.keys()}
    for section in headings.values() if len(listed) > 1 else ():
        if section.heading and section.number not in listed and (section.parent, section.level) in families:
            message = f'Contents leaves out {section.number}, "{section.title}"'
            related = (Related(title.span(), "Contents"),)
            yield Diagnostic(
                "warning", section.heading.span(), message, found=section.number, related=related
            )


def _compare_title(entry: Entry, section: Section, heading: Text) -> Iterator[Diagnostic]:
    _, text, at, end = entry
    gloss = end < len(text.plain)
    written, right = entry.title, GLOSS.split(section.title)[0]
    if not names(written, section):
        span = text.span(at, end)
        siblings = section.parent.children if section.parent else []
        has_moved = any(names(written, other) for other in siblings)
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
