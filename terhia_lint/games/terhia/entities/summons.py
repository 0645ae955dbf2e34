"""Creatures and devices that a character brings to a fight, with their figures as formulas."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.games.terhia.entities import expressions as tree
from terhia_lint.games.terhia.entities.abilities import core_forms, pools
from terhia_lint.games.terhia.entities.classes import class_sections
from terhia_lint.games.terhia.entities.effects import read_effects
from terhia_lint.games.terhia.entities.effects.amounts import AMOUNT
from terhia_lint.games.terhia.entities.effects.statements import summon_line
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting, vocabulary
from terhia_lint.model.entities.finding import TabledBook, from_part, paragraphs
from terhia_lint.model.entities.parts import Part, needed, whole
from terhia_lint.model.entities.records import Entity, Link


def summons(book: TabledBook) -> Iterator[Entity]:
    for owner, section in class_sections(book):
        for text in paragraphs(section):
            if text.kind == "paragraph" and text.lead and (found := summon_line(whole(text))):
                yield _summon(book, found[0] or text.lead.rstrip("."), found[1], owner, None)
    for entry in (*pools(book), *core_forms(book)):
        if found := summon_line(whole(entry.anchor)):
            yield _summon(book, found[0] or entry.name, found[1], entry.owner, entry)


def _summon(book: TabledBook, name: str, line: Part, owner: str, entry: Entity | None) -> Entity:
    def figure(label: str) -> Any:
        words = line.after(rf"\b{label} ").before("[,;]")
        return needed(tree.read_sum(words)) if words else None

    blow = line.group(rf"({AMOUNT}(?: [a-z]+\b(?<! at))?)")
    bonus = line.group("with (your attack bonus)")
    fields = {
        "class": Link("classes", owner),
        "summoned_by": Link(entry.kind, entry.name, owner) if entry else None,
        "vigor": figure("Vigor"),
        "guard": figure("Guard"),
        "attack_bonus": tree.read_sum(bonus) if bonus else None,
        "speed": line.integer("Speed #"),
        "range": line.integer("range #"),
        "effects": read_effects(blow, Setting(vocabulary(book), rolled=True)),
    }
    return from_part("summons", book, name, line, fields, owner)
