"""What each section, register row and item of one edition is in the next."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cached_property

from terhia_lint.document.structure import Section
from terhia_lint.editions.alignment import Alignment
from terhia_lint.editions.pairing import Pairing, wording
from terhia_lint.references.records import Target
from terhia_lint.references.targets import Targets

_TELLING = 4  # words, by which an item is known in another section


class Successors:
    def __init__(self, old: Targets, new: Targets, alignment: Alignment) -> None:
        self.old, self.new = old, new
        self._alignment = alignment

    def of(self, target: Target) -> Target | None:
        """None for what has been removed."""
        if target.kind == "section":
            section = self._section(target.section)
            return self.new.sections.get(section) if section else None
        return (self._rows if target.kind == "row" else self._items).forward.get(target)

    def is_new(self, target: Target) -> bool:
        if target.kind == "section":
            return self._alignment.earlier_section(target.section) is None
        return target not in (self._rows if target.kind == "row" else self._items).backward

    def _section(self, old: Section) -> Section | None:
        """One that has lost its heading lives on where most of its text went."""
        if new := self._alignment.section(old):
            return new
        homes: Counter[Section | None] = Counter()
        for text in old.texts[1:]:
            kept = self._alignment.text(text)
            homes[kept.section if kept else None] += len(text.plain)
        return next((home for home, size in homes.items() if 2 * size > homes.total()), None)

    @cached_property
    def _rows(self) -> Pairing[Target]:
        return self._paired(self.old.rows, self.new.rows, lambda _: None, lambda _: None)

    @cached_property
    def _items(self) -> Pairing[Target]:
        olds, news = (
            dict.fromkeys(
                [*(i for s in side.sections.values() for i in side.items(s).values()), *side.paragraphs]
            )
            for side in (self.old, self.new)
        )
        return self._paired(list(olds), list(news), self._alignment.section, lambda section: section)

    def _paired(
        self,
        olds: list[Target],
        news: list[Target],
        old_home: Callable[[Section], Hashable],
        new_home: Callable[[Section], Hashable],
    ) -> Pairing[Target]:
        pairing = Pairing(olds, news)

        def by(key: Callable[[Target], Hashable]) -> None:
            pairing.by_key(lambda t: (old_home(t.section), key(t)), lambda t: (new_home(t.section), key(t)))

        by(lambda target: (target.key, wording(target.title)))
        by(lambda target: wording(target.title) or target.key)
        # Numbered rules that run on in one paragraph share it, so it says nothing of each.
        at = {t.row or t.anchor: t for t in pairing.new if t.attributes.get("at", "0") == "0"}
        for old in list(pairing.old):
            place = (
                self._alignment.row(old.row) if old.row else old.anchor and self._alignment.text(old.anchor)
            )
            if (new := at.get(place)) and new in pairing.new and old.attributes.get("at", "0") == "0":
                pairing.pair(old, new)
        pairing.by_likeness(lambda t: words if len(words := wording(t.title)) >= _TELLING else set(), 0.8)
        # What is left under the same number has been rewritten.
        by(lambda target: target.key)
        return pairing
