"""The tables that every character uses."""

from collections.abc import Iterator

from terhia_lint.games.terhia.entities.abilities import core_forms, pools
from terhia_lint.games.terhia.entities.classes import class_sections, class_types, value_rows
from terhia_lint.games.terhia.entities.effects import read_effects
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting, vocabulary
from terhia_lint.games.terhia.entities.grants import other_grants, picks
from terhia_lint.games.terhia.entities.modifiers import modifiers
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
from terhia_lint.model.entities.records import Entity, Link, Printed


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
        level, gains = whole(row.label).integer("^#$"), cell(row, "Gains")
        holding = (
            n for n, band in bands if band and level and band["min"].value <= level.value <= band["max"].value
        )
        fields = {
            "level": needed(level),
            "rank": link("ranks", next(holding, None)),
            "gains": needed(gains.prose),
            "picks": [
                {"type": kind, "rank": Link("ranks", rank), "count": count}
                for kind, rank, count, _ in picks(gains, class_types(book))
            ],
            **other_grants(gains),
            "core_form": Link("ranks", form.plain) if (form := gains.group(r"Core \((\w+) form")) else None,
            "tempo": _tempo(book, level.value) if level else None,
        }
        yield from_row("levels", book, row, fields, f"Level {row.label.plain}")


def _tempo(book: TabledBook, level: int) -> Printed | None:
    steps = [step for label, words in value_rows(book) if label.name == "Tempo" for step in words.split(",")]
    for step in steps:
        band = step.after("at levels? ").range()
        if band and band["min"].value <= level <= band["max"].value:
            return step.integer("# at level")
    return None


def talents(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["talents"]:
        rank = whole(row.label).group(r"\((\w+)\+\)")
        fields = {
            "minimum_rank": Link("ranks", rank.plain) if rank else None,
            "effect": needed(cell(row, "Effect").prose),
            "modifiers": modifiers(cell(row, "Effect")),
        }
        yield from_row("talents", book, row, fields)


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
            "effects": read_effects(cell(row, "Effect"), Setting(vocabulary(book), rolled=True)),
            "effect": needed(cell(row, "Effect").prose),
        }
        yield from_row("joins", book, row, fields)
