"""What the GM puts on the table: contracts, hazards and things to roll."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.document.structure import ListBlock, Section, Table
from terhia_lint.document.text import Text
from terhia_lint.games.terhia.entities.money import sums
from terhia_lint.language.dice import read_dice
from terhia_lint.language.faces import read_faces
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    from_part,
    from_row,
    from_texts,
    led_by,
    link,
    paragraphs,
    sections_about,
)
from terhia_lint.model.entities.parts import Part, body, needed, whole
from terhia_lint.model.entities.records import Entity

_FORM_AND_TIER = r"^(.+), (\w+)$"
_FACES = r"^#(?:-#)?"


def contracts(book: TabledBook) -> Iterator[Entity]:
    for text in (text for section in sections_about(book, "contracts") for text in paragraphs(section)):
        head, line = whole(text).cut(0, len(text.lead)), body(text)
        if not head or not line.search(r"Not said \(|Proofs available"):
            continue
        posting = line.before(r"Not said|Proofs available")
        proofs = line.after("Proofs available:").before(r"\. Up to")
        fields = {
            "tier": link("tiers", head.group(_FORM_AND_TIER, 2).plain),
            "form": (head.group(_FORM_AND_TIER) or head).plain,
            "posting": posting.prose,
            "fee": next(iter(sums(posting)), None),
            "unsaid": line.after(r"Not said(?: \([^)]*\))?:").before("Proofs available").prose,
            "proofs": [
                {"amount": needed(source.integer(r"(?<= )#(?=$|[,.]|~| only| if)")), "text": source.plain}
                for source in proofs.split(";")
            ],
            "maximum_proofs": line.integer("Up to #"),
        }
        yield from_texts("contracts", book, text.lead, [text], fields)


def _hazard(effect: Part, biomes: list[Part], moon: Part | None) -> dict[str, Any]:
    return {
        "biomes": [biome.plain for biome in biomes],
        "moon": moon.prose if moon else None,
        "difficulty": effect.integer("DC #"),
        "effect": needed(effect.prose),
    }


def hazard_squares(book: TabledBook) -> Iterator[Entity]:
    for text in filter(None, (led_by(section, "Hazard squares") for section in book.document.sections)):
        for part in body(text).after(":").split(","):
            yield from_part("hazards", book, part.name, part, _hazard(part.group(r"\((.*)\)"), [], None))


def ambient_hazards(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["ambient-hazards"]:
        head = whole(row.label)
        place = head.before("~")
        fields = _hazard(cell(row, "Effect"), place.before("×").split("/"), place.after("×"))
        yield from_row("hazards", book, row, fields, (head.after("~") or head).plain)


def roll_tables(book: TabledBook) -> Iterator[Entity]:
    """A table under a die, a numbered list under "Roll", or a die whose faces a sentence lists."""
    for section in book.document.sections:
        above: Text | None = None
        for block in section.blocks:
            if isinstance(block, Table) and block.header and whole(block.header[0]).search(r"^\d*d\d+$"):
                yield _from_table(book, block, above)
            elif isinstance(block, ListBlock) and above and above.plain.startswith("Roll "):
                yield from _from_list(book, section, above, block)
            elif isinstance(block, Text):
                yield from _from_sentence(book, section, block)
            above = block if isinstance(block, Text) else None


def _result(faces: Part, text: str) -> dict[str, Any]:
    return {"roll": needed(faces.pair(_FACES, "min", "max")), "text": text}


def _from_table(book: TabledBook, table: Table, above: Text | None) -> Entity:
    def outcome(cells: list[Text]) -> str:
        pairs = zip(table.header[1:], cells, strict=False)
        return cells[0].plain if len(cells) == 1 else "\n".join(f"{h.plain}: {c.plain}" for h, c in pairs)

    die = read_dice(table.header[0].folded)
    rolls = read_faces([row.cells[0].plain for row in table.rows], die) if die else []
    results = [_result(whole(row.cells[0]), outcome(row.cells[1:])) for row in table.rows]
    for result, roll in zip(results, rolls, strict=False):
        result["roll"] = {"min": roll[0], "max": roll[1]} if roll else result["roll"]
    fields = {
        "die": needed(whole(table.header[0]).dice()),
        "results": results,
    }
    caption = [above] if above and above.lead else []
    texts = [*caption, *table.header, *(text for row in table.rows for text in row.cells)]
    return from_texts("roll_tables", book, caption[0].lead if caption else table.section.title, texts, fields)


def _from_list(book: TabledBook, section: Section, above: Text, block: ListBlock) -> Iterator[Entity]:
    items = [item.text for item in block.items if item.number is not None and not item.depth]
    fields = {
        "die": whole(above).before(r"[.;]").dice() or {"count": 1, "sides": len(items), "modifier": 0},
        "results": [{"roll": {"min": n, "max": n}, "text": text.plain} for n, text in enumerate(items, 1)],
    }
    if items:
        yield from_texts("roll_tables", book, section.title, [section.texts[0], above, *items], fields)


def _from_sentence(book: TabledBook, section: Section, text: Text) -> Iterator[Entity]:
    faces = whole(text).group(r"^d\d+(?: \([^)]*\))?: (1\b[^.]+)").split(",|;")
    if len(faces) > 1:
        results = [_result(face, face.after(_FACES).plain) for face in faces]
        fields = {"die": needed(whole(text).dice()), "results": results}
        yield from_texts("roll_tables", book, section.title, [section.texts[0], text], fields)
