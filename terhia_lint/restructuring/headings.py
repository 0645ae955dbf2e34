"""Which headings take a number, and the edit that writes one."""

import re
from collections import Counter
from collections.abc import Callable

from terhia_lint.diagnostics import Fix
from terhia_lint.document.structure import Document, Section

# "4.x Tides", "?. Tides"
_PLACEHOLDER = re.compile(r"§?((?:\d+\.)+[xX?]+|\?+)[.):]? ")
_APPARATUS = re.compile(
    r"(?i:(?:table of )?contents|index|glossary|credits|licen[cs]e|appendi(?:x|ces)|changelog|(?:foot)?notes?"
    r"|examples?|sidebar|designer's notes?)\b"
)


def awaiting_numbers(document: Document, is_new: Callable[[Section], bool | None]) -> dict[Section, Section]:
    """Each heading that lacks the number that its neighbours have, with the neighbour to copy its form from.

    `is_new` gives None where there is no earlier edition to ask.
    """
    found: dict[Section, Section] = {}
    titles = Counter(section.title for section in document.sections)
    dotted = [section for section in document.sections if "." in section.number]
    for parent in document.sections:
        for at, section in enumerate(parent.children):
            if section.number:
                continue
            peers = [each for each in parent.children if each.level == section.level]
            before, after = ([s for s in side if s.number and s in peers] for side in _around(parent, at))
            placed, new = bool(_PLACEHOLDER.match(section.title)), is_new(section)
            # The subsections of a chapter that has none yet go by those of the other chapters.
            cousins = [s for s in dotted if s.level == section.level and (parent.number or parent in found)]
            is_first = placed or parent in found or (new and len(peers) == sum(map(bool, map(is_new, peers))))
            model = next(iter([*before[-1:], *after[:1], *(cousins if is_first else ())]), None)
            if model is None or not (placed or (new is not False and not _APPARATUS.match(section.title))):
                continue
            old_plain = sum(not peer.number and is_new(peer) is not True for peer in peers)
            is_usual = 2 * old_plain <= len(before + after) + 1 or parent in found
            is_among = bool(before and after) or "." in model.number or bool(new and before)
            if placed or (is_usual and is_among and (new or titles[section.title] == 1)):
                found[section] = model
    return found


def numbering_edit(section: Section, number: str, model: Section) -> Fix:
    heading = section.heading
    assert heading is not None and model.heading is not None
    if section.number:
        # "Part" may be set apart from its numeral by markup.
        old, new = section.number.rpartition(" ")[2], number.rpartition(" ")[2]
        end = heading.folded.index(section.number) + len(section.number)
        return Fix(heading.span(end - len(old), end), new, safe=False)
    opening = model.heading.plain.removesuffix(model.title).replace(model.number, number, 1).rstrip() + " "
    if placeholder := _PLACEHOLDER.match(heading.plain):
        return Fix(heading.span(0, placeholder.end()), opening, safe=False)
    return Fix(heading.span(0, 0), opening, safe=False)


def _around(parent: Section, at: int) -> tuple[list[Section], list[Section]]:
    return parent.children[:at], parent.children[at + 1 :]
