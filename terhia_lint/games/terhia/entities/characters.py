"""The tables that every character uses."""

from collections.abc import Iterator

from terhia_lint.document.book import Book
from terhia_lint.games.terhia.entities.abilities import core_forms, pools
from terhia_lint.games.terhia.entities.classes import class_sections
from terhia_lint.model.entities.finding import cell, from_row, link, row_name, rows_with, tables_with
from terhia_lint.model.entities.parts import needed, whole
from terhia_lint.model.entities.records import Entity, Link


def ranks(book: Book) -> Iterator[Entity]:
    for row in rows_with(book, "Rank", "Levels"):
        fields = {
            "levels": needed(cell(row, "Levels").range()),
            "rank_bonus": needed(cell(row, "Rank Bonus").integer()),
            "rank_die": needed(cell(row, "Rank Die").dice()),
            "strain_capacity": needed(cell(row, "Strain Capacity").integer()),
            "attribute_cap": needed(cell(row, "Attribute cap").integer()),
            "marks_floor": needed(cell(row, "Marks floor").integer()),
        }
        yield from_row("ranks", book, row, fields)


def levels(book: Book) -> Iterator[Entity]:
    bands = [(row_name(row), cell(row, "Levels").range()) for row in rows_with(book, "Rank", "Levels")]
    for row in rows_with(book, "Level", "Gains"):
        level = whole(row.cells[0]).integer("^#$")
        holding = (
            n for n, band in bands if band and level and band["min"].value <= level.value <= band["max"].value
        )
        fields = {
            "level": needed(level),
            "rank": link("ranks", next(holding, None)),
            "gains": needed(cell(row, "Gains").prose),
        }
        yield from_row("levels", book, row, fields, f"Level {row.cells[0].plain}")


def talents(book: Book) -> Iterator[Entity]:
    for row in rows_with(book, "Talent", "Effect"):
        rank = whole(row.cells[0]).group(r"\((\w+)\+\)")
        fields = {
            "minimum_rank": Link("ranks", rank.plain) if rank else None,
            "effect": needed(cell(row, "Effect").prose),
        }
        yield from_row("talents", book, row, fields)


def boons(book: Book) -> Iterator[Entity]:
    for row in rows_with(book, "Boon", "Effect"):
        fields = {"numbered": "(n)" in row.cells[0].plain, "effect": needed(cell(row, "Effect").prose)}
        yield from_row("boons", book, row, fields)


def hexes(book: Book) -> Iterator[Entity]:
    """A row may name several hexes, and those that deal damage have a table of their own."""
    owners = {name for name, _ in class_sections(book)}
    seen: set[str] = set()
    for table in [*tables_with(book, "Hex", "Damage"), *tables_with(book, "Hex", "Effect")]:
        for row in table.rows:
            damage = cell(row, "Damage")
            for head in whole(row.cells[0]).split("[·/]"):
                owner = head.group(r"\((.+)\)").plain
                fields = {
                    "numbered": "(n)" in row.cells[0].plain,
                    "class": Link("classes", owner) if owner in owners else None,
                    "damage": needed(damage.integer("^#")) if damage else None,
                    "damage_kind": damage.group(r"^\d+ (\w+)").prose,
                    "effect": needed((damage or cell(row, "Effect")).prose),
                    "removed_by": cell(row, "Removed by").prose,
                }
                if head.name not in seen:
                    seen.add(head.name)
                    yield from_row("hexes", book, row, fields, head.name)


def joins(book: Book) -> Iterator[Entity]:
    titles = {section.title.lower(): name for name, section in class_sections(book)}
    held = {(entry.owner, entry.name): entry.kind for entry in (*pools(book), *core_forms(book))}

    def component(name: str, owners: list[str]) -> Link:
        owner = next((owner for owner in owners if (owner, name) in held), "")
        return Link(held.get((owner, name), "abilities"), name, owner)

    for row in rows_with(book, "Join", "Requires"):
        schools = [school.plain for school in cell(row, "Schools").split(r"\+")]
        owners = [next((n for title, n in titles.items() if s.lower() in title), "") for s in schools]
        needs = cell(row, "Requires").split(r"\+")
        fields = {
            "schools": schools,
            "classes": [link("classes", owner) for owner in owners],
            # Names repeat between classes, so the school that stands in the same place is asked first.
            "requires": [component(need.name, owners[at:] + owners) for at, need in enumerate(needs)],
            "picks_needed": cell(row, "Picks needed").integer("^#"),
            "from_level": cell(row, "from level").integer("#$"),
            "effect": needed(cell(row, "Effect").prose),
        }
        yield from_row("joins", book, row, fields)
