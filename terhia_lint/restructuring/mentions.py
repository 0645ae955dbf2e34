"""Every place that has a name's words, and whether it means the thing of that name."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.words import STOP_WORDS, stem, stems
from terhia_lint.references.mentions import bare
from terhia_lint.restructuring.definitions import Definition, definitions_of, is_entry, peers_of
from terhia_lint.restructuring.inflection import forms, pattern_of
from terhia_lint.restructuring.usage import Usage, is_marked, opens_sentence
from terhia_lint.rulebook import Rulebook

# doubtful: a namesake has as good a claim to it.
Sense = Literal["live", "doubtful", "history", "ordinary", "namesake"]


_WORD_BEFORE = re.compile(r"([A-Z][\w']*) $")
_WORD_AFTER = re.compile(r" ([A-Z][\w']*)")
# After a verb that gives an order: "Brace the door".
_OBJECT = re.compile(r" (?:the|a|an|it|its|them|their|your|this|that|one|any|each|all|up|out|off|down)\b")
_AS_A_NAME = re.compile(r"$|[^ -]| [^a-z]| (?:is|has|does|ends|lasts|and|or|only|once|until)\b")
_STATE = re.compile(
    r"\b(?:is|are|be|being|been|becomes?|while|remains?|or|and|,)(?: also| not| no longer)? $"
)


class Mention(NamedTuple):
    words: Excerpt
    sense: Sense


def mentions_of(rulebook: Rulebook, name: str, home: Definition, *, local: bool = False) -> list[Mention]:
    """`home` is where the thing is defined, under this name or by now another. It is not itself listed."""
    reader = _Reader(rulebook, bare(name), home, local)
    return [Mention(words, reader.sense(words)) for words in reader.usage.places]


class _Reader:
    def __init__(self, rulebook: Rulebook, name: str, home: Definition, local: bool) -> None:
        self._rulebook, self._name, self._home, self._local = rulebook, name, home, local
        self.usage = Usage(rulebook, name, home)
        self._defined: dict[str, bool] = {}
        self._setting = {
            book.path
            for book in rulebook.books
            if (spec := rulebook.profile.game.books.get(book.name)) and spec.setting
        }

    def sense(self, words: Excerpt) -> Sense:
        text, home = words.text, self._home
        if not self._is_a_name(words):
            return "ordinary"
        # A setting book cites no other, so its words are its own.
        foreign = text.path in self._setting and home.text.path not in self._setting
        at_home = text.section is home.text.section
        if foreign or self._is_part_of_another(words) or (self._local and not at_home):
            return "namesake"
        rivals = self._rivals
        if any(r.text is text or (not at_home and r.text.section is text.section) for r in rivals):
            return "namesake"
        if self._is_history(text, words.start):
            return "history"
        equals = [rival.text.section for rival in rivals if rival[3:] == home[3:]]
        if equals and not at_home:
            own, others = _speaks_of(text, home.text.section), any(_speaks_of(text, s) for s in equals)
            return "doubtful" if own == others else "live" if own else "namesake"
        return "live"

    def _is_a_name(self, words: Excerpt) -> bool:
        text, written, usage = words.text, words.written, self.usage
        if any(mark.kind in ("code", "foreign") for mark in text.marks_at(words.start)):
            return False
        if written[0].islower() or (written[1:].islower() and not self._name[1:].islower()):
            return self._is_a_name_in_small_letters(words)
        if is_marked(words):
            return not (usage.is_a_topic and opens_sentence(words))
        if usage.is_a_topic:
            return bool(re.search(r'(?:\b[Ss]ee |\bunder |")$', text.folded[: words.start]))
        if " " in self._name or not (usage.in_small_letters and opens_sentence(words)):
            return True
        if self._name.endswith("ed") or _AS_A_NAME.match(text.folded, words.end):
            return True
        return not _OBJECT.match(text.folded, words.end) and usage.capitalised > usage.in_small_letters

    def _is_a_name_in_small_letters(self, words: Excerpt) -> bool:
        text, name, home = words.text, self._name, self._home
        several = len(set(stems(name)) - STOP_WORDS) > 1
        if several and name[1:].islower() and home.form != "heading" and home.mark == "bold":
            return True
        if not self.usage.is_written_small:
            return False
        if is_marked(words) or (several and not self.usage.is_a_topic):
            return True
        following = stems(text.folded[words.end : words.end + 20])[:1]
        is_state = name.endswith("ed") and (bool(_STATE.search(text.folded, 0, words.start)) or not following)
        return is_state or (text.folded.startswith(" ", words.end) and not self._sorts.isdisjoint(following))

    @cached_property
    def _sorts(self) -> set[str]:
        """What such things are called: the `condition` of `the soaked condition`."""
        text, section = self._home.text, self._home.text.section
        above = section.parent if self._home.form == "heading" and section.parent else section
        header = text.row.table.header[text.column : text.column + 1] if text.row else []
        return {word for title in (above.title, *(c.plain for c in header)) for word in stems(title)[-1:]}

    def _is_part_of_another(self, words: Excerpt) -> bool:
        text, start, end = words
        plain = text.plain
        # The new name may hold the old one.
        for new in pattern_of(self._home.name).finditer(plain) if self._home.name != self._name else ():
            if new.start() <= start and end <= new.end():
                return True
        for mark in text.marks_at(start):
            whole = bare(plain[mark.start : mark.end])
            if (
                mark.kind == "italic"
                and whole != words.written
                and end <= mark.end
                and self._is_defined(whole)
            ):
                return True
        if is_marked(words):
            return False
        before, after = _WORD_BEFORE.search(plain, max(0, start - 30), start), _WORD_AFTER.match(plain, end)
        for neighbour in filter(None, (before, after)):
            word = neighbour[1].removesuffix("'s")
            if stem(word) in STOP_WORDS or (
                neighbour is before
                and word != neighbour[1]
                and not self._is_defined(plain[neighbour.start() : end])
            ):
                continue
            whole = plain[min(start, neighbour.start()) : max(end, neighbour.end())]
            opens = opens_sentence(Excerpt(text, *neighbour.span(1)))
            known = (
                opens or word.isupper() or text.kind == "heading" or any(map(self._is_defined, forms(word)))
            )
            if self._is_named_whole(whole) or not (known or " " in self._name):
                return True
        return False

    def _is_defined(self, name: str) -> bool:
        if name not in self._defined:
            self._defined[name] = bool(definitions_of(self._rulebook, name))
        return self._defined[name]

    def _is_named_whole(self, name: str) -> bool:
        """`Ebb Tide` is a name of its own, where `Veteran Rower` as a row's label is only two names."""
        found = definitions_of(self._rulebook, name)[:1] if self._is_defined(name) else []
        return any(each.mark and each.then in "·—-:" and each.form != "row" for each in found)

    @cached_property
    def _rivals(self) -> list[Definition]:
        """Other things of the same name, as against places that list or discuss this one."""
        home, rulebook = self._home, self._rulebook
        peers = peers_of(home)

        def is_rival(other: Definition) -> bool:
            if other.text.section is home.text.section:
                return False
            if is_entry(rulebook, other):
                return True
            theirs = peers_of(other)
            if 2 * len(theirs & peers) >= min(len(theirs), len(peers)) > 0 and other.form != "heading":
                return False
            in_block = other.text.row is not None or " · " in other.text.plain
            is_ability = other.form == "option" and other.mark == "italic" and other.then == ":" and in_block
            return is_ability or (other[3:] == home[3:] and (other.form != "row" or bool(other.mark)))

        return list(filter(is_rival, definitions_of(rulebook, self._name)))

    def _is_history(self, text: Text, index: int) -> bool:
        history = self._rulebook.model.history
        if history.keeps_name(text, index):
            return True
        # Rules say "replaces" too, so it takes the new name beside it.
        has_both = self._home.name != self._name and pattern_of(self._home.name).search(
            text.plain, *text.sentence(index)
        )
        return bool(has_both) and history.kind_at(text, index) == "renamed"


def _speaks_of(text: Text, section: Section) -> bool:
    """Does the text, or its row, name or lie in the section that one of several namesakes is defined in?"""
    owner = next(_title_words(section), "")
    cells = text.row.cells if text.row else [text]
    return section in text.section.lineage() or any(owner in stems(cell.plain) for cell in cells)


def _title_words(section: Section) -> Iterator[str]:
    return (word for word in stems(section.title) if word not in STOP_WORDS)
