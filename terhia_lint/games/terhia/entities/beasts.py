"""Grand Beasts: a paragraph each in the GM Guide, a section each in their own book."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.document.structure import Fence, ListBlock, Section
from terhia_lint.games.terhia.entities import beast_fights as fights
from terhia_lint.games.terhia.entities.beast_sections import TIER_AND_NAME, beast_sections
from terhia_lint.games.terhia.entities.classes import title_of
from terhia_lint.games.terhia.entities.gear import relics
from terhia_lint.model.entities.finding import (
    TabledBook,
    from_texts,
    led_by,
    link,
    paragraphs,
    sections_about,
)
from terhia_lint.model.entities.parts import Part, body, needed, whole
from terhia_lint.model.entities.records import UNREAD, Entity, Link

_PHASE = r"^(?:PHASE|Phase) #"
_BLOCK = ("Boss block", "Avatar")
_NO_RULES = r"^(?:Ecology|Reads as|Outcome|Records|Budget|Status|Watch entry)"


def in_paragraphs(book: TabledBook) -> Iterator[Entity]:
    for section in sections_about(book, "Beast"):
        for text in paragraphs(section):
            head, line = whole(text).cut(0, len(text.lead)), body(text)
            if not head.search(TIER_AND_NAME) or not line.search(r"Vigor|Guard"):
                continue
            runs = list(line.runs([b for b in line.marked("bold") if b.search(rf"{_PHASE}|^Parts")]))
            listed = line.after(r"Parts \([^)]*\):").before(r"\. [A-Z]")
            block, parts = line.before(r"Phase \d"), listed.split(";")
            fields = {
                **_stats(head.group(TIER_AND_NAME).plain, block),
                "phases": [
                    _phase(title, rest.integer(r"^\((?:Vigor )?#\)"), [Part(text, title.start, rest.end)])
                    for title, rest in runs
                    if title.search(_PHASE)
                ],
                "parts": [_part(part) for part in parts],
            }
            tether = line.after(r"Tether points(?: \([^)]*\))?:").before(r"\. Tether executed")
            opening = block.before(r"Parts \(")
            actions = [
                *fights.named_actions(book, opening),
                *(
                    fights.action(book, words.before(":").plain, words.after(":"), action="passive")
                    for words in opening.sentences()
                    if words.search("^Arena")
                ),
                *(one for part in parts for one in fights.named_actions(book, part, part=part.name)),
                *(
                    one
                    for title, rest in runs
                    if title.search(_PHASE)
                    for one in fights.named_actions(book, rest, phase=title.integer(_PHASE))
                ),
                *_pattern(book, opening.after("Pattern:").before(r"\. Tell").split("→")),
            ]
            points = [point.after(r"^\(\d+\) ") for point in tether.split(";")]
            fields |= _fight(book, head.group(TIER_AND_NAME).plain, opening, [block], parts, actions, points)
            fields["relics"] = _relics(book, line.after("executed:"))
            yield from_texts("beasts", book, head.group(TIER_AND_NAME, 2).plain, [text], fields)


def in_sections(book: TabledBook) -> Iterator[Entity]:
    for name, tier, section in beast_sections(book):
        block = led_by(section, *_BLOCK)
        lists = [found for found in section.blocks if isinstance(found, ListBlock)]
        items = [whole(item.text) for found in lists for item in found.items]
        stats = body(block) if block else title_of(section).cut(0, 0)
        parts = [item for item in items if item.search(r"^[^(.]+\(Guard #")]
        fields = {
            **_stats(tier, stats),
            "phases": list(_fenced_phases(section)),
            "parts": [_part(part) for part in parts],
        }
        texts = [whole(text) for text in section.texts if text.kind == "paragraph"]
        rules = [text for text in texts if not text.search(_NO_RULES)]
        actions = [
            *(one for text in rules for one in fights.named_actions(book, text)),
            *(one for part in parts for one in fights.named_actions(book, part, part=part.name)),
            *_standing(book, rules),
            *_new_abilities(book, section),
        ]
        points = [whole(item.text) for found in lists for item in found.items if item.number is not None]
        points = points if led_by(section, "Tether points") else []
        fields |= _fight(book, tier, stats, rules, parts, actions, points)
        outcome = led_by(section, "Outcome")
        fields["relics"] = _relics(book, whole(outcome)) if outcome else []
        yield from_texts("beasts", book, name, section.texts, fields)


def _fight(
    book: TabledBook,
    tier: str,
    block: Part,
    rules: list[Part],
    parts: list[Part],
    actions: list[dict[str, Any]],
    points: list[Part],
) -> dict[str, Any]:
    line = fights.boss_line(book, tier)
    interrupts = list(fights.interrupts(book, block))
    return {
        "boss_line_ward": line.get("ward"),
        "interrupt_damage": line.get("interrupt"),
        "attacks": fights.attacks(book, block, parts, line) or (UNREAD if "GB" in book.others else []),
        "actions": [*interrupts, *actions],
        "resistances": fights.resistances(book, rules),
        "window": fights.window(book, rules, block.integer("Guard #")),
        "task": fights.task(rules),
        "tether_points": fights.tether_points(points),
        "weakness": block.after("Weakness:").prose,
    }


def _pattern(book: TabledBook, turns: list[Part]) -> Iterator[dict[str, Any]]:
    for number, turn in enumerate(turns, 1):
        yield fights.action(book, turn.name, turn.group(r"\((.*)\)"), turn=number)


def _standing(book: TabledBook, rules: list[Part]) -> Iterator[dict[str, Any]]:
    """The turns of its cycle, and what its trait, arena or domain does all the time."""
    for text in rules:
        if text.search(r"^(?:Trait|Arena|Domain)\b"):
            yield fights.action(book, text.text.lead.rstrip("."), body(text.text), action="passive")
        heads = (
            [bold for bold in text.marked("bold") if bold.search(r"^\(#\) ")]
            if text.search("^Pattern")
            else []
        )
        for head, words in text.runs(heads):
            yield fights.action(book, head.after(r"\) ").plain, words.before(r"\. Tell"), turn=head.integer())


def _new_abilities(book: TabledBook, section: Section) -> Iterator[dict[str, Any]]:
    phase = None
    for line in (whole(line) for block in section.blocks if isinstance(block, Fence) for line in block.lines):
        phase = line.integer(_PHASE) or phase
        if words := line.after("^New ability: .*?~"):
            head = line.after("^New ability:").before("~")
            more = {"action": "interrupt"} if head.search(r"\(Interrupt") else {}
            yield fights.action(book, head.name, words, phase=phase, **more)


def _relics(book: TabledBook, outcome: Part) -> list[Link]:
    """Those that its outcome names."""
    names = book.once("relic names", lambda: [relic.name for relic in relics(book)])
    return [Link("relics", name) for name in names if name.lower() in outcome.plain.lower()]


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


def _phase(title: Part, vigor: object, lines: list[Part]) -> dict[str, Any]:
    def figure(pattern: str) -> Any:
        return next(filter(None, (line.number(pattern) for line in lines)), None)

    none_left = any(line.search("no Interrupts") for line in lines)
    return {
        "number": needed(title.integer(_PHASE)),
        "vigor": vigor,
        "text": "\n".join(line.plain for line in lines).strip(),
        "interrupts": figure("^Interrupts this phase: #") or (0 if none_left else None),
        "speed": figure(r"[;,] Speed (?=\d)#"),
        "damage_multiplier": figure("damage ×#"),
        "steps": figure("Reversal: # step")
        or next(filter(None, (line.group(r"(\w+) \w+ remains?\b").count() for line in lines)), None),
        "window_open": any(line.search("window is permanent") for line in lines),
    }


def _fenced_phases(section: Section) -> Iterator[dict[str, Any]]:
    for fence in (block for block in section.blocks if isinstance(block, Fence)):
        starts = [index for index, line in enumerate(fence.lines) if whole(line).search(_PHASE)]
        for start, end in zip(starts, [*starts[1:], len(fence.lines)], strict=False):
            title = whole(fence.lines[start])
            yield _phase(title, title.integer("Vigor #"), [whole(line) for line in fence.lines[start:end]])


def _part(part: Part) -> dict[str, Any]:
    return {
        "name": part.name,
        "count": part.before(" ").count() or 1,
        "guard": needed(part.integer("Guard #")),
        "text": part.plain,
    }
