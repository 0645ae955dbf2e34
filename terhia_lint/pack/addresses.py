"""What the pack calls things, and where it says they are. Nothing here depends on where the books lie."""

import os
import re
from collections import Counter
from pathlib import Path

from terhia_lint.document.structure import Section
from terhia_lint.language.words import slug
from terhia_lint.pack.records import Record
from terhia_lint.references.records import Target
from terhia_lint.rulebook import Rulebook

_LONGEST_PART = 60
_ASIDE = re.compile(r" \([^()]*\)$")

_TYPED_TIMES = re.compile(r"(?<![^\s\d(])x(?![^\s\d)])")  # `Moon x Biome`, `2x2`


def id_part(name: str) -> str:
    part = slug(_TYPED_TIMES.sub("×", name))
    return (part[: _LONGEST_PART + 1].rpartition("-")[0] if len(part) > _LONGEST_PART else "") or (
        part[:_LONGEST_PART] or "untitled"
    )


def kind_part(kind: str) -> str:
    """A configuration may call a kind anything."""
    return id_part(kind).replace("-", "_")


class Addresses:
    def __init__(self, rulebook: Rulebook) -> None:
        self._used: Counter[str] = Counter()
        self.paths = _portable_paths(rulebook)
        self.books = {book.name: self.new_id("books", book.name) for book in rulebook.books}
        self.sections: dict[Section, str] = {}
        for book in rulebook.books:
            self._name_sections(book.name, book.document.sections)
        self.rows = {row: self._unique(row.key) for row in rulebook.targets.rows}

    def new_id(self, kind: str, *names: str) -> str:
        return self._unique("/".join([kind_part(kind), *(id_part(name) for name in names if name)]))

    def id_within(self, kind: str, section: Section, name: str) -> str:
        return self._unique(f"{kind}/{self.sections[section].partition('/')[2]}/{id_part(name)}")

    def target_id(self, target: Target) -> str:
        """An item or an entry has no record of its own, so it is reached through its section."""
        if target.kind == "book":
            return self.books[target.book]
        return self.rows.get(target) or self.sections[target.section]

    def source(self, book: str, line: int) -> Record:
        return {"book": book, "path": self.paths[book], "line": line}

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


def _portable_paths(rulebook: Rulebook) -> dict[str, str]:
    """A profile's books go by their file names; others by their paths below the folder they share."""
    known = rulebook.profile.game.books
    others = {
        book.name: Path(os.path.abspath(book.file)) for book in rulebook.books if book.name not in known
    }
    paths = {book.name: book.file.name for book in rulebook.books}
    if len({file.anchor for file in others.values()}) == 1:
        shared = os.path.commonpath([file.parent for file in others.values()])
        paths |= {name: file.relative_to(shared).as_posix() for name, file in others.items()}
    return paths
