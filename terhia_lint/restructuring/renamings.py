"""The names that an edit changed at their definitions."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.editions.alignment import Alignment
from terhia_lint.editions.pairing import wording
from terhia_lint.references.mentions import bare
from terhia_lint.restructuring.definitions import (
    Definition,
    definitions_in,
    definitions_of,
    is_distinctive,
    is_entry,
    peers_of,
    weakness,
)
from terhia_lint.restructuring.inflection import forms, pattern_of
from terhia_lint.rulebook import Rulebook

_PLACEHOLDERS = ("TBD", "TBA", "TODO", "XXX", "FIXME")
_WORD = re.compile(r"\w+")
_FIELD = 3  # lead-ins of one name, which make it a field that entries have


class Renaming(NamedTuple):
    old: str
    new: str
    home: Definition  # as it stands today
    # Another thing has a better claim to the name, so only the mentions in its own section are of this one.
    is_local: bool = False
    decides: bool = False  # it labels a row of facts, so what still has the old name cannot be checked


def renamings(old: Rulebook, new: Rulebook, alignment: Alignment) -> list[Renaming]:
    changed = {was: now for before, text in alignment.edited for was, now in _changed(before, text)}
    found: dict[tuple[str, str], Renaming] = {}
    for name in dict.fromkeys(was.name for was in changed):
        earlier = definitions_of(old, name)
        for was in (each for each in earlier if each in changed):
            now = changed[was]
            if (name, now.name) in found or not _is_renaming(old, new, was, now, earlier):
                continue
            decides = _decides(new, now)
            if decides or _is_own_definition(old, was, earlier[0]):
                found[name, now.name] = Renaming(was.written, now.written, now, decides=decides)
            elif was.form in ("lead", "option") and was.then in ("·", ":") and was.mark:
                found[name, now.name] = Renaming(was.written, now.written, now, is_local=True)
    return list(found.values())


def _is_own_definition(rulebook: Rulebook, definition: Definition, best: Definition) -> bool:
    """As against a place that only repeats the name, which may change without the thing being renamed."""
    if (
        definition.text.section is best.text.section
        or weakness(definition) == 0
        or is_entry(rulebook, definition)
    ):
        return True
    # A table may sum up what a subsection sets out.
    if weakness(definition) == 1 and definition.text.section.parent is best.text.section:
        return True
    # A table may list the things that a run of headings sets out.
    is_set_out = weakness(definition) == 1 and len(peers_of(definition) & peers_of(best)) > 1
    return is_set_out or (is_distinctive(definition.name) and weakness(definition) < 4)


def _changed(before: Text, text: Text) -> Iterator[tuple[Definition, Definition]]:
    olds, news = definitions_in(before), definitions_in(text)
    old_names, new_names = [each.name for each in olds], [each.name for each in news]
    if old_names == new_names:
        return
    for verb, a, a_end, b, b_end in SequenceMatcher(None, old_names, new_names).get_opcodes():
        if verb == "replace" and a_end - a == b_end - b:
            for was, now in zip(olds[a:a_end], news[b:b_end], strict=True):
                if wording(was.name) != wording(now.name) and was.name not in new_names:
                    yield was, now


def _is_renaming(
    old: Rulebook, new: Rulebook, was: Definition, now: Definition, earlier: list[Definition]
) -> bool:
    if now.name.upper() in _PLACEHOLDERS or now.name in forms(was.name) or was.then == "?":
        return False
    if was.form == "heading" and _is_reworded(was.name, now.name):
        return False
    if was.form in ("lead", "option") and sum(each.shape == was.shape for each in earlier) >= _FIELD:
        return is_entry(old, was)
    remaining = definitions_of(new, was.name)
    # To put one known name in place of another is to speak of another thing.
    for known in definitions_of(old, now.name):
        is_beside = known.text.section is was.text.section and known.text is not was.text
        if is_beside or any(each.text.section is not now.text.section for each in remaining):
            return False
    return not _is_slip(new, was, now, remaining)


def _is_reworded(old: str, new: str) -> bool:
    """`Boats` to `Boats and rafts` is another title for the same topic."""
    return bool(pattern_of(old).search(new) or pattern_of(new).search(old))


def _is_slip(rulebook: Rulebook, was: Definition, now: Definition, remaining: list[Definition]) -> bool:
    """A row label that is nearly what the other tables still call it has been mistyped."""
    if now.form != "row":
        return False
    old, new = was.name.lower(), bare(now.name).lower()
    differing = sum(
        max(a_end - a, b_end - b)
        for verb, a, a_end, b, b_end in SequenceMatcher(None, old, new).get_opcodes()
        if verb != "equal"
    )
    if differing > 2 or 2 * differing > len(old):
        return False
    headers = (cell for book in rulebook.books for table in book.document.tables for cell in table.header)
    in_tables = any(each.form == "row" for each in remaining) or any(c.plain == was.name for c in headers)
    is_one_key = differing == 1 or sorted(old) == sorted(new)
    return in_tables or (is_one_key and (_decides(rulebook, now) or _spoils_a_word(rulebook, old, new)))


def _spoils_a_word(rulebook: Rulebook, old: str, new: str) -> bool:
    """The books use the old word in lower case, and the new one nowhere else."""
    lost, gained = set(old.split()) - set(new.split()), set(new.split()) - set(old.split())
    texts = (text.folded for book in rulebook.books for text in book.document.texts)
    used = set(_WORD.findall(" ".join(texts)))
    return not lost.isdisjoint(used) and gained.isdisjoint(used)


def _decides(rulebook: Rulebook, definition: Definition) -> bool:
    """Is it the label of a row that the profile reads facts from?"""
    row = definition.text.row
    return (
        bool(row)
        and definition.form == "row"
        and any(
            found.table and found.spec.decides and row and found.table is row.table
            for found in rulebook.model.tables.found
        )
    )
