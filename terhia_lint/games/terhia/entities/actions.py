"""The actions that anyone may take, with the Strike and the Cleave by rank, and the constants of a fight."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.games.terhia.entities.classes import class_types, rank_names
from terhia_lint.games.terhia.entities.effects import read_effects
from terhia_lint.games.terhia.entities.effects.amounts import AMOUNT, terms
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting, vocabulary
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    from_parts,
    from_row,
    lead_in,
    row_name,
    rows_under,
)
from terhia_lint.model.entities.parts import Part, needed, whole
from terhia_lint.model.entities.records import Entity, Link


def standard_actions(book: TabledBook) -> Iterator[Entity]:
    for row in rows_under(book, "Action", "Use it for"):
        name, words = row_name(row), cell(row, "Use it for")
        by_rank = list(
            _strike(book, words) if name == "Strike" else _cleave(book) if name == "Cleave" else ()
        )
        fields = {
            "by_rank": needed(by_rank or None) if name in ("Strike", "Cleave") else [],
            "effects": [] if by_rank else read_effects(words, Setting(vocabulary(book))),
            "effect": needed(words.prose),
        }
        yield from_row("standard_actions", book, row, fields)


def _step(kind: str, rank: str, **fields: object) -> dict[str, Any]:
    plain = {"attacks": 1, "targets": 1, "terms": [], "once": [], "against_mobs": []}
    return {"type": kind, "rank": Link("ranks", rank), **plain, **fields}


def _strike(book: TabledBook, words: Part) -> Iterator[dict[str, Any]]:
    kind = words.group(r"(\w+) Strikes scale").plain
    for rank in filter(str.isalpha, rank_names(book)) if kind else ():
        step = words.after(rf"\b{rank} (?=\d)").before(r"\)")
        dice = terms(step.group(f"({AMOUNT})"))
        yield _step(
            kind,
            rank,
            attacks=needed(step.integer("^# attack")),
            terms=needed(dice or None),
            against_mobs=terms(step.group(r"against a Mob.* adds (?:a second )?((?:\d )?RD)")),
        )


def _cleave(book: TabledBook) -> Iterator[dict[str, Any]]:
    rows = rows_under(book, "", *rank_names(book))
    key_once = lead_in(book, "The Key once")
    for kind in class_types(book):
        own = [row for row in rows if kind in row.label.plain]
        counts = [row for row in own if "Cleave count" in row.label.plain]
        dice = [row for row in own if "damage" in row.label.plain]
        adds_key = key_once and f"{kind} Cleave adds the Key" in key_once.plain
        for rank in rank_names(book) if counts else ():
            yield _step(
                kind,
                rank,
                targets=needed(cell(counts[0], rank).integer("^#$")),
                terms=needed((dice and terms(cell(dice[0], rank).group(f"^({AMOUNT})$"))) or None),
                once=[{"of": "key", "count": 1}] if adds_key else [],
            )


def combat_rules(book: TabledBook) -> Iterator[Entity]:
    """One record. A rule that the book does not state is null."""
    roll = lead_in(book, "The roll")
    if not roll:
        return
    nothing = roll.cut(0, 0)
    area = lead_in(book, "Area attacks") or nothing
    natural = lead_in(book, "Natural") or roll
    resistance = lead_in(book, "Resistance") or nothing
    shake_off = lead_in(book, "Shake-off") or nothing
    critical = next(
        (whole(t) for t in book.document.texts if t.plain.startswith("A critical hit that")), nothing
    )
    downed = next((whole(t) for t in book.document.texts if "Death Clock of" in t.plain), nothing)
    spared = area.group(r"([A-Z]\w+(?: and [A-Z]\w+)*) take nothing on a miss").split(" and ")
    fields = {
        "always_hits": natural.integer(r"[Nn]atural #(?:: the attack hits| succeeds)"),
        "always_misses": natural.integer(r"[Nn]atural #(?:: the attack misses| fails)"),
        "area_miss_share": 0.5 if area.search("miss take half") else None,
        "spared_on_a_miss": [Link("roles", _singular(role.plain)) for role in spared],
        "shaken_off": [
            Link("hexes", name.name) for name in shake_off.group(r"target: ([^.]*)").split(",| and ")
        ],
        "critical_stacks": critical.group(r"(\w+) extra stack").count(),
        "death_clock": downed.integer("Death Clock of #"),
        "resistance_share": 0.5 if resistance.search("^Resistance: the target takes half") else None,
        "vulnerability_share": resistance.number(r"Vulnerability.*?×#"),
    }
    parts = [
        part
        for part in dict.fromkeys((whole(roll.text), area, natural, resistance, shake_off, critical, downed))
        if part
    ]
    yield from_parts("combat_rules", book, "Attacks", parts, fields)


def _singular(role: str) -> str:
    return role[:-2] if role.endswith("sses") else role.removesuffix("s")
