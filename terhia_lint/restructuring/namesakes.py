"""Other things that have a name's words: longer names, and things that are called the same."""

import re
from functools import cached_property

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.words import STOP_WORDS, stem, stems
from terhia_lint.restructuring.definitions import (
    Definition,
    definitions_holding,
    definitions_of,
    is_entry,
    is_in_setting,
    peers_of,
)
from terhia_lint.restructuring.inflection import forms, pattern_of
from terhia_lint.restructuring.usage import is_marked, opens_sentence
from terhia_lint.rulebook import Rulebook

_WORD_BEFORE = re.compile(r"([A-Z]\w*) $")
_WORD_AFTER = re.compile(r" ([A-Z]\w*)")


class Namesakes:
    def __init__(self, rulebook: Rulebook, name: str, home: Definition) -> None:
        self._rulebook, self._name, self._home = rulebook, name, home
        self._defined: dict[str, bool] = {}
        entry = next((each for each in rulebook.targets.entries if each.anchor is home.text), None)
        # The profile's entries are set in italics, so a bare word outside their section is seldom one.
        self._is_stressed = entry is not None and " " not in name
        self._others = [d for d in definitions_of(rulebook, name) if d.text.section is not home.text.section]

    def claim(self, words: Excerpt) -> bool | None:
        """Do the words mean another thing? None where it is as likely as not."""
        text, home, rulebook = words.text, self._home, self._rulebook
        # A setting book cites no other, so its words are its own.
        if is_in_setting(rulebook, text) > is_in_setting(rulebook, home.text) or self._is_in_longer_name(
            words
        ):
            return True
        if text.section is home.text.section:
            return False
        if any(rival.text.section is text.section for rival in self._rivals):
            return True
        own = _speaks_of(text, home.text.section)
        if self._is_stressed and not (own or is_marked(words)) and self._is_unrelated(words):
            return True
        equals = [rival.text.section for rival in self._rivals if rival.shape == home.shape]
        if not equals:
            return False
        return None if own == any(_speaks_of(text, section) for section in equals) else not own

    def _is_unrelated(self, words: Excerpt) -> bool:
        """Far from its section, it takes the company of other entries to make a bare word this one."""
        text = words.text
        is_far = text.path != self._home.text.path or opens_sentence(words)
        in_company = any(mention.citation.text is text for mention in self._rulebook.mentions)
        return self._has_other_uses or (is_far and not in_company)

    def _is_in_longer_name(self, words: Excerpt) -> bool:
        text, start, end = words
        plain = text.plain
        if any(m.start() <= start and end <= m.end() for each in self._longer for m in each.finditer(plain)):
            return True
        if is_marked(words) or " " in self._name:
            return False
        before, after = _WORD_BEFORE.search(plain, max(0, start - 30), start), _WORD_AFTER.match(plain, end)
        for neighbour in filter(None, (before, after)):
            word = neighbour[1]
            if (
                stem(word) in STOP_WORDS
                or text.marks_at(neighbour.start(1)) != text.marks_at(start)
                or word.isupper()
                or opens_sentence(Excerpt(text, *neighbour.span(1)))
            ):
                continue
            if self._is_stressed and neighbour is after:
                return True
            # "Veteran Rower" is two names, and "Harbour Rower" another.
            if text.kind != "heading" and not any(map(self._is_defined, forms(word))):
                return True
        return False

    @cached_property
    def _longer(self) -> list[re.Pattern[str]]:
        """The new name may be one of them."""
        rulebook, own = self._rulebook, pattern_of(self._name)
        names = {
            each.name
            for each in definitions_holding(rulebook, self._name)
            if each.name == self._home.name
            or is_entry(rulebook, each)
            or (
                _is_title_case(each.name)
                and each.shape[:2] == self._home.shape[:2]
                and each.then != "?"
                and self._stands_alone(each)
            )
        }
        return [pattern_of(name) for name in sorted(names) if own.search(name) and not own.fullmatch(name)]

    def _stands_alone(self, longer: Definition) -> bool:
        """As against a label made of names, such as `Veteran Rower`, or a title about this one."""
        rest = pattern_of(self._name).sub("", longer.name).split()
        if longer.form == "heading" and longer.text.section.parent is not self._home.text.section.parent:
            return False
        return longer.text.section is self._home.text.section or not all(map(self._is_defined, rest))

    def _is_defined(self, name: str) -> bool:
        if name not in self._defined:
            self._defined[name] = bool(definitions_of(self._rulebook, name))
        return self._defined[name]

    @cached_property
    def _has_other_uses(self) -> bool:
        """Does anything that has nothing to do with this thing bear the name, even as a label?"""
        labels = [each.text for each in self._others if each.mark != "italic"]
        tables = (table for book in self._rulebook.books for table in book.document.tables)
        labels += (cell for table in tables for cell in table.header if cell.plain in forms(self._name))
        return any(not _speaks_of(text, self._home.text.section) for text in labels)

    @cached_property
    def _rivals(self) -> list[Definition]:
        """Other things of the same name, as against places that list or discuss this one."""
        home, rulebook = self._home, self._rulebook
        peers = peers_of(home)

        def is_rival(other: Definition) -> bool:
            if is_entry(rulebook, other):
                return True
            in_block = other.text.row is not None or " · " in other.text.plain
            is_ability = other.shape == ("option", "italic", ":") and in_block
            if other.text.row in rulebook.model.history.register_rows or not (
                is_ability or other.shape == home.shape
            ):
                return False
            theirs = peers_of(other)
            if other.form != "heading" and 2 * len(theirs & peers) >= min(len(theirs), len(peers)) > 0:
                return False
            return other.form != "row" or bool(other.mark and theirs and peers.isdisjoint(theirs))

        return list(filter(is_rival, self._others))


def _is_title_case(name: str) -> bool:
    return name.rpartition(" ")[2][0].isupper()


def _speaks_of(text: Text, section: Section) -> bool:
    """Does the text lie in the section that a thing is defined in, or does it or its row name that?"""
    owner = next((word for word in stems(section.title) if word not in STOP_WORDS), "")
    cells = text.row.cells if text.row else [text]
    return section in text.section.lineage() or any(owner in stems(cell.plain) for cell in cells)
