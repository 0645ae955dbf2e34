"""Boons and hexes: what they do, how they stack and how long they last."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.games.terhia.entities.classes import class_sections
from terhia_lint.games.terhia.entities.effects.vocabulary import hex_names, vocabulary
from terhia_lint.games.terhia.entities.modifiers import modifiers
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    decided,
    from_row,
)
from terhia_lint.model.entities.parts import Part, needed, whole
from terhia_lint.model.entities.records import Entity, Link, Printed


def boons(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["boons"]:
        fields = {
            "numbered": "(n)" in row.label.plain,
            "effect": needed(cell(row, "Effect").prose),
            "modifiers": modifiers(cell(row, "Effect")),
            "default_rounds": _default_rounds(book),
        }
        yield from_row("boons", book, row, fields)


def hexes(book: TabledBook) -> Iterator[Entity]:
    """A row may name several hexes, and those that deal damage have a table of their own."""
    owners = {name for name, _ in class_sections(book)}
    seen: set[str] = set()
    for row in [*book.rows["damage-over-time"], *book.rows["hexes"]]:
        damage = cell(row, "Damage")
        for head in hex_names(whole(row.label)):
            owner = head.group(r"\((.+)\)").plain
            fields = {
                "numbered": "(n)" in row.label.plain,
                "class": Link("classes", owner) if owner in owners else None,
                "damage": needed(decided(row, "stack_damage")) if row.deciding else None,
                "damage_kind": damage.group(r"^\d+ (\w+)").prose,
                "effect": needed((damage or cell(row, "Effect")).prose),
                "removed_by": cell(row, "Removed by").prose,
                **_stacking(book, damage, cell(row, "Decay")),
                "default_rounds": None if damage or owner else _default_rounds(book),
                "maximum_rounds": cell(row, "Effect").integer("longer than # round"),
                "denies": _denied(cell(row, "Effect")),
                "definition": (definition := _definition(book, head.name, owner)),
                "includes": _includes(
                    book, head.name, definition["text"] if definition else cell(row, "Effect").plain
                ),
            }
            if head.name not in seen:
                seen.add(head.name)
                yield from_row("hexes", book, row, fields, head.name)


def _sentence(book: TabledBook, words: str) -> Part | None:
    """The first sentence outside a table that has these words."""

    def find() -> Part | None:
        texts = (whole(text) for text in book.document.texts if not text.row and words in text.plain)
        return next((one for text in texts for one in text.sentences() if words in one.plain), None)

    return book.once(words, find)


def _default_rounds(book: TabledBook) -> dict[str, Any] | None:
    rule = _sentence(book, "boons and hexes from an")
    if not rule:
        return None
    return {
        action.lower(): rule.after(rf"(?<!Quick )\b{action}\b").before(";").integer("# round")
        for action in ("Action", "Quick", "Reaction")
    }


def stack_limit(book: TabledBook) -> Printed | None:
    rule = _sentence(book, "has a maximum of")
    return rule.integer("maximum of # stacks") if rule else None


def _denied(effect: Part) -> list[str]:
    """`No Move or Reaction`"""
    listed = effect.group(r"^No ([\w ,]+)")
    return [match[0].lower() for match in listed.matches(r"\b(?:Move|(?<!Quick )Action|Quick|Reaction)\b")]


def _stacking(book: TabledBook, damage: Part, decay: Part) -> dict[str, Any]:
    rule = _sentence(book, "has a maximum of") if damage else None
    caps = rule.after("stacks").before(r", so|;").split(",| and ") if rule else []
    lost = decay.integer("# stack")
    return {
        "maximum_stacks": stack_limit(book) if damage else None,
        "maximum_stacks_by_role": [
            {"role": Link("roles", cap.group(r"(\w+) \d").plain), "stacks": cap.integer()}
            for cap in caps
            if cap.integer(r"^an? \w+ #\.?$")
        ],
        "decay": (abs(lost.value) if lost else 0 if decay.search("^none") else needed(None))
        if decay
        else None,
        "modifiers_per_stack": [
            {
                "formula": Link("formulas", stat.plain),
                "amount": -1,
                "how": "add",
                "choice": False,
                "only": None,
            }
            for stat in [damage.group(r"-n (\w+)")]
            if stat
        ],
    }


def _includes(book: TabledBook, name: str, words: str) -> list[Link]:
    """The hex that its description opens with: `Rooted, and…`."""
    opening = words.rpartition(f"{name} — ")[2].partition(",")[0]
    return [Link("hexes", opening)] if vocabulary(book).conditions.get(opening) == "hex" else []


def _definition(book: TabledBook, name: str, owner: str) -> dict[str, Any] | None:
    """A class's own hex is defined where its entry has the name in bold."""
    texts = [text for held, section in class_sections(book) if held == owner for text in section.all_texts()]
    for text in texts:
        for bold in whole(text).marked("bold"):
            if bold.plain == name:
                start, end = text.sentence(bold.start)
                words = Part(text, max(start, text.plain.rfind("·", 0, bold.start)), end).cut(0)
                return {"text": words.plain, "line": text.span(bold.start).line}
    return None
