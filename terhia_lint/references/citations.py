"""The citation grammar: every way the books point at a section, a row or an item."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from terhia_lint.document.book import Book
from terhia_lint.document.searching import search, texts_with
from terhia_lint.document.text import Text
from terhia_lint.references.attribution import Attribution
from terhia_lint.references.conventions import OUTSIDE, Conventions
from terhia_lint.references.records import Citation
from terhia_lint.references.worded import worded_citations

_NUMBER = r"\d{1,3}(?:\.\d{1,3})*+(?!\d)"
_SECTION = re.compile(rf"(§§? ?)({_NUMBER})")
_RANGE_END = re.compile(rf"-(§?({_NUMBER}))| - (§({_NUMBER}))")
_NEXT_OF_SEVERAL = re.compile(rf"(?:, (?:and )?| and )({_NUMBER})")
_BRACKET = re.compile(rf"\[({_NUMBER})(?=[\],])")
_PART = re.compile(
    r"[PAIVXR](?:(?<=P)arts? (?P<part>[IVX]+)|(?<=A)ppendix [A-Z](?!\.\d)|(?<![PA])[IVX]*\.\d{1,2})\b(?!\.\d)"
)
_ABOUT_PART = re.compile(r"\bPart [IVX]+\b")
_NEXT_PART = re.compile(r"(?:(-)|, (?:and )?| and )([IVX]+)\b(?!\.\d| [a-z]+ [a-z])")
_ENDS_ITEM = r"(?=[),;.]|$| [—-] | and | at )"
_ITEM = re.compile(
    rf" \(([a-z])\)| ([a-z]){_ENDS_ITEM}|,? (?:#|items? |rows? )(\d{{1,3}})\b|, (\d{{1,2}})(?=\))"
)
_NEXT_LETTER = re.compile(rf"(?:,|, and| and|-) ?(?:\(([a-z])\)|([a-z]){_ENDS_ITEM})")
_NEXT_NUMBERED = re.compile(r"(?:, #| and #?|-#?)(\d{1,3})\b(?!\.\d)")
_CHECK = re.compile(r"heck(?<=\b[Cc]heck)s?(?= \(?[a-z]\b)")
_NEXT_ROW = re.compile(r"(?:(-)|, (?:and )?| and )(\d{1,4})\b(?!\.\d)")
_DIE_SIZES = ("4", "6", "8", "10", "12", "20", "100")


def read_citations(book: Book, conventions: Conventions) -> list[Citation]:
    by_text: dict[Text, list[Citation]] = defaultdict(list)
    for citation in chain(_in_words(book, conventions), link_citations(book)):
        text = citation.text
        if not (text.marks and any(mark.kind == "code" for mark in text.marks_at(citation.start))):
            by_text[text].append(citation)
    ordered = (
        sorted(by_text[text], key=attrgetter("start")) for text in book.document.texts if text in by_text
    )
    return list(chain.from_iterable(ordered))


def _in_words(book: Book, conventions: Conventions) -> Iterator[Citation]:
    document, name = book.document, book.name
    for text in texts_with(document, "§"):
        yield from _sections(text, Attribution(text, name, conventions))
    for text in texts_with(document, _BRACKET) if name in conventions.brackets else ():
        for match in _BRACKET.finditer(text.folded) if text.kind != "code" else ():
            yield from _brackets(text, match, (conventions.brackets[name],))
    # A setting book cites no other, and its own logs speak of sections that it has since dropped.
    if name not in conventions.setting:
        for text in texts_with(document, _PART) if conventions.setting else ():
            yield from _parts(text, conventions.setting)
        for text in texts_with(document, conventions.rows):
            yield from _rows(text, name, conventions)
        yield from worded_citations(book, conventions)
        any_book = tuple(dict.fromkeys(b for b in (name, *conventions.book_of.values()) if b != OUTSIDE))
        for text, _, end in search(document, _CHECK):
            yield from _items(text, end, "check", any_book, True)


def link_citations(book: Book) -> list[Citation]:
    """Each one's `within` is "link", "wikilink" or "embed"."""
    return book.document.remember("links", lambda: list(_links(book)))


def _links(book: Book) -> Iterator[Citation]:
    places = set()
    for text in book.document.texts:
        for kind, start, end, target, target_at in text.marks:
            if target and kind in ("link", "wikilink"):
                # Links that share a definition share its fault, which only the first reports.
                place = text.raw_span(target_at, target_at)
                embeds = kind == "wikilink" and text.raw.endswith("![[", 0, target_at)
                form, first = "embed" if embeds else kind, place not in places
                yield Citation("link", text, start, end, target, (book.name,), form, certain=first)
                places.add(place)


def _sections(text: Text, attribution: Attribution) -> Iterator[Citation]:
    folded = text.folded
    end = 0
    for match in _SECTION.finditer(folded):
        if match.start() < end or (text.kind == "heading" and match.start() == 0):
            continue
        books, certain = attribution.books_at(match.start(), match[2])
        citations = [Citation("section", text, *match.span(), match[2], books, certain=certain)]
        while True:
            last = citations[-1]
            if more := _RANGE_END.match(folded, last.end):
                token = 1 if more[1] else 3
                key = _complete_range(last.key, more[token + 1])
                citations.append(
                    last._replace(start=more.start(token), end=more.end(), key=key, range_from=last.key)
                )
            elif match[1].startswith("§§") and (more := _NEXT_OF_SEVERAL.match(folded, last.end)):
                citations.append(
                    last._replace(start=more.start(1), end=more.end(), key=more[1], range_from="")
                )
            else:
                break
        citations += _items(text, last.end, last.key, books, certain)
        end = citations[-1].end
        attribution.finish(end + (citations[-1].kind == "item" and folded[citations[-1].start - 1] == "("))
        yield from citations


def _complete_range(first: str, last: str) -> str:
    """`§6.3–5` ends at §6.5."""
    chapter, _, section = first.rpartition(".")
    shortened = chapter and "." not in last and int(section) < int(last) <= int(chapter.split(".")[0])
    return f"{chapter}.{last}" if shortened else last


def _items(text: Text, at: int, within: str, books: tuple[str, ...], certain: bool) -> Iterator[Citation]:
    match = _ITEM.match(text.folded, at)
    while match and match.lastindex:
        key = match[match.lastindex]
        if within == "check" and key.isdigit():
            return
        yield Citation("item", text, *match.span(match.lastindex), key, books, within, certain=certain)
        match = (_NEXT_NUMBERED if key.isdigit() else _NEXT_LETTER).match(text.folded, match.end())


def _brackets(text: Text, match: re.Match[str], books: tuple[str, ...]) -> Iterator[Citation]:
    more: re.Match[str] | None = match
    while more:
        yield Citation("section", text, *more.span(1), more[1], books)
        more = _NEXT_OF_SEVERAL.match(text.folded, more.end())


def _parts(text: Text, books: tuple[str, ...]) -> Iterator[Citation]:
    folded = text.folded
    for match in _PART.finditer(folded):
        if folded[match.start() - 1 : match.start()].isalnum():
            continue
        key = f"Part {match['part']}" if match["part"] else match[0]
        yield Citation("section", text, *match.span(), key, books)
        if not match["part"]:
            yield from _items(text, match.end(), key, books, True)
            continue
        end = match.end()
        while (more := _NEXT_PART.match(folded, end)) and (more[1] or match[0].startswith("Parts")):
            yield Citation(
                "section", text, *more.span(2), f"Part {more[2]}", books, "", key if more[1] else ""
            )
            key, end = f"Part {more[2]}", more.end()


def _rows(text: Text, book: str, conventions: Conventions) -> Iterator[Citation]:
    folded = text.folded
    previous: Citation | None = None
    for match in conventions.rows.finditer(folded):
        start, prefix = match.start(), match["prefix"]
        defines_row = text.row is not None and text.column == 0 and match[0] == folded.strip()
        if defines_row or folded[start - 1 : start].isalnum():
            continue
        books = _register_books(text, start, prefix, book, conventions)
        in_range = previous is not None and folded[previous.end : start] == "-"
        range_from = previous.key if previous and in_range else ""
        certain = not (prefix == "D" and match["number"] in _DIE_SIZES)
        previous = Citation(
            "row", text, *match.span(), prefix + match["number"], books, "", range_from, certain
        )
        yield previous
        while (more := _NEXT_ROW.match(folded, previous.end)) and (more[1] or match["spelled"] == "-rows "):
            previous = Citation(
                "row", text, *more.span(2), prefix + more[2], books, "", previous.key if more[1] else ""
            )
            yield previous


def _register_books(
    text: Text, start: int, prefix: str, book: str, conventions: Conventions
) -> tuple[str, ...]:
    if prefix not in conventions.registers:
        return ()
    before = text.folded[max(0, start - 60) : start]
    if other := conventions.shared_prefixes.get(prefix):
        clause = re.split(r"; |\. ", before)[-1]
        named = [conventions.book_of.get(name, OUTSIDE) for name in conventions.names.findall(clause)]
        if named[-1:] == [other] or (not named and _ABOUT_PART.search(clause)):
            return ()
    return (conventions.registers[prefix] or book,)
