"""Tiers, roles and drills, and the stat blocks and Mobs that are built from them."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.document.structure import Table
from terhia_lint.document.text import Text
from terhia_lint.games.terhia.entities.effects.vocabulary import vocabulary
from terhia_lint.games.terhia.entities.enemy_abilities import named_abilities
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    decided,
    decided_range,
    from_part,
    from_row,
    from_texts,
    led_by,
    link,
    paragraphs,
    row_name,
    sections_about,
)
from terhia_lint.model.entities.parts import Part, body, needed, whole
from terhia_lint.model.entities.records import UNREAD, Entity, Printed
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.tables.records import NamedRow, header_parts

_LINES = ("standard", "elite", "boss")
_HITS = r"(?:# Actions? ?× ?)?# ?× ?#"


def _by_line(row: NamedRow, quantity: str) -> dict[str, Any]:
    """Three figures under `Vigor: Standard / Elite / Boss`."""
    headers = (column_header(each.text) for each in row.deciding if each.quantity == quantity)
    named = [name.lower() for header in headers if header for name in header_parts(header.plain)]
    lines = named if len(named) > 1 else list(_LINES)
    return {
        line: needed(decided(row, quantity, lines.index(line)) if line in lines else None) for line in _LINES
    }


def tiers(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["tiers"]:
        vigor, damage = _by_line(row, "line_vigor"), _by_line(row, "line_damage")
        fields = {
            "guard": needed(decided(row, "tier_guard")),
            "ward": needed(decided(row, "tier_ward")),
            "attack_bonus": needed(decided(row, "tier_attack")),
            **{line: {"vigor": vigor[line], "damage_per_round": damage[line]} for line in _LINES},
            "design_tempo": cell(row, "Tempo").integer(),
        }
        yield from_row("tiers", book, row, fields)


def roles(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["roles"]:
        line = cell(row, "Vigor").group(r"^(\w+) line").plain.lower()
        own_damage = cell(row, "Damage").search(r"^\w+ line")
        fields = {
            "line": (line if line in _LINES else UNREAD) if line else _LINES[0],
            "vigor_multiplier": 1 if line else needed(decided(row, "role_vigor", fractions=True)),
            "damage_multiplier": 1 if own_damage else needed(decided(row, "role_damage", fractions=True)),
            "guard_modifier": needed(decided(row, "role_guard")),
            "ward_modifier": cell(row, "Guard").integer("Ward #"),
            "speed": needed(decided_range(row, "role_speed")),
            "threat_points": _threat_points(book, row_name(row)),
            "note": cell(row, "note").prose,
        }
        yield from_row("roles", book, row, fields)


def _threat_points(book: TabledBook, role: str) -> Printed | None:
    """A role without a row of its own costs what a standard block does."""
    costs = {row_name(row).lower(): decided(row, "threat") for row in book.rows["threat-points"]}
    return costs.get(role.lower(), costs.get(_LINES[0]))


def encounter_budgets(book: TabledBook) -> Iterator[Entity]:
    for text in filter(None, (led_by(section, "Budget for") for section in book.document.sections)):
        for step in body(text).before(r"\. ").split("·"):
            name = step.before(" #").plain
            yield from_part("encounter_budgets", book, name, step, {"threat_points": needed(step.integer())})


def drills(book: TabledBook) -> Iterator[Entity]:
    quantities = {
        "guard": "mob_guard",
        "ward": "mob_ward",
        "cohesion_per_member": "member_cohesion",
        "attack_bonus": "mob_attack",
        "damage": "mob_damage",
        "speed": "mob_speed",
        "attack_cap": "mob_cap",
        "cohesion_bonus": "cohesion_bonus",
    }
    for row in book.rows["drills"]:
        fields = {field: needed(decided(row, quantity)) for field, quantity in quantities.items()}
        yield from_row("drills", book, row, fields)


def _caption(table: Table) -> Part:
    blocks = table.section.blocks
    above = [block for block in blocks[: blocks.index(table)] if isinstance(block, Text) and block.lead]
    return whole(above[-1] if above else table.section.texts[0])


def stat_blocks(book: TabledBook) -> Iterator[Entity]:
    known: dict[str, Any] = {}
    for row in book.rows["stat-blocks"]:
        caption = _caption(row.row.table)
        tier = caption.group(r"(\w+)[ -][Tt]ier\b").plain
        role, attacks, speed = row_name(row), cell(row, "Attacks"), cell(row, "Speed")
        guard, ward = (cell(row, "Guard / Ward", step).integer("^#") for step in range(2))
        by_part = cell(row, "Guard").after("^by part")
        tempos = caption.after("Tempo").before(r"\. ")
        own_tempo = next((p.integer() for p in tempos.group(r"\((.*)\)").split(",") if role in p.plain), None)
        fields = {
            "tier": link("tiers", tier),
            "role": link("roles", role),
            "vigor": needed(cell(row, "Vigor").integer("^#")),
            "guard": None if by_part else needed(guard),
            "ward": None if by_part else needed(ward),
            "guard_by_part": by_part.range(),
            "speed": needed(speed.integer("^#")),
            "flying": bool(speed.search("fly")),
            "attack_bonus": needed(caption.integer("Attack #")),
            "tempo": attacks.integer("Tempo #") or own_tempo or tempos.integer("^#"),
            "attack": needed(_attack(attacks)),
            "threat_points": _threat_points(book, role),
            "interrupt_damage": attacks.integer(r"Interrupt \w+ #"),
            "strain": cell(row, "Abilities").integer(r"(?:^|; )Strain #$"),
            "abilities": named_abilities(cell(row, "Abilities").split(";"), vocabulary(book), known),
            "examples": [example.plain for example in cell(row, "Example").split(";")],
            "reads_as": cell(row, "Reads as").prose,
        }
        yield from_row("stat_blocks", book, row, fields, f"{tier} {role}".strip())


def _attack(attacks: Part) -> dict[str, Any] | None:
    count, damage = attacks.integer(_HITS, 2), attacks.integer(_HITS, 3)
    if not count or not damage:
        return None
    return {
        "name": next((name.plain for name in attacks.marked("italic")), None),
        "count": count,
        "damage": damage,
        "damage_kind": attacks.after(_HITS).group(r"^((?!Interrupt)[A-Z]\w+)").prose,
        "range": attacks.integer("range #"),
    }


def mobs(book: TabledBook) -> Iterator[Entity]:
    for text in (text for section in sections_about(book, "Mob") for text in paragraphs(section)):
        head, line = whole(text).cut(0, len(text.lead)), body(text)
        if not head.search(r"\(.*\bdrill\b") and not (head and line.search("· Cohesion #")):
            continue
        stats = line.before(r"\. Reads as")
        budget = r"TP # at (\w+)"
        fields = {
            "drill": link("drills", head.group(r"(\w+) drill").plain),
            "members": needed(stats.integer("^#(?: members)? ·")),
            "block": needed(stats.pair("# ?× ?#", "width", "length")),
            "cohesion": needed(stats.integer("Cohesion #")),
            "guard": needed(stats.integer("Guard #")),
            "ward": needed(stats.integer("Ward #")),
            "attack_bonus": needed(stats.integer("Attack #")),
            "damage": needed(stats.integer("# per hit")),
            "attack_cap": needed(stats.integer("cap #")),
            "reach": stats.integer("reach #"),
            "speed": needed(stats.integer("Speed #")),
            "cohesion_bonus": stats.integer("Cohesion bonus #"),
            "officer": stats.after("Officer:").before("·").prose,
            "abilities": [
                one for one in named_abilities(stats.split("·"), vocabulary(book), {}) if one["name"]
            ],
            "threat_points": line.integer(budget),
            "threat_tier": link("tiers", line.group(budget, 2).plain) if line.search(budget) else None,
        }
        yield from_texts("mobs", book, head.name, [text], fields)
