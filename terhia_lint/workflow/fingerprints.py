"""A name for each finding that rests on the fault and the words around it, and not on where it stands."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.structure import Document
from terhia_lint.document.text import Text
from terhia_lint.references.records import Reference
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

SIDE = 4  # words kept on each side of the token
_DISTINCTIVE = 5  # fewer words than this recur all over a book
_MOST_NESTED = 8  # citations that cover one place
_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d+(?:\.\d+)*")


class Identity(NamedTuple):
    """What a finding is known by. No part of it holds a line number or the number of its section."""

    rule: str
    book: str
    found: str
    expected: str
    words: str  # those around the token, with a * in its place
    section: str  # the title of its section
    opening: str  # the first words of its paragraph
    needs: tuple[str, ...]  # the other books without which it cannot be found

    @property
    def fault(self) -> tuple[str, ...]:
        return self.rule, self.book, self.found, self.expected

    @property
    def place(self) -> tuple[str, ...]:
        return self.book, self.section, self.words

    @property
    def distinctive(self) -> bool:
        """Do the words alone tell the place? Those of a stat block's cell do not."""
        return "|" not in self.words and len(self.words.split()) > _DISTINCTIVE


def identified(rulebook: Rulebook, diagnostics: list[Diagnostic]) -> Iterator[tuple[Diagnostic, Identity]]:
    """Each finding with its fingerprint. Those that look the same are numbered in the order of the file."""
    seen: Counter[tuple[str, ...]] = Counter()
    for diagnostic in diagnostics:
        identity = _identify(rulebook, diagnostic)
        key = (*identity.fault, identity.words, "" if identity.distinctive else identity.section)
        seen[key] += 1
        digest = sha256("\0".join((*key, str(seen[key]))).encode(errors="replace")).hexdigest()
        yield diagnostic._replace(fingerprint=digest[:16]), identity


def _identify(rulebook: Rulebook, diagnostic: Diagnostic) -> Identity:
    span = diagnostic.span
    found, expected = diagnostic.found or "", diagnostic.expected or ""
    book = rulebook.by_path.get(span.path)
    text = _text_at(book.document, span) if book else None
    if book is None or text is None:
        return Identity(diagnostic.rule, book.name if book else "", found, expected, "*", "", "", ())
    needs = {rulebook.by_path.get(related.span.path, book).name for related in diagnostic.related}
    if reference := _reference_at(rulebook, text, span):
        # Renumbering changes a citation and the suggestion for it, but not what it points at.
        needs.update(reference.citation.books[:1])
        target = reference.target
        found, expected = target.title if target and target.kind == "section" else found, ""
    elif text.kind == "heading" or "contents" in (text.section.title.lower(), text.lead.lower()):
        found, expected = _NUMBER.sub("#", found), _NUMBER.sub("#", expected)
    opening = " ".join(words_of(text.plain[:100])[:SIDE])
    others = tuple(sorted(needs - {book.name}))
    return Identity(
        diagnostic.rule, book.name, found, expected, _around(text, span), text.section.title, opening, others
    )


def edit_behind(rulebook: Rulebook, diagnostic: Diagnostic) -> str:
    """A name for the place that a finding follows from, whatever value that place holds."""
    source = diagnostic.cause or next(iter(diagnostic.related), diagnostic)
    place = _identify(rulebook, Diagnostic("info", source.span, ""))
    return f"{place.book}, {place.section}: {place.words}"


def _reference_at(rulebook: Rulebook, text: Text, span: Span) -> Reference | None:
    references, known = rulebook.references_in.get(text, []), rulebook.remember(_citation_spans)
    if text not in known:
        known[text] = sorted((each.citation.span, index) for index, each in enumerate(references))
    last = bisect_right(known[text], span[1:3], key=lambda each: each[0][1:3])
    near = known[text][max(0, last - _MOST_NESTED) : last]
    index = min((index for own, index in near if own.contains(span.line, span.column)), default=None)
    return None if index is None else references[index]


def _citation_spans(_: Rulebook) -> dict[Text, list[tuple[Span, int]]]:
    """Each text's, in order, so that many findings in one paragraph do not each go through them all."""
    return {}


def _text_at(document: Document, span: Span) -> Text | None:
    """The text that a span starts in, else the first on its line, else the last before it."""
    texts = document.texts
    index = bisect_right(texts, span.line, key=lambda text: text.line) - 1
    while (
        index > 0 and texts[index - 1].line == span.line and texts[index].raw_span(0, 0).column > span.column
    ):
        index -= 1
    return texts[max(index, 0)] if texts else None


def _around(text: Text, span: Span) -> str:
    """The token's neighbours in its sentence and, in a table, its row's label and its column's header."""
    places = range(len(text.plain))
    start = bisect_right(places, (span.line, span.column - 1), key=lambda at: text.span(at, at)[1:3])
    end = bisect_right(places, (span.end_line, span.end_column - 1), key=lambda at: text.span(at, at)[1:3])
    if end - start > 40 or start == end:
        end = start  # a finding on a whole row or heading is known by how that begins
    first, last = text.sentence(min(start, len(text.plain) - 1))
    before, after = words_of(text.plain[first:start])[-SIDE:], words_of(text.plain[end:last])[:SIDE]
    words = " ".join([*before, "*", *after])
    if text.row is None:
        return words
    label = [word for cell in text.row.cells[:1] for word in cell.plain.lower().split()[:SIDE]]
    header = words_of(" ".join(cell.plain for cell in text.row.table.header[text.column : text.column + 1]))
    # A label may be a row id or a level, so its digits count, unless they are a section's.
    return " ".join([*(word for word in label if not re.search(r"§|\d\.\d", word)), "|", *header, "|", words])


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())
