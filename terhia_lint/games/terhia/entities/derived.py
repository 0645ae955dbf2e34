"""Attributes, armor, and the formulas that give a character's numbers."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.games.terhia.entities import expressions as tree
from terhia_lint.games.terhia.entities.classes import class_types, value_rows
from terhia_lint.games.terhia.entities.modifiers import modifiers
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    from_part,
    from_parts,
    from_row,
    lead_in,
    rows_under,
)
from terhia_lint.model.entities.parts import Part, needed, whole
from terhia_lint.model.entities.records import Entity, Link, ProfileFormula

_DIE = r"^d\d+ \+ "


def attributes(book: TabledBook) -> Iterator[Entity]:
    for row in rows_under(book, "Attribute", "Governs"):
        yield from_row("attributes", book, row, {"governs": cell(row, "Governs").prose})


def armors(book: TabledBook) -> Iterator[Entity]:
    if line := lead_in(book, "Armor:"):
        for step in line.after("Armor:").sentences()[0].split("·"):
            fields = {
                "guard": needed(step.integer(r"^\w+ #")),
                "speed": step.integer("Speed #") or 0,
            }
            yield from_part("armors", book, step.before(" ").plain.capitalize(), step, fields)


def _formula(book: TabledBook, name: str, parts: list[Part], expression: Any, **more: object) -> Entity:
    fields = {"expression": needed(expression), "parameters": [], "die": None, **more}
    return from_parts("formulas", book, name, parts, fields)


def _rolled(book: TabledBook, name: str, words: Part) -> Entity:
    expression = tree.read_sum(words.after(_DIE) or words, class_types(book))
    return _formula(book, name, [words], expression, die=words.dice() if words.search(_DIE) else None)


def formulas(book: TabledBook) -> Iterator[Entity]:
    if line := next((t for t in book.document.texts if "Modifier = " in t.plain), None):
        words = whole(line).group(r"(Modifier = [^.]*)")
        expression = ProfileFormula(("score_modifier", "modifier"), "score")
        yield _formula(book, "Modifier", [words], expression, parameters=["score"])
    for row in book.rows["classes"][:1]:
        score = tree.apply("lookup", tree.field(tree.given("class"), "key"))
        titles = [whole(text) for text in row.row.table.header if text.plain.startswith("Key")]
        yield _formula(book, "Key", titles or [whole(row.label)], tree.formula("Modifier", score))
    if line_part := lead_in(book, "The roll"):
        yield _rolled(book, "Attack", line_part.after(":").before(r", against|\. |\.$"))
    rows = value_rows(book)
    if vigor := [words for label, words in rows if label.name == "Vigor"]:
        yield _formula(book, "Vigor", vigor, _vigor(book, vigor))
    for label, words in rows:
        if label.name == "Crit Rate":
            yield _rolled(book, label.name, words.after("^×") or words)
        elif label.name == "Reactions":
            yield _rolled(book, label.name, words.before("·"))
        elif label.name not in ("Vigor", "Marks", "Tempo") and not label.search(" classes$"):
            yield _rolled(book, label.name, words)


def _vigor(book: TabledBook, rows: list[Part]) -> tree.Tree | None:
    """A row for the first level, and one for each level after it."""
    first, each, *more = [*(tree.read_sum(words, class_types(book)) for words in rows), None]
    if not first or not each or len(more) > 1:
        return None
    later_levels = tree.apply("subtract", tree.LEVEL, tree.number(1))
    return tree.apply("add", first, tree.apply("multiply", later_levels, each))


def mark_stages(book: TabledBook) -> Iterator[Entity]:
    for row in rows_under(book, "Marks", "Stage"):
        title, effect = cell(row, "Stage"), cell(row, "Effect")
        fields = {
            "stage": needed(title.integer()),
            "marks": needed(whole(row.label).integer("^#$")),
            "modifiers": modifiers(effect),
            "effect": needed(effect.prose),
        }
        yield from_row("mark_stages", book, row, fields, title.before("~").plain)


def creation_rules(book: TabledBook) -> Iterator[Entity]:
    """One record: how scores are first assigned, and how they grow."""
    array = lead_in(book, "Defaults")
    increases = lead_in(book, "Increases")
    if array and (scores := array.group(r"array ((?:\d+, )+\d+)")):
        steps = (increases or array.cut(0, 0)).after(":").split(", or ")
        fields = {
            "array": [score.integer() for score in scores.split(",")],
            "attributes": [Link("attributes", one.name) for one in attributes(book)],
            "increases": [
                {"amount": needed(step.integer()), "attributes": needed(step.after(" to ").count())}
                for step in steps
            ],
        }
        yield from_parts("creation_rules", book, "Attributes", [array, *filter(None, [increases])], fields)
