"""Tiers, roles and drills, and the stat blocks and Mobs that are built from them."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.document.book import Book
from terhia_lint.document.structure import Row, Table
from terhia_lint.document.text import Text
from terhia_lint.model.entities.finding import (
    cell,
    from_part,
    from_row,
    from_texts,
    led_by,
    link,
    paragraphs,
    row_name,
    rows_with,
    sections_about,
    tables_with,
)
from terhia_lint.model.entities.parts import Part, body, needed, whole
from terhia_lint.model.entities.records import UNREAD, Entity, Printed

_LINES = ("standard", "elite", "boss")
_HITS = r"(?:# Actions? ?× ?)?# ?× ?#"


def _defenses(row: Row) -> dict[str, Any]:
    """From one `Guard / Ward` column or from two."""
    guard, ward = cell(row, "Guard"), cell(row, "Ward")
    if guard.text is ward.text:
        ward = guard.after("/")
    return {"guard": needed(guard.integer("^#")), "ward": needed(ward.integer("^#"))}


def _by_line(row: Row, column: str) -> dict[str, Any]:
    """Three figures under `Vigor: Standard / Elite / Boss`."""
    index = row.table.column(column)
    named = whole(row.table.header[index]).after(":").split("/") if index is not None else []
    lines = [line.name.lower() for line in named] or list(_LINES)
    values = cell(row, column).split("/")
    found = dict(zip(lines, values, strict=True)) if len(lines) == len(values) else {}
    return {line: needed(found[line].integer("^#") if line in found else None) for line in _LINES}


def tiers(book: Book) -> Iterator[Entity]:
    for row in rows_with(book, "Tier", "Vigor", "Guard"):
        vigor, damage = _by_line(row, "Vigor"), _by_line(row, "Damage")
        fields = {
            **_defenses(row),
            "attack_bonus": needed(cell(row, "Attack").integer()),
            **{line: {"vigor": vigor[line], "damage_per_round": damage[line]} for line in _LINES},
            "design_tempo": cell(row, "Tempo").integer(),
        }
        yield from_row("tiers", book, row, fields)


def roles(book: Book) -> Iterator[Entity]:
    tables = [table for table in tables_with(book, "Role", "Vigor", "Damage") if not _holds_blocks(table)]
    for row in tables[0].rows if tables else ():
        vigor, damage, guard = cell(row, "Vigor"), cell(row, "Damage"), cell(row, "Guard")
        line = vigor.group(r"^(\w+) line").plain.lower()
        fields = {
            "line": (line if line in _LINES else UNREAD) if line else _LINES[0],
            "vigor_multiplier": 1 if line else needed(vigor.number("^× ?#")),
            "damage_multiplier": 1 if damage.search(r"^\w+ line") else needed(damage.number("^× ?#")),
            "guard_modifier": needed(guard.integer("^#")),
            "ward_modifier": guard.integer("Ward #"),
            "speed": needed(cell(row, "Speed").range()),
            "threat_points": _threat_points(book, row_name(row)),
            "note": cell(row, "note").prose,
        }
        yield from_row("roles", book, row, fields)


def _threat_points(book: Book, role: str) -> Printed | None:
    """A role without a row of its own costs what a standard block does."""
    costs = {row_name(row).lower(): cell(row, "TP").integer("^#$") for row in rows_with(book, "Block", "TP")}
    return costs.get(role.lower(), costs.get(_LINES[0]))


def encounter_budgets(book: Book) -> Iterator[Entity]:
    for text in filter(None, (led_by(section, "Budget for") for section in book.document.sections)):
        for step in body(text).before(r"\. ").split("·"):
            name = step.before(" #").plain
            yield from_part("encounter_budgets", book, name, step, {"threat_points": needed(step.integer())})


def drills(book: Book) -> Iterator[Entity]:
    columns = {
        "cohesion_per_member": "Cohesion per member",
        "attack_bonus": "Attack",
        "damage": "Damage",
        "speed": "Speed",
        "attack_cap": "cap",
        "cohesion_bonus": "Cohesion bonus",
    }
    for row in rows_with(book, "Drill", "Cohesion", "Guard"):
        fields = {field: needed(cell(row, column).integer()) for field, column in columns.items()}
        yield from_row("drills", book, row, {**_defenses(row), **fields})


def _holds_blocks(table: Table) -> bool:
    return table.column("Attacks") is not None


def stat_blocks(book: Book) -> Iterator[Entity]:
    for table in filter(_holds_blocks, tables_with(book, "Role", "Vigor")):
        blocks = table.section.blocks
        above = [block for block in blocks[: blocks.index(table)] if isinstance(block, Text) and block.lead]
        caption = whole(above[-1] if above else table.section.texts[0])
        tier = caption.group(r"(\w+)[ -][Tt]ier\b").plain
        for row in table.rows:
            role, attacks, speed = row_name(row), cell(row, "Attacks"), cell(row, "Speed")
            by_part = cell(row, "Guard").after("^by part")
            tempos = caption.after("Tempo").before(r"\. ")
            own_tempo = next(
                (p.integer() for p in tempos.group(r"\((.*)\)").split(",") if role in p.plain), None
            )
            fields = {
                "tier": link("tiers", tier),
                "role": link("roles", role),
                "vigor": needed(cell(row, "Vigor").integer("^#")),
                **({"guard": None, "ward": None} if by_part else _defenses(row)),
                "guard_by_part": by_part.range(),
                "speed": needed(speed.integer("^#")),
                "flying": bool(speed.search("fly")),
                "attack_bonus": needed(caption.integer("Attack #")),
                "tempo": attacks.integer("Tempo #") or own_tempo or tempos.integer("^#"),
                "attack": needed(_attack(attacks)),
                "threat_points": _threat_points(book, role),
                "interrupt_damage": attacks.integer(r"Interrupt \w+ #"),
                "strain": cell(row, "Abilities").integer(r"(?:^|; )Strain #$"),
                "abilities": _named(cell(row, "Abilities").split(";")),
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


def _named(parts: list[Part]) -> list[dict[str, Any]]:
    """An ability opens with its name in italics; a clause without one is kept under no name."""
    return [
        {
            "name": next((n.plain for n in part.marked("italic") if n.start == part.start), None),
            "text": part.plain,
        }
        for part in parts
    ]


def mobs(book: Book) -> Iterator[Entity]:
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
            "abilities": [ability for ability in _named(stats.split("·")) if ability["name"]],
            "threat_points": line.integer(budget),
            "threat_tier": link("tiers", line.group(budget, 2).plain) if line.search(budget) else None,
        }
        yield from_texts("mobs", book, head.name, [text], fields)
