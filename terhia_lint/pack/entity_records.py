"""Entities as the pack holds them: with ids, sources and disputes, and with links turned into ids."""

from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from typing import Any

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.language.words import slug
from terhia_lint.model.entities.records import UNREAD, Entity, Link, Printed, ProfileFormula
from terhia_lint.model.facts.store import Facts
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.disputes import Disputes
from terhia_lint.pack.formula_trees import formula_tree
from terhia_lint.pack.records import Record
from terhia_lint.spans import Span

UNREAD_ENTRY = "unread-entry"


class EntityRecords:
    def __init__(
        self, kinds: Mapping[str, Sequence[Entity]], addresses: Addresses, disputes: Disputes, facts: Facts
    ) -> None:
        self._addresses = addresses
        self._disputes = disputes
        self._facts = facts
        self._kinds_read = {kind for kind, entities in kinds.items() if entities}
        self._ids: dict[Link, str] = {}
        self._held: dict[Text, list[tuple[int, int, str]]] = {}
        self.links: list[tuple[str, str]] = []  # from one id to another
        self.diagnostics: list[Diagnostic] = []
        named = [
            (entity, addresses.current(own_id))
            for kind in kinds
            for entity, own_id in zip(kinds[kind], addresses.ids.entities[kind], strict=True)
        ]
        for entity, own_id in named:
            for owner in (entity.owner, ""):
                self._ids.setdefault(_key(Link(entity.kind, entity.name, owner)), own_id)
        self.kinds: dict[str, list[Record]] = {kind: [] for kind in kinds}
        for entity, own_id in named:
            self.kinds[entity.kind].append(self._record(entity, own_id))

    def holding(self, text: Text, index: int) -> list[str]:
        """The ids of the entities that `text.plain[index]` is part of."""
        return [own_id for start, end, own_id in self._held.get(text, ()) if start <= index < end]

    def _record(self, entity: Entity, own_id: str) -> Record:
        printed: list[tuple[str, Printed]] = []
        unread: list[str] = []

        def resolve(value: Any, field: str) -> Any:
            if value is None or type(value) in (str, int, bool):
                return value
            if isinstance(value, ProfileFormula):
                value = formula_tree(value, self._facts) or UNREAD
            if value is UNREAD:
                unread.append(field)
                return None
            if isinstance(value, Printed):
                printed.append((field, value))
                return value.value
            if isinstance(value, Link):
                if target := self._ids.get(_key(value)):
                    self.links.append((own_id, target))
                elif value.needed or value.kind in self._kinds_read:
                    unread.append(field)
                return target
            if isinstance(value, dict):
                return {key: resolve(inner, f"{field}.{key}".lstrip(".")) for key, inner in value.items()}
            if isinstance(value, list):
                items = [resolve(inner, f"{field}.{index}") for index, inner in enumerate(value)]
                return [item for item in items if item is not None]
            return value

        fields = resolve(entity.fields, "")
        unread = list(dict.fromkeys(field.partition(".")[0] for field in unread))
        anchor = entity.anchor
        excerpts = _excerpts(entity)
        start = entity.excerpts[0][1] if entity.excerpts else 0
        record = {
            "id": own_id,
            "name": entity.name,
            **fields,
            "section": self._addresses.ids.sections[anchor.section],
            "source": self._addresses.source(entity.book, anchor.span(start).line),
            "unread": unread,
            "disputed": self._disputes.of_entity(excerpts, printed),
        }
        for text, first, last in excerpts:
            self._held.setdefault(text, []).append((first, last, own_id))
        if unread:
            self.diagnostics.append(_unread_entry(entity, start, own_id, unread))
        return record


def _excerpts(entity: Entity) -> Sequence[tuple[Text, int, int]]:
    texts = entity.texts or (entity.anchor.row.cells if entity.anchor.row else [entity.anchor])
    return entity.excerpts or [(text, 0, len(text.plain)) for text in dict.fromkeys(texts)]


@cache
def _key(link: Link) -> Link:
    return Link(link.kind, slug(link.name).removeprefix("the-"), slug(link.owner))


def _unread_entry(entity: Entity, start: int, own_id: str, fields: Sequence[str]) -> Diagnostic:
    anchor = entity.anchor
    return Diagnostic(
        "info",
        anchor.span(start, min(start + len(anchor.lead or entity.name), len(anchor.plain))),
        f"{entity.name}: could not read its {', '.join(fields)}; the pack keeps the entry's text",
        found=entity.name,
        rule=UNREAD_ENTRY,
        fingerprint=_fingerprint(own_id),
    )


def unread_kinds(book: Book, kinds: Sequence[str]) -> Diagnostic:
    """One finding a book, so that a renamed table or heading does not empty a kind in silence."""
    return Diagnostic(
        "info",
        Span(book.path, 1, 1, 1, 1),
        f"{book.name}: found no {', '.join(kind.replace('_', ' ') for kind in kinds)}",
        rule=UNREAD_ENTRY,
        fingerprint=_fingerprint(book.name),
    )


def _fingerprint(name: str) -> str:
    return sha256(f"{UNREAD_ENTRY}|{name}".encode()).hexdigest()[:16]
