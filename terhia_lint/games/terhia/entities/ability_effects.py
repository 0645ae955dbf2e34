"""The effects of a pool ability or a Core form, in the light of its other fields."""

from typing import Any

from terhia_lint.document.structure import Section
from terhia_lint.games.terhia.entities.effects import read_effects
from terhia_lint.games.terhia.entities.effects.durations import duration_in, is_duration
from terhia_lint.games.terhia.entities.effects.vocabulary import Effect, Setting, vocabulary
from terhia_lint.model.entities.finding import TabledBook
from terhia_lint.model.entities.parts import Part, whole
from terhia_lint.model.entities.records import Entity


def effects_of(
    book: TabledBook,
    section: Section,
    name: str,
    line: Part,
    effect: Part,
    fields: dict[str, Any],
    earlier: Entity | None = None,
) -> list[Effect]:
    """A Core form's dice that stand alone are of the kind that the form before it deals."""
    header = Part(line.text, line.start, effect.start).split("·")
    stated = (duration_in(one) for part in header for one in part.split(",") if is_duration(one))
    upkept = {"kind": "sustained", "rounds": None, "text": "Sustained"} if fields["sustained"] else None
    before = (
        [one for one in earlier.fields["effects"] if one["kind"] == "damage" and not one["option"]]
        if earlier
        else []
    )
    riders = book.once(f"riders {section.line}", lambda: _riders(section))
    setting = Setting(
        vocabulary(book),
        name,
        fields["class"].name,
        rolled=bool(fields["defense"]) or "Attack" in fields["types"],
        heals=fields["types"] == ["Heal"],
        kinds=before[0]["kinds"] if before and "action" in fields.get("inherited", ()) else (),
        elements=fields["elements"] or list(dict.fromkeys(element for _, element, _ in riders)),
        riders=riders,
        duration=next(stated, upkept),
        on_user=fields["target"] == "self",
        summons="Summon" in fields["types"],
    )
    return read_effects(effect, setting)


def _riders(section: Section) -> list[tuple[str, str, Part]]:
    """A class's table of what each element adds to a hit, by rank."""
    return [
        (rank.plain, row.cells[0].plain, whole(words))
        for table in section.tables
        if table.header and table.header[0].plain == "Element"
        for row in table.rows
        for rank, words in zip(table.header[1:], row.cells[1:], strict=False)
    ]
