"""The Contents list as it should be once the headings have moved."""

import re
from collections.abc import Callable, Iterator

from terhia_lint.diagnostics import Fix
from terhia_lint.document.book import Book
from terhia_lint.document.structure import Document, ListBlock, Section
from terhia_lint.editions import alignment_of
from terhia_lint.references.anchors import anchors
from terhia_lint.restructuring.contents import GLOSS, Entry, entries_in, names
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_MARKER = re.compile(r"([ \t>]*)(?:(\d+)[.)]|[-*+])[ \t]+")
_ADDRESS = re.compile(r"(?<=\]\(#)[^)\s]*")


def relisted_since(rulebook: Rulebook, book: Book, contents: Section) -> Fix | None:
    """The new list, if sections have been added, removed or renumbered since the earlier edition."""
    old = rulebook.earlier.by_name.get(book.name) if rulebook.earlier else None
    numbers = [section.number for section in book.document.sections if section.number]
    if old is None or len(set(numbers)) < len(numbers):
        return None
    alignment = alignment_of(rulebook)
    now = {section: alignment.section(section) for section in old.document.sections if section.number}
    if numbers == [was.number for was in now] and all(s and s.number == was.number for was, s in now.items()):
        return None
    return relisted(book.document, contents, rulebook, book)


def relisted(document: Document, contents: Section, rulebook: Rulebook, book: Book) -> Fix | None:
    """The whole list in the headings' order and with their numbers. Each entry keeps its own words.

    None where it is right, or cannot be matched with the headings. `book` is the document as the author left
    it, before any renumbering, and `rulebook` the set that it was in.
    """
    blocks = [block for block in contents.blocks if isinstance(block, ListBlock)]
    entries = entries_in(contents)
    if (
        len(blocks) != 1
        or len(document.sections) != len(book.document.sections)
        or sum(bool(entry.number) for entry in entries) < 2
    ):
        return None
    listed = _sections(document, entries)
    gone = set()
    for entry in (entry for entry in entries if entry.number and entry not in listed):
        section, is_known = _retitled(rulebook, book, entry)
        now = document.sections[book.document.sections.index(section)] if section else None
        if now and now not in listed.values():
            listed[entry] = now
        elif is_known:
            gone.add(entry)
    if 2 * len(listed) < len(entries) or any(e.number and e not in listed and e not in gone for e in entries):
        return None
    first, last = entries[0].text.line, entries[-1].text.span().end_line
    starts = [*(entry.text.line for entry in entries), last + 1]
    chunks = {e: document.lines[a - 1 : b - 1] for e, a, b in zip(entries, starts, starts[1:], strict=False)}
    if not all(lines and _MARKER.match(lines[0]) for lines in chunks.values()):
        return None
    loose = not chunks[entries[0]][-1].strip()
    placed, line = [], 0
    for entry, lines in chunks.items():
        section = listed.get(entry)
        line = section.line if section else line
        lines = lines[: len(lines) - (not lines[-1].strip())]
        if section or not entry.number:
            placed.append((line, [_renumbered(document, lines[0], entry, section), *lines[1:]]))
    placed += ((s.line, [_new_line(document, chunks[e][0], e, s)]) for s, e in _left_out(document, listed))
    ending = "\r\n" if "\r\n" in document.source.text else "\n"
    lines = [ending.join(lines) for _, lines in sorted(placed, key=lambda each: each[0])]
    text = (ending * (1 + loose)).join(lines)
    if text == ending.join(document.lines[first - 1 : last]):
        return None
    return Fix(Span(document.path, first, 1, last, len(document.lines[last - 1]) + 1), text, safe=False)


def _retitled(rulebook: Rulebook, book: Book, entry: Entry) -> tuple[Section | None, bool]:
    """The section of an entry whose title no heading has, and whether its fate is known."""
    old = rulebook.earlier.by_name.get(book.name) if rulebook.earlier else None
    was = next((s for s in (old or book).document.sections if s.number == entry.number), None)
    if was is None:
        return None, not old
    section = alignment_of(rulebook).section(was) if old else was
    return (section if section in book.document.sections else None), old is not None


def _sections(document: Document, entries: list[Entry]) -> dict[Entry, Section]:
    """The heading that each entry names. The surest matches go first, so that they leave fewer to doubt."""
    free = [section for section in document.sections if section.heading]
    found: dict[Entry, Section] = {}

    def exactly(entry: Entry, section: Section) -> bool:
        return entry.title.lower() == GLOSS.split(section.title)[0].lower()

    def alike(entry: Entry, section: Section) -> bool:
        return bool(entry.number) == bool(section.number) and entry.number.count(".") == section.number.count(
            "."
        )

    tests: list[Callable[[Entry, Section], bool]] = [
        lambda entry, section: entry.number == section.number and exactly(entry, section),
        lambda entry, section: alike(entry, section) and exactly(entry, section),
        lambda entry, section: entry.number == section.number != "" and names(entry.title, section),
        lambda entry, section: bool(entry.number) and alike(entry, section) and names(entry.title, section),
        lambda entry, section: bool(entry.number and section.number) and exactly(entry, section),
    ]
    for test in tests:
        for entry in (entry for entry in entries if entry not in found):
            if section := next((section for section in free if test(entry, section)), None):
                found[entry] = section
                free.remove(section)
    return found


def _left_out(document: Document, listed: dict[Entry, Section]) -> Iterator[tuple[Section, Entry]]:
    """The headings that belong in the list, each with an entry to take its form from."""
    models = {(s.parent, s.level): entry for entry, s in listed.items() if entry.number}
    depths = {s.level: entry for entry, s in listed.items() if entry.number}
    present = set(listed.values())
    added: set[Section | None] = set()
    for section in document.sections:
        model = models.get((section.parent, section.level))
        model = model or (depths.get(section.level) if section.parent in added else None)
        if model and section.number and section not in present and (model.at or section.number.isdigit()):
            added.add(section)
            yield section, model


def _renumbered(document: Document, line: str, entry: Entry, section: Section | None) -> str:
    if section is None or section.number == entry.number:
        return line
    marker = _MARKER.match(line)
    start = marker.end() if marker and entry.at else 0
    line = line[:start] + line[start:].replace(entry.number, section.number, 1)
    return _ADDRESS.sub(lambda _: _anchor(document, section), line, count=1)


def _new_line(document: Document, model: str, entry: Entry, section: Section) -> str:
    title = re.sub(r"([*_`<>\[\]\\])", r"\\\1", section.title)
    marker = _MARKER.match(model)
    lead = marker[0] if marker else ""
    number = entry.text.plain[: entry.at].replace(entry.number, section.number, 1)
    if not entry.at:
        lead = lead.replace(entry.number, section.number, 1)
    if not (links := entry.text.marked("link")):
        return f"{lead}{number}{title}"
    outside, inside = (number, "") if links[0].start else ("", number)
    return f"{lead}{outside}[{inside}{title}](#{_anchor(document, section)})"


def _anchor(document: Document, section: Section) -> str:
    return next((name for name, each in anchors(document).items() if each is section), "")
