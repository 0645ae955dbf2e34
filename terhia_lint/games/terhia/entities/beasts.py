"""Grand Beasts: a paragraph each in the GM Guide, a section each in their own book."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.document.structure import Fence, ListBlock, Section
from terhia_lint.games.terhia.entities.classes import title_of
from terhia_lint.model.entities.finding import (
    TabledBook,
    from_texts,
    led_by,
    link,
    paragraphs,
    sections_about,
)
from terhia_lint.model.entities.parts import Part, body, needed, whole
from terhia_lint.model.entities.records import Entity

_TIER_AND_NAME = r"^(\w+)~(.+)"
_PHASE = r"^(?:PHASE|Phase) #"
_BLOCK = ("Boss block", "Avatar")
_HOW_MANY = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}


def in_paragraphs(book: TabledBook) -> Iterator[Entity]:
    for section in sections_about(book, "Beast"):
        for text in paragraphs(section):
            head, line = whole(text).cut(0, len(text.lead)), body(text)
            if not head.search(_TIER_AND_NAME) or not line.search(r"Vigor|Guard"):
                continue
            runs = list(line.runs([b for b in line.marked("bold") if b.search(rf"{_PHASE}|^Parts")]))
            listed = line.after(r"Parts \([^)]*\):").before(r"\. [A-Z]")
            fields = {
                **_stats(head.group(_TIER_AND_NAME).plain, line.before(r"Phase \d")),
                "phases": [
                    _phase(title, rest.integer(r"^\((?:Vigor )?#\)"), Part(text, title.start, rest.end).plain)
                    for title, rest in runs
                    if title.search(_PHASE)
                ],
                "parts": [_part(part) for part in listed.split(";")],
            }
            yield from_texts("beasts", book, head.group(_TIER_AND_NAME, 2).plain, [text], fields)


def beast_sections(book: TabledBook) -> Iterator[tuple[str, str, Section]]:
    """Each beast's name, tier and section."""
    for section in book.document.sections:
        title = title_of(section) if section.heading else None
        if title and title.search(_TIER_AND_NAME) and led_by(section, "Boss block", "Outcome line"):
            yield title.group(_TIER_AND_NAME, 2).plain, title.group(_TIER_AND_NAME).plain, section


def in_sections(book: TabledBook) -> Iterator[Entity]:
    for name, tier, section in beast_sections(book):
        block = led_by(section, *_BLOCK)
        lists = [found for found in section.blocks if isinstance(found, ListBlock)]
        items = [whole(item.text) for found in lists for item in found.items]
        fields = {
            **_stats(tier, body(block) if block else title_of(section).cut(0, 0)),
            "phases": list(_fenced_phases(section)),
            "parts": [_part(item) for item in items if item.search(r"^[^(.]+\(Guard #")],
        }
        yield from_texts("beasts", book, name, section.texts, fields)


def _stats(tier: str, block: Part) -> dict[str, Any]:
    return {
        "tier": link("tiers", tier),
        "vigor": needed(block.integer("Vigor #")),
        "guard": needed(block.integer("Guard #")),
        "ward": block.integer("Ward #"),
        "speed": needed(block.integer("Speed #")),
        "tempo": needed(block.integer("Tempo #")),
        "interrupts": needed(block.integer("Interrupts? #")),
        "attack_bonus": block.integer(r"(?:·|,) [Aa]ttack (?=\+)#"),
        "attack_dice": block.after("per Action").before("·").dice(),
        "size": block.pair(r"(?<![\w.])#×#", "width", "length"),
        "pool_vigor": block.integer("pools of #"),
    }


def _phase(title: Part, vigor: object, text: str) -> dict[str, Any]:
    return {"number": needed(title.integer(_PHASE)), "vigor": vigor, "text": text}


def _fenced_phases(section: Section) -> Iterator[dict[str, Any]]:
    for fence in (block for block in section.blocks if isinstance(block, Fence)):
        starts = [index for index, line in enumerate(fence.lines) if whole(line).search(_PHASE)]
        for start, end in zip(starts, [*starts[1:], len(fence.lines)], strict=False):
            title = whole(fence.lines[start])
            text = "\n".join(line.plain for line in fence.lines[start:end]).strip()
            yield _phase(title, title.integer("Vigor #"), text)


def _part(part: Part) -> dict[str, Any]:
    return {
        "name": part.name,
        "count": _HOW_MANY.get(part.before(" ").plain.lower(), 1),
        "guard": needed(part.integer("Guard #")),
        "text": part.plain,
    }
