"""The one scheme of ids, for the pack, the graph and `impact`. No id depends on where the books lie."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache

from terhia_lint.document.structure import Section, Table
from terhia_lint.document.text import Text
from terhia_lint.language.words import slug
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.references.records import Target

_LONGEST_PART = 60
_ASIDE = re.compile(r" \([^()]*\)$")
_TYPED_TIMES = re.compile(r"(?<![^\s\d(])x(?![^\s\d)])")  # `Moon x Biome`, `2x2`


@lru_cache(maxsize=1 << 14)
@cache  # a scope's members name a great many facts
def id_part(name: str) -> str:
    part = slug(_TYPED_TIMES.sub("×", name))
    return (part[: _LONGEST_PART + 1].rpartition("-")[0] if len(part) > _LONGEST_PART else "") or (
        part[:_LONGEST_PART] or "untitled"
    )


def kind_part(kind: str) -> str:
    """A configuration may call a kind anything."""
    return id_part(kind).replace("-", "_")


class Ids:
    def __init__(self, model: Model, facts: Sequence[Fact]) -> None:
        """`facts` are the printed ones, and those that claims have had derived."""
        self._model = model
        self._facts = facts
        self._used: Counter[str] = Counter()
        self.books = {book.name: self._new("books", book.name) for book in model.books}
        self.sections: dict[Section, str] = {}
        for book in model.books:
            self._name_sections(book.name, book.document.sections)
        self.tables = {
            table: self._unique(
                f"tables/{self.sections[table.section].partition('/')[2]}/{id_part(_table_name(table))}"
            )
            for book in model.books
            for table in book.document.tables
        }
        self.rows = {row: self._unique(row.key) for row in model.targets.rows}

    @cached_property
    def entities(self) -> dict[str, list[str]]:
        """For each kind, its entities' ids in their order."""
        return {
            kind: [self._new(kind, entity.owner, entity.name) for entity in entities]
            for kind, entities in self._model.entities.kinds.items()
        }

    def of_target(self, target: Target) -> str:
        """An item has no record of its own, so it is reached through its section."""
        if target.kind == "book":
            return self.books[target.book]
        return self.rows.get(target) or self.sections[target.section]

    def of_entity_at(self, anchor: Text | None) -> str | None:
        """The entity that is defined at a text."""
        return self._by_anchor.get(anchor) if anchor else None

    @cached_property
    def _by_anchor(self) -> dict[Text, str]:
        kinds = self._model.entities.kinds
        pairs = [pair for kind in kinds for pair in zip(kinds[kind], self.entities[kind], strict=True)]
        return {entity.anchor: own_id for entity, own_id in reversed(pairs)}

    def _new(self, kind: str, *names: str) -> str:
        return self._unique("/".join([kind_part(kind), *(id_part(name) for name in names if name)]))

    def _unique(self, wanted: str) -> str:
        # No name yields a `~`, so a repeat can never take another record's id.
        self._used[wanted] += 1
        return wanted if self._used[wanted] == 1 else f"{wanted}~{self._used[wanted]}"

    def _name_sections(self, book: str, sections: list[Section]) -> None:
        root = self.sections[sections[0]] = "sections/" + self.books[book].partition("/")[2]
        titled = sections[0].children if len(sections[0].children) == 1 else []
        for section in sections[1:]:
            # The book's own title encloses everything, and would only lengthen every id.
            parent = root if section.parent in (None, *titled) else self.sections[section.parent or section]
            name = id_part(_ASIDE.sub("", section.title) or section.number)
            self.sections[section] = self._unique(f"{parent}/{name}")

    @cached_property
    def facts(self) -> dict[Fact, str]:
        """A fact that rests on nothing printed is a constant of the profile, and has no id."""
        figures = {fact: figure for fact in self._facts if (figure := fact.place)}
        names = {
            fact: (
                fact.quantity,
                *(member.replace("−", "minus ") for _, member in sorted(fact.scope.items())),
            )
            for fact in figures
        }
        uses = Counter(names.values())
        # Where the scope does not tell two facts apart, their sections do better than their order.
        return {
            fact: self._new("facts", *name, figures[fact].text.section.title if uses[name] > 1 else "")
            for fact, name in names.items()
        }


def _table_name(table: Table) -> str:
    """Its first headers or, where the section has more such tables, the lead-in above it."""

    def headers(one: Table) -> str:
        return " ".join(cell.plain for cell in one.header[:2])

    blocks = table.section.blocks
    above = blocks[max(blocks.index(table) - 1, 0)]
    if (
        isinstance(above, Text)
        and above.lead
        and any(other is not table and headers(other) == headers(table) for other in table.section.tables)
    ):
        return above.lead
    return headers(table)
