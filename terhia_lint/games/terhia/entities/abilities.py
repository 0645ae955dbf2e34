"""Pool abilities and Core forms: `**Name** [Element] · Type · Action · cost · target · effect`."""

from collections.abc import Iterator
from typing import Any

from terhia_lint.document.structure import ListBlock, Section
from terhia_lint.document.text import Text
from terhia_lint.games.terhia.entities.ability_effects import effects_of
from terhia_lint.games.terhia.entities.classes import class_sections, labelled_lines, rank_names
from terhia_lint.games.terhia.entities.effects.durations import is_duration
from terhia_lint.model.entities.finding import TabledBook, from_texts, link
from terhia_lint.model.entities.parts import Part, body, needed, whole
from terhia_lint.model.entities.records import UNREAD, Entity, Link, Printed

_ACTION = r"(?i)^\(?(action|quick|reaction|move|free|passive|bench)(?: action)?\)?$"
_COSTLESS = ("passive", "bench")
_TYPES = r"^[A-Z][a-z]+(?: ?/ ?[A-Z][a-z]+)*$"
_COST = r"^(?:spend )?#(?: (?!RD\b)([A-Z]\w+)(?: charges?)?)?$"
_SUSTAINED = r"Sustained(?: \(|, )upkeep: ([^)]*)\)"
_BENCH = r"^\(bench\)$"
_NEITHER = rf"^(?:requires |once per \w+$|{_SUSTAINED}[^.]*$)|{_BENCH}"  # target nor effect


def pools(book: TabledBook) -> list[Entity]:
    """Joins and summons ask for them too."""
    return book.once("ability pools", lambda: list(_pools(book)))


def core_forms(book: TabledBook) -> list[Entity]:
    return book.once("core forms", lambda: list(_core_forms(book)))


def _pools(book: TabledBook) -> Iterator[Entity]:
    ranks = rank_names(book)
    for owner, section in class_sections(book):
        for label, texts in _lists(section):
            rank = label.partition(" ")[0]
            if label.startswith("Core") or (rank not in ranks and " · " not in texts[0].plain):
                continue
            for entry in _entries(texts):
                name, line = _name_and_line(entry[0])
                fields, effect = _read(line, owner)
                fields["effects"] = effects_of(book, section, name.name, line, effect, fields)
                if fields["action"] not in _COSTLESS and not fields["costs"]:
                    fields["strain"] = UNREAD
                fields |= {"rank": link("ranks", rank), "action": needed(fields["action"])}
                yield from_texts("abilities", book, name.name, entry, fields, owner)


def _core_forms(book: TabledBook) -> Iterator[Entity]:
    for owner, section in class_sections(book):
        earlier: Entity | None = None
        for label, texts in _lists(section):
            for entry in _entries(texts) if label.startswith("Core") else ():
                head, line = _name_and_line(entry[0])
                name = head.after("·|~") or head
                fields, effect = _read(line, owner)
                fields |= {
                    "rank": link("ranks", head.group("^(.+?)(?: ?·|~)").plain),
                    "previous": Link("core_forms", earlier.name, owner) if earlier else None,
                    "inherited": _inherit(fields, effect, earlier.fields) if earlier else [],
                }
                fields["effects"] = effects_of(book, section, name.name, line, effect, fields, earlier)
                fields["action"] = needed(fields["action"])
                if not fields["costs"]:
                    fields["strain"] = UNREAD
                yield (earlier := from_texts("core_forms", book, name.name, entry, fields, owner))


def _lists(section: Section) -> Iterator[tuple[str, list[Text]]]:
    """Each list's items under the lead-in, or the subheading, that last came before it."""
    for inner in section.walk():
        label = inner.title
        for block in inner.blocks:
            if isinstance(block, Text):
                label = _last_label(block) or label
            elif isinstance(block, ListBlock):
                yield label, [item.text for item in block.items]


def _last_label(text: Text) -> str:
    """A paragraph may run on into the label of the list below it."""
    closing = [part for part in whole(text).marked("italic") if part.end == len(text.plain)]
    if closing and closing[0].plain.isalpha() and text.plain.endswith(". ", 0, closing[0].start):
        return closing[0].plain
    lines = labelled_lines(text)
    return lines[-1][0].plain if lines else text.lead


def _entries(texts: list[Text]) -> list[list[Text]]:
    """An item that is indented further than the first belongs to the entry above it."""
    entries: list[list[Text]] = []
    margin = texts[0].raw_span(0, 0).column
    for text in texts:
        if entries and text.raw_span(0, 0).column > margin + 1:
            entries[-1].append(text)
        else:
            entries.append([text])
    return entries


def _name_and_line(text: Text) -> tuple[Part, Part]:
    if text.lead:
        return whole(text).cut(0, len(text.lead)), body(text)
    name = whole(text).before(r" [·\[]|~|[.:] ")
    return name, whole(text).cut(name.end)


def _read(line: Part, owner: str) -> tuple[dict[str, Any], Part]:
    """The entry's fields, and the words of its effect."""
    tag = line.group(r"^\[([^\]]*)\]")
    parts = (line.after(r"\]") if tag else line).split("·")
    types = parts.pop(0).split("/") if parts and _is_types(parts[0]) else []
    action = parts.pop(0).group(_ACTION).plain.lower() if parts and parts[0].search(_ACTION) else None
    costs: list[dict[str, Any]] = []
    while parts and (found := _costs(parts[0])):
        costs += found
        parts.pop(0)
    rest = [part for part in parts if not part.search(_NEITHER) and not is_duration(part)]
    has_target = len(rest) > 1 and not rest[0].search(r"^(?:Strike|your reach is)\b")
    target = rest[0] if has_target else line.cut(0, 0)
    effect = Part(line.text, rest[has_target].start, line.end) if rest else line.cut(0, 0)
    opening = target or effect.before(r"[:;.]")
    needs = [name for part in parts for name in part.after("^requires ").split(",| and ")]
    fields = {
        "class": Link("classes", owner),
        "types": [kind.plain for kind in types],
        "elements": [element.plain for element in tag.split(",|/| or ")],
        "action": action,
        "strain": next((cost["amount"] for cost in costs if cost["resource"] == "Strain"), None),
        "costs": costs,
        "requires": [Link("abilities", name.name, owner) for name in needs],
        "limit": next(
            (limit.plain for part in parts if (limit := part.group(r"^(once per \w+)(?:$|:)"))), None
        ),
        "sustained": _sustained(line),
        "target": target.prose,
        "range": opening.integer(r"(?:within|range) #"),
        "area": area_in(opening),
        "defense": line.group(r"(?:\bvs\.?|compared to each|\bthe(?= \w+ roll\b)) (Guard|Ward)").prose,
        "rank_dice": _rank_dice(effect),
        "effect": effect.prose,
        "bench": action == "bench" or any(part.search(_BENCH) for part in parts),
    }
    return fields, effect


def _is_types(part: Part) -> bool:
    return bool(part.search(_TYPES)) and not part.search(rf"{_ACTION}|^(?:ground|strike)$")


def _costs(part: Part) -> list[dict[str, Any]]:
    """`3`, `spend 1 Residue` or `5 Strain + 1 Mark`. Nothing, if any term is not a cost."""
    terms = [(term.integer(_COST), term.group(_COST, 2).plain) for term in part.split(r"\+")]
    if not all(amount for amount, _ in terms):
        return []
    return [{"resource": "Mark" if n == "Marks" else n or "Strain", "amount": amount} for amount, n in terms]


def _sustained(line: Part) -> dict[str, Any] | None:
    upkeep = line.group(_SUSTAINED)
    if not upkeep:
        return None
    return {
        "action": upkeep.group(r"\b(Quick|Action|Move|Reaction)\b").plain.lower() or None,
        "strain": upkeep.integer("# Strain"),
        "rounds": line.after(_SUSTAINED).integer("^# rounds"),
    }


def area_in(part: Part) -> dict[str, Any] | None:
    shape = r"\b(Burst|Cone|Line|Wall) #|^(Ground)$"
    match = part.search(shape)
    return {"shape": match[1] or match[3], "size": part.integer(shape, 2)} if match else None


def _rank_dice(effect: Part) -> dict[str, Printed | bool] | None:
    """`+1 RD` adds to another roll, and is none of its own."""
    roll = r"(?<![+\d-])(?<!\+ )(?=\d)# RD( ?\+ ?Key)?"
    match = effect.search(roll)
    count = effect.integer(roll)
    return {"count": count, "key": bool(match[2])} if match and count else None


def _inherit(fields: dict[str, Any], effect: Part, earlier: dict[str, Any]) -> list[str]:
    """A form prints only what it changes. One that prints its own action is a new ability in full."""
    names = ["types"]
    if fields["action"] is None:
        names += ["action", "strain"]
        # Without dice or a Strike of its own it is no longer that attack, and is aimed at nothing.
        if not effect.before(":").search(r"\b(?:RD|Strikes?)\b"):
            names.remove("types")
        else:
            widened = fields["area"] and "one " in (earlier["target"] or "")  # `one square` no longer holds
            aim = [] if fields["target"] else ["range"] if widened else ["target", "range", "area"]
            names += ["defense", *aim]
    taken = [name for name in names if not fields[name] and earlier[name] and earlier[name] is not UNREAD]
    fields |= {name: earlier[name] for name in taken}
    if "strain" in taken:
        fields["costs"] = [{"resource": "Strain", "amount": fields["strain"]}, *fields["costs"]]
    return taken
