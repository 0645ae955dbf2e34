"""The tables that every character uses."""

from collections.abc import Iterator

from terhia_lint.games.terhia.entities.abilities import core_forms, pools
from terhia_lint.games.terhia.entities.classes import class_sections
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    decided,
    decided_range,
    from_row,
    link,
    row_name,
)
from terhia_lint.model.entities.parts import needed, whole
from terhia_lint.model.entities.records import Entity, Link


def ranks(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["ranks"]:
        fields = {
            "levels": needed(decided_range(row, "rank_levels")),
            **{
                quantity: needed(decided(row, quantity))
                for quantity in ("rank_bonus", "rank_die", "strain_capacity", "attribute_cap", "marks_floor")
            },
        }
        yield from_row("ranks", book, row, fields)


def levels(book: TabledBook) -> Iterator[Entity]:
    bands = [(row_name(row), decided_range(row, "rank_levels")) for row in book.rows["ranks"]]
    for row in book.rows["levels"]:
        level = whole(row.label).integer("^#$")
        holding = (
            n for n, band in bands if band and level and band["min"].value <= level.value <= band["max"].value
        )
        fields = {
            "level": needed(level),
            "rank": link("ranks", next(holding, None)),
            "gains": needed(cell(row, "Gains").prose),
        }
        yield from_row("levels", book, row, fields, f"Level {row.label.plain}")


def talents(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["talents"]:
        rank = whole(row.label).group(r"\((\w+)\+\)")
        fields = {
            "minimum_rank": Link("ranks", rank.plain) if rank else None,
            "effect": needed(cell(row, "Effect").prose),
        }
        yield from_row("talents", book, row, fields)


def boons(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["boons"]:
        fields = {"numbered": "(n)" in row.label.plain, "effect": needed(cell(row, "Effect").prose)}
        yield from_row("boons", book, row, fields)


def hexes(book: TabledBook) -> Iterator[Entity]:
    """A row may name several hexes, and those that deal damage have a table of their own."""
    owners = {name for name, _ in class_sections(book)}
    seen: set[str] = set()
    for row in [*book.rows["damage-over-time"], *book.rows["hexes"]]:
        damage = cell(row, "Damage")
        for head in whole(row.label).split("[·/]"):
            owner = head.group(r"\((.+)\)").plain
            fields = {
                "numbered": "(n)" in row.label.plain,
                "class": Link("classes", owner) if owner in owners else None,
                "damage": needed(decided(row, "stack_damage")) if row.deciding else None,
                "damage_kind": damage.group(r"^\d+ (\w+)").prose,
                "effect": needed((damage or cell(row, "Effect")).prose),
                "removed_by": cell(row, "Removed by").prose,
            }
            if head.name not in seen:
                seen.add(head.name)
                yield from_row("hexes", book, row, fields, head.name)


def joins(book: TabledBook) -> Iterator[Entity]:
    titles = {section.title.lower(): name for name, section in class_sections(book)}
    held = {(entry.owner, entry.name): entry.kind for entry in (*pools(book), *core_forms(book))}

    def component(name: str, owners: list[str]) -> Link:
        owner = next((owner for owner in owners if (owner, name) in held), "")
        return Link(held.get((owner, name), "abilities"), name, owner)

    for row in book.rows["joins"]:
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
