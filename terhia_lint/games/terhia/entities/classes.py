"""A class's entry: its own lines, its Reading, its resource and its builds."""

from collections.abc import Iterator

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.games.terhia.entities.effects import read_effects
from terhia_lint.games.terhia.entities.effects.vocabulary import Setting, vocabulary
from terhia_lint.games.terhia.entities.modifiers import modifiers
from terhia_lint.model.entities.finding import (
    TabledBook,
    cell,
    from_part,
    from_parts,
    from_row,
    lead_in,
    link,
    row_name,
    rows_under,
    sections_about,
)
from terhia_lint.model.entities.parts import Part, needed, whole
from terhia_lint.model.entities.records import Entity, Link

_LABELS = (
    "Fantasy",
    "Key",
    "Signature resource",
    "Core",
    "Reading",
    "Spells",
    "Skills",
    "Builds",
    "Cost stages",
)


def labelled_lines(text: Text) -> list[tuple[Part, Part]]:
    """Lines of a class's entry may run on in one paragraph, so each begins at its bold label."""
    heads = [
        bold
        for bold in whole(text).marked("bold")
        if bold.plain.startswith(_LABELS) and (not bold.start or text.plain.endswith(". ", 0, bold.start))
    ]
    return list(whole(text).runs(heads))


def _line(section: Section, *labels: str) -> tuple[Part, Part] | None:
    lines = (
        line
        for text in section.all_texts()
        if text.kind == "paragraph" and any(label in text.plain for label in labels)
        for line in labelled_lines(text)
    )
    return next((line for line in lines if line[0].plain.startswith(labels)), None)


def class_sections(book: TabledBook) -> list[tuple[str, Section]]:
    def find() -> list[tuple[str, Section]]:
        return [
            (title_of(section).before("~").name, section)
            for chapter in sections_about(book, "classes")
            for section in chapter.children
            if _line(section, "Key", "Core", "Fantasy")
        ]

    return book.once("class sections", find)


def title_of(section: Section) -> Part:
    heading = section.texts[0]
    return whole(heading).cut(heading.plain.rfind(section.title))


def rank_names(book: TabledBook) -> list[str]:
    return [row_name(row) for row in book.rows["ranks"]]


def class_types(book: TabledBook) -> list[str]:
    return list(dict.fromkeys(filter(None, (cell(row, "Type").plain for row in book.rows["classes"]))))


def value_rows(book: TabledBook) -> list[tuple[Part, Part]]:
    """Each derived value's label, and the words of its formula."""
    return [(whole(row.label), cell(row, "Formula")) for row in rows_under(book, "Value", "Formula")]


def class_lines(section: Section) -> list[tuple[Part, Part] | None]:
    """Its fantasy, its key line, what it holds of its pool, and its cost stages."""
    return [
        _line(section, "Fantasy"),
        _line(section, "Key"),
        pool_line(section),
        _line(section, "Cost stages"),
    ]


def pool_line(section: Section) -> tuple[Part, Part] | None:
    return _line(section, "Spells", "Skills")


def held(pool: Part) -> list[Part]:
    """`two Novice`, `one Adept`"""
    return pool.before(r"[.(]").after(r"\b[Hh]old ").split(",| and ")


def classes(book: TabledBook) -> Iterator[Entity]:
    summary = {row_name(row): row for row in book.rows["classes"]}
    for name, section in class_sections(book):
        found = class_lines(section)
        nothing = title_of(section).cut(0, 0)
        fantasy, key, pool, stages = (line[1] if line else nothing for line in found)
        row = summary.get(name)
        kind = (row and cell(row, "Type").prose) or key.group(r"Vigor:? (\w+)").prose
        bonuses = [words for label, words in value_rows(book) if label.plain == f"{kind} classes"]
        fields = {
            "school": needed(title_of(section).after("~").name or None),
            "type": needed(kind),
            "key_attribute": needed(key.group(r"^(\w+)").prose),
            "armor": needed(key.group(r"Armor:? (\w+)").prose),
            "damage_kind": cell(row, "Damage kind").prose if row else None,
            "role_tags": [tag.plain for tag in cell(row, "Role tags").split(",")] if row else [],
            "fantasy": fantasy.prose,
            "picks": [
                {"rank": link("ranks", pick.after(" ").plain), "count": needed(_count(pick))}
                for pick in held(pool)
            ],
            "cost_stages": [stage.plain.rstrip(".") for stage in stages.split("→|->")],
            "key": link("attributes", key.group(r"^(\w+)").plain),
            "heaviest_armor": link("armors", key.group(r"Armor:? (\w+)").plain),
            "shield": _shield(book, name, key),
            "modifiers": [one for words in bonuses for one in modifiers(words)],
        }
        lines = [Part(head.text, head.start, line.end) for head, line in filter(None, found)]
        yield from_parts("classes", book, name, [title_of(section), *lines], fields)


def _count(part: Part) -> object:
    return 0 if part.search("^no ") else part.before(" ").count()


def _shield(book: TabledBook, name: str, key_line: Part) -> object:
    """What a shield adds to this class's Guard; None if it may carry none, or the book has no shields."""
    rule = (lead_in(book, "Armor:") or key_line.cut(0, 0)).after("Shield:").before(r"\. ")
    if key_line.search(r"\bno [\w ,]*shield"):
        return None
    own = (clause.integer("^#") for clause in rule.split("[,;]") if f" {name}" in clause.plain)
    return next(own, rule.integer("# for anyone else"))


def _class_lines(book: TabledBook, label: str) -> Iterator[tuple[str, str, Part, Part]]:
    """For each class's `**Label — Name** words`: the class, the name, the words and the whole line."""
    for owner, section in class_sections(book):
        if found := _line(section, label):
            head, line = found
            yield owner, (head.after("~|: ") or head).name, line, Part(head.text, head.start, line.end)


def readings(book: TabledBook) -> Iterator[Entity]:
    for owner, name, line, entry in _class_lines(book, "Reading"):
        reveals = line.after(r"exploit: \w+").before("Exploit:")
        fields = {
            "class": Link("classes", owner),
            "action": needed(line.group(r"^(\w+) ·").plain.lower() or None),
            "strain": needed(line.integer("· #(?: Strain)? ·")),
            "exploit_action": needed(line.group(r"exploit: (\w+)").plain.lower() or None),
            "range": reveals.integer("within #"),
            "reveals": needed(reveals.prose),
            "exploit": needed(line.after("Exploit:").prose),
        }
        yield from_part("readings", book, name, entry, fields, owner)


def signature_resources(book: TabledBook) -> Iterator[Entity]:
    ranks = rank_names(book)
    for owner, name, line, entry in _class_lines(book, "Signature resource"):
        by_rank = [(rank, line.integer(rf"[:;,] {rank} #")) for rank in ranks if rank.isalpha()]
        heads = [bold for bold in line.marked("bold") if line.text.folded.startswith(" = ", bold.end)]
        fields = {
            "class": Link("classes", owner),
            "maximum": line.integer(r"\(maximum #"),
            "by_rank": [{"rank": Link("ranks", rank), "value": value} for rank, value in by_rank if value],
            "options": [
                {
                    "amount": needed(head.integer()),
                    "effect": effect.after("=").plain,
                    "effects": read_effects(
                        effect.after("="),
                        Setting(vocabulary(book), rolled=bool(effect.search("vs (?:Guard|Ward)"))),
                    ),
                }
                for head, effect in line.runs(heads)
            ],
        }
        yield from_part("signature_resources", book, name, entry, fields, owner)


def builds(book: TabledBook) -> Iterator[Entity]:
    for owner, _, line, _ in _class_lines(book, "Builds"):
        text = line.text
        heads = [name for name in line.marked("italic") if Part(text, name.end, line.end).search("^~")]
        for head, rest in line.runs(heads):
            fields = {
                "class": Link("classes", owner),
                "abilities": [Link("abilities", pick.name, owner) for pick in rest.before(":").split(",")],
                "summary": rest.after(":").prose,
            }
            yield from_part("builds", book, head.plain, Part(text, head.start, rest.end), fields, owner)


def properties(book: TabledBook) -> Iterator[Entity]:
    owners = {section: name for name, section in class_sections(book)}
    for row in book.rows["properties"]:
        effect = cell(row, "Effect")
        fields = {
            "class": link("classes", owners.get(row.label.section)),
            "rank": link("ranks", cell(row, "Rank").name),
            "draught": bool(effect.search(r"^draught\b")),
            "effect": needed(effect.prose),
            "effects": read_effects(effect.after(r"^draught\b") or effect, Setting(vocabulary(book))),
        }
        yield from_row("warlock_properties", book, row, fields)
