"""A named ability does not exist, or belongs to another owner or group than it is credited to.

## Why it matters

Abilities are renamed and moved between pools, and the other books go on naming them. A name is checked where
it is credited: after its owner, before "(an Expert option)", in a list or column that the profile names, or
in a column of other abilities. Once a name is known to be missing, its other uses are reported too.
A name in a ruling, in a superseded row or in a sentence about its renaming is history, and is left alone.

## Example

    The Pilot's *Hook* pulls the target off the wall.

*Hook* is in the Diver's pool.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.document.book import Book
from terhia_lint.document.searching import texts_with
from terhia_lint.document.structure import Section
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.words import keywords, nearest
from terhia_lint.profile.records import EntrySpec
from terhia_lint.references.mentions import bare, local_names, names_in
from terhia_lint.references.records import Target
from terhia_lint.rulebook import Rulebook

# A dated note or an alternative may still point the reader at an entry, so its names are checked.
_FORMER = ("superseded", "ruling", "renamed")
_LISTED = re.compile(r" [—-] ([^:.]+)[:.]")


class _Credit(NamedTuple):
    name: Excerpt
    owners: list[str]
    label: str
    in_column: bool = False


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for kind, spec in rulebook.profile.game.entries.items():
        entries = [entry for entry in rulebook.targets.entries if entry.attributes["kind"] == kind]
        if entries:
            yield from _Checker(rulebook, kind, spec, entries).findings()


class _Checker:
    def __init__(self, rulebook: Rulebook, kind: str, spec: EntrySpec, entries: list[Target]) -> None:
        self._spec = spec
        self._rulebook = rulebook
        self._kind = kind
        self._entries: dict[str, list[Target]] = {}
        for entry in entries:
            self._entries.setdefault(bare(entry.key), []).append(entry)
        self._sections = {entry.attributes["owner"]: entry.section for entry in entries}
        # Modes and resource spends are named inside an entry, and belong to its owner.
        self._inner = {owner: self._local_names(section) for owner, section in self._sections.items()}
        owners = "|".join(map(re.escape, self._sections))
        groups = {
            entry.attributes["label"] for entry in entries if entry.anchor and entry.anchor.kind == "item"
        }
        labels = "|".join(map(re.escape, sorted(filter(None, groups)))) or "(?!)"
        nouns = "|".join(re.escape(f"{noun} ") for noun in spec.nouns)
        followers = "".join(f" {re.escape(word)}|" for word in (*spec.choices, *spec.forms))
        self._forms = tuple(f" {word}" for word in spec.forms)
        self._before = re.compile(
            rf"\b(?P<owner>{owners})(?:'s)? (?:(?:{labels})'s |(?P<label>{labels}) (?:{nouns})?)?$"
        )
        self._after = re.compile(
            rf"(?: \((?:an? )?|, )(?:(?P<owner>{owners})(?=[,)]| (?:{labels})) ?)?"
            rf"(?:(?P<label>{labels})(?={followers}[,;)]))?"
        )

    def _local_names(self, section: Section) -> set[str]:
        if not section.texts:
            return set()
        known: dict[Section, set[str]]
        known = self._rulebook.by_path[section.texts[0].path].document.remember("local names", dict)
        if section not in known:
            known[section] = local_names(section)
        return known[section]

    def findings(self) -> Iterator[Diagnostic]:
        credits = [credit for book in self._rulebook.books for credit in self._credits(book)]
        credits += [credit for owner in self._sections for credit in self._listed(owner)]
        history = self._rulebook.model.history

        def is_current(name: Excerpt) -> bool:
            return history.kind_at(name.text, name.start) not in _FORMER

        missing: set[str] = set()
        for credit in credits:
            is_credited = credit.owners or credit.label or credit.in_column
            if is_credited and (finding := self._judge(credit)) and is_current(credit.name):
                yield finding
                if not self._is_defined_anywhere(bare(credit.name.written)):
                    missing.add(bare(credit.name.written))
        for name, owners, label, in_column in credits:
            if bare(name.written) in missing and not (owners or label or in_column) and is_current(name):
                yield self._missing(name, [])

    def _credits(self, book: Book) -> list[_Credit]:
        titles = tuple((owner, section.title) for owner, section in self._sections.items())
        key = (
            "credits",
            self._rulebook.profile,
            self._kind,
            self._before.pattern,
            titles,
            tuple(self._entries),
        )
        return book.document.remember(key, lambda: [self._credit(name) for name in names_in(book)])

    def _credit(self, name: Excerpt) -> _Credit:
        text = name.text
        before = self._before.search(text.folded, max(0, name.start - 40), name.start)
        after = self._after.match(text.folded, name.end)
        if after and text.folded[name.end] == "," and not text.folded.startswith(self._forms, after.end()):
            after = None
        owners = [match["owner"] for match in (before, after) if match and match["owner"]]
        label = next((match["label"] for match in (before, after) if match and match["label"]), "")
        if text.row and any(text.row.cell(column) is text for column in self._spec.columns):
            named = {word for cell in text.row.cells[1 : text.column] for word in keywords(cell.plain)}
            owners = [owner for owner, section in self._sections.items() if named & keywords(section.title)]
            return _Credit(name, owners, label, True)
        return _Credit(name, owners[:1], label, self._among_entries(name))

    def _among_entries(self, name: Excerpt) -> bool:
        """Is it in a column where every other italic name is an entry?"""
        text = name.text
        if text.row is None or bare(name.written) in self._entries:
            return False
        cells = [row.cells[text.column] for row in text.row.table.rows if text.column < len(row.cells)]
        others = [_italics(cell) for cell in cells if cell is not text]
        found = [bare(other) in self._entries for own in others for other in own]
        return len(found) > 1 and all(found)

    def _listed(self, owner: str) -> Iterator[_Credit]:
        for text in self._sections[owner].texts:
            for mark in text.marked("bold"):
                if text.plain[mark.start : mark.end].rstrip(".:") in self._spec.lists:
                    for run in _LISTED.finditer(text.folded, mark.end):
                        for item in re.finditer(r"[A-Z][^,]*", run[1]):
                            name = Excerpt(text, run.start(1) + item.start(), run.start(1) + item.end())
                            yield _Credit(name, [owner], "")

    def _is_defined_anywhere(self, name: str) -> bool:
        sections = {text.section for book in self._rulebook.books for text in texts_with(book.document, name)}
        return name in self._entries or any(name in self._local_names(section) for section in sections)

    def _judge(self, credit: _Credit) -> Diagnostic | None:
        name, owners, label, _ = credit
        written = bare(name.written)
        entries = self._entries.get(written, [])
        own = [entry for entry in entries if not owners or entry.attributes["owner"] in owners]
        if not own:
            if any(written in self._inner[owner] for owner in owners or self._inner):
                return None
            if not owners and self._is_defined_anywhere(written):
                return None
            if not entries:
                return self._missing(name, owners)
            return self._misplaced(name, entries[0], entries[0].attributes["owner"], " or ".join(owners))
        if label and all(entry.attributes["label"] != label for entry in own):
            return self._misplaced(name, own[0], own[0].attributes["label"], label)
        return None

    def _missing(self, name: Excerpt, owners: list[str]) -> Diagnostic:
        pool = [
            e.key
            for own in self._entries.values()
            for e in own
            if not owners or e.attributes["owner"] in owners
        ]
        likely = nearest(name.written, pool, 0.75)
        holder = f"The {owners[0]} has" if len(owners) == 1 else "There is"
        message = f"{holder} no {self._kind} called {name.written}" + f"; the nearest is {likely}" * bool(
            likely
        )
        return Diagnostic("warning", name.span, message, name.written, likely)

    def _misplaced(self, name: Excerpt, entry: Target, right: str, credited: str) -> Diagnostic:
        related = (Related(entry.span, f"{entry.key} is defined here"),) if entry.span else ()
        message = f"{name.written} is credited to {credited}, but it belongs to {right}"
        return Diagnostic("warning", name.span, message, credited, right, related)


def _italics(cell: Text) -> list[str]:
    return [cell.plain[mark.start : mark.end] for mark in cell.marked("italic")]
