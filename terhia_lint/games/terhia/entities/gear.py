"""Weapons, gear and relics."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.games.terhia.entities.beast_sections import beast_sections
from terhia_lint.games.terhia.entities.effects import read_effects
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting, vocabulary
from terhia_lint.games.terhia.entities.enemy_abilities import ability_fields
from terhia_lint.games.terhia.entities.modifiers import modifiers
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    decided,
    from_part,
    from_row,
    link,
    paragraphs,
    sections_about,
)
from terhia_lint.model.entities.parts import Part, needed, whole
from terhia_lint.model.entities.records import Entity, Link
from terhia_lint.model.tables.records import NamedRow

_RELIC_HEAD = r"^(?:\d+\. )?(.+?)(?: \((\w+)(, named)?\))?\.?$"
_RELIC_LABEL = r"\b(?:Origin|Line|Attribute|Alteration|Governor):|\b(?:Seats in|Bond:? none|Bond:)"
_GOVERNOR = r"(\w+)~(.+)"


def weapons(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["weapons"]:
        reach = cell(row, "Reach")
        fields = {
            "classes": [Link("classes", owner.name) for owner in cell(row, "Class").split(",| and ")],
            "die": needed(decided(row, "weapon_die")),
            "reach": reach.integer("[Rr]each #"),
            "range": reach.integer("[Rr]ange #"),
            "thrown": reach.integer("[Tt]hrown #"),
            "hands": cell(row, "Hands").integer(),
            "damage_kind": cell(row, "Damage kind").prose,
            "damage_kinds": [kind.name for kind in cell(row, "Damage kind").split("[·/]")],
            "notes": cell(row, "Notes").prose,
        }
        # With its aside, because a sidearm may share its name with another class's weapon.
        yield from_row("weapons", book, row, fields, row.label.plain)


def intrinsics(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["slots"]:
        tiers = [
            {
                "tier": Link("tiers", tier),
                "bonuses": _bonuses(part),
                "modifiers": modifiers(part),
                "text": part.plain,
            }
            for tier, part in _filled_cells(row)
        ]
        yield from_row("gear_intrinsics", book, row, {"tiers": tiers})


def catalogue(book: TabledBook) -> Iterator[Entity]:
    for row in book.rows["catalogue"]:
        tiers = [
            {"tier": Link("tiers", tier), "bonus": part.integer(r"^(?=[+-])#$"), "text": part.plain}
            for tier, part in _filled_cells(row)
        ]
        yield from_row("relic_catalogue", book, row, {"tiers": tiers})


def _filled_cells(row: NamedRow) -> Iterator[tuple[str, Part]]:
    for header, text in zip(row.row.table.header, row.row.cells, strict=False):
        if text is not row.label and whole(text):
            yield whole(header).name, whole(text)


def _bonuses(part: Part) -> list[dict[str, Any]]:
    """`Ward +2, Guard +1`. What is not a stat and a signed number stays in the text alone."""
    bonus = r"^([A-Za-z][A-Za-z ]*) (?=[+-])#(?! RD)"
    return [
        {"stat": term.plain[0].upper() + term.group(bonus).plain[1:], "amount": amount}
        for term in part.split("[,;]")
        if (amount := term.integer(bonus, 2))
    ]


def relics(book: TabledBook) -> Iterator[Entity]:
    """A sample relic opens a numbered paragraph; a beast's relics stand inside its outcome line."""
    for section in sections_about(book, "relics"):
        for text in paragraphs(section):
            head = whole(text).cut(0, len(text.lead))
            if head.search(r"^\d+\. ") or (head.group(_RELIC_HEAD, 2) and "Governor:" in text.plain):
                yield _relic(book, head, whole(text).cut(head.end), None)
    for beast, _, section in beast_sections(book):
        for text in paragraphs(section):
            if text.lead.startswith("Outcome"):
                heads = [bold for bold in whole(text).marked("bold") if bold.group(_RELIC_HEAD, 2)]
                for head, rest in whole(text).runs(heads):
                    yield _relic(book, head, rest.before(r"~and \d|\. (?:Killed|On) "), beast)


def _relic(book: TabledBook, head: Part, rest: Part, beast: str | None) -> Entity:
    def labelled(label: str) -> Part:
        return rest.after(rf"\b{label}:").before(_RELIC_LABEL)

    attribute, governor, alteration = labelled("Attribute"), labelled("Governor"), labelled("Alteration")
    if not attribute and not governor and len(bare := rest.split("·")) > 1:
        attribute, governor = bare[:2]
    title = next((bold.plain for bold in alteration.marked("bold")), None)
    named = alteration.marked("bold")[:1]
    words = alteration.cut(named[0].end - alteration.start) if named else alteration
    altered = ability_fields(words, vocabulary(book), flat=False)
    fields = {
        "rank": link("ranks", head.group(_RELIC_HEAD, 2).plain),
        "named": bool(head.group(_RELIC_HEAD, 3)),
        "beast": Link("beasts", beast) if beast else None,
        "origin": labelled("Origin").plain.rstrip(".") or None,
        "line": labelled("Line").group(r"(\w+)").prose,
        "attribute": needed(attribute.plain.rstrip(".") or None),
        "bonus": attribute.integer(r"(?=\+)#(?! RD| step)"),
        "alteration": {
            "name": title,
            "text": alteration.plain,
            **altered,
        }
        if alteration
        else None,
        "governor": needed(governor.group(r"^(\w+)").prose),
        "condition": governor.group(_GOVERNOR, 2).prose,
        "modifiers": modifiers(attribute),
        "effects": [
            *read_effects(attribute, Setting(vocabulary(book))),
            *(one | {"option": one["option"] or title} for one in altered["effects"]),
        ],
    }
    name = head.group(_RELIC_HEAD).plain
    return from_part("relics", book, name, Part(head.text, head.start, max(head.end, rest.end)), fields)
