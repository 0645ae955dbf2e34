"""A reference points at a section, paragraph, row, item, page or anchor that does not exist.

## Why it matters

The reader who follows it finds nothing. It usually means that the target was renumbered or cut. The finding
names the nearest likely target. A reference into a document outside the set is external, and never reported.

## Example

    Rest is covered in §3.9.

If chapter 3 ends at §3.4, this is an error. So are "Section 3.9" and "see 3.9", and a link that leads
nowhere on GitHub, in the vault or on the site that the files make.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.language.words import stems
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.paragraphs import parent_of
from terhia_lint.references.records import Citation, Target, cite_section
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._topics import sentence_topic, topics_of

_ROMAN = {"I": 1, "V": 5, "X": 10}
# Looking for the likely target compares a citation with every section or row.
_MOST_COMPARISONS = 50_000
_ALWAYS_HINTED = 50


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    missing = [reference for reference in rulebook.references if reference.status == "missing"]
    if links := [reference for reference in missing if reference.citation.kind == "link"]:
        from terhia_lint.rules._dead_links import dead_links

        yield from dead_links(rulebook, links)
    for book in rulebook.books:
        if "][" in book.document.source.text:
            from terhia_lint.rules._dead_links import undefined_labels

            yield from undefined_labels(rulebook, book)
    numbers = (each.citation for each in missing if each.citation.kind in ("section", "row", "item"))
    targets = rulebook.targets
    peers = len(targets.sections) + len(targets.rows) + len(targets.paragraphs)
    most = max(_ALWAYS_HINTED, _MOST_COMPARISONS // (peers + 1))
    for index, citation in enumerate(numbers):
        yield _missing(rulebook, citation, hinted=index < most)


def _missing(rulebook: Rulebook, citation: Citation, *, hinted: bool) -> Diagnostic:
    book = citation.books[0]
    by_topic = _by_topic(rulebook, citation) if hinted else None
    peers = _peers(rulebook, citation) if hinted and not by_topic else []
    likely = by_topic or min(peers, key=lambda t: _distance(t.key, citation.key), default=None)
    if citation.kind == "item":
        holder = likely.label.rpartition(" ")[0] if likely else book
        message = f"{holder} has no item {citation.key}"
    else:
        message = f"{cite_section(citation.key)} does not exist in {book}"
    if likely is None:
        return Diagnostic("error", citation.span, message, found=citation.written)
    expected = (
        citation.written.replace(citation.key, likely.key) if citation.key in citation.written else None
    )
    title = f', "{likely.title}"' if likely.kind == "section" else ""
    return Diagnostic(
        "error",
        citation.span,
        f"{message}; the {'likeliest' if by_topic else 'nearest'} is {likely.label}{title}",
        found=citation.written,
        expected=expected,
        related=(Related(likely.span, likely.label),) if likely.span else (),
        # A target that is only near in number is a hint, too weak to write into the book.
        fix=Fix(citation.span, expected, safe=False) if by_topic and expected else None,
    )


def _by_topic(rulebook: Rulebook, citation: Citation) -> Target | None:
    if citation.kind != "section" or not citation.key[0].isdigit() or citation.range_from:
        return None
    passage_index = rulebook.model.passage_index
    fits = topics_of(rulebook.by_name[citation.books[0]]).titled_fits(
        sentence_topic(citation, passage_index, conventions_of(rulebook.profile))
    )
    here = set(citation.text.section.lineage())
    best = max(
        (fit for fit in fits if fit.section not in here), key=lambda fit: fit.body * fit.title, default=None
    )
    return rulebook.targets.sections[best.section] if best and best.body * best.title > 1.5 else None


def _peers(rulebook: Rulebook, citation: Citation) -> list[Target]:
    targets = rulebook.targets
    if citation.kind == "row":
        prefix = citation.key.rstrip("0123456789")
        return [row for row in targets.rows if row.key.rstrip("0123456789") == prefix]
    sections = [
        section for section in targets.sections.values() if section.book in citation.books and section.key
    ]
    if citation.kind == "item":
        holders = [s for s in sections if citation.within in (s.key, *stems(s.title)[-1:])]
        return [item for holder in holders for item in targets.items(holder).values()]
    parent = parent_of(citation.key)
    siblings = [p for p in targets.paragraphs if p.book == citation.books[0] and parent_of(p.key) == parent]
    return siblings or [section for section in sections if section.book == citation.books[0]]


def _distance(key: str, wanted: str) -> tuple[int, ...]:
    """Nearness chapter by chapter, so that §11.5 is nearer to §11.6 than §12.6 is."""
    mine, theirs = _parts(key), _parts(wanted)
    alike = key[0].isdigit() == wanted[0].isdigit() and key.startswith("Part") == wanted.startswith("Part")
    return (not alike, abs(mine[0] - theirs[0]), abs(len(mine) - len(theirs)), abs(mine[-1] - theirs[-1]))


@lru_cache(maxsize=4096)
def _parts(key: str) -> list[int]:
    def value(part: str) -> int:
        if digits := re.search(r"\d+", part):
            return int(digits[0])
        numerals = [_ROMAN.get(letter, ord(letter)) for letter in part]
        return sum(-n if n < after else n for n, after in zip(numerals, [*numerals[1:], 0], strict=True))

    return [value(part) for part in key.rpartition(" ")[2].split(".")]
