"""Every place that has a name's words, and whether it means the thing of that name."""

import re
from functools import cached_property
from typing import Literal, NamedTuple

from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.words import keywords, stems
from terhia_lint.references.mentions import bare
from terhia_lint.restructuring.definitions import Definition, is_distinctive, peers_of
from terhia_lint.restructuring.inflection import pattern_of
from terhia_lint.restructuring.namesakes import Namesakes
from terhia_lint.restructuring.usage import Usage, is_marked, opens_sentence
from terhia_lint.rulebook import Rulebook

# doubtful: a namesake has as good a claim to it.
Sense = Literal["live", "doubtful", "history", "ordinary", "namesake"]


# After a verb that gives an order: "Brace the door".
_OBJECT = re.compile(r" (?:the|a|an|it|its|them|their|your|this|that|one|any|each|all|up|out|off|down)\b")
_CIRCUMSTANCE = re.compile(r" (?:in|on|at|for|with|without|under|to)\b")  # "Brace for the wave"
_ESTABLISHED = 3  # mentions with a capital in mid-sentence
_AS_A_NAME = re.compile(r"$|[^ -]| [^a-z]| (?:is|has|does|ends|lasts|and|or|only|once|until)\b")
_ITEM_BEFORE = re.compile(r"(?:^|[,:] )([\w' ]{1,40})(?: \([^()]*\))?, $")
_ITEM_AFTER = re.compile(r"(?: \([^()]*\))?, ([\w' ]{1,40}?)(?=[,.;]| \(|$)")
_CATALOGUE = 12  # names side by side, too many to be the topics of a chapter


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
        self._namesakes = Namesakes(rulebook, name, home)

    def sense(self, words: Excerpt) -> Sense:
        if not self._is_a_name(words):
            return "ordinary"
        if self._home.form == "heading" and any(
            words.text is each.heading for each in self._home.text.section.lineage()
        ):
            return "live"  # its chapter's title lists it
        is_away = self._local and words.text.section is not self._home.text.section
        claimed = is_away or self._namesakes.claim(words)
        if claimed:
            return "namesake"
        if self._is_history(words.text, words.start):
            return "history"
        return "doubtful" if claimed is None else "live"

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
        if " " in self._name or not opens_sentence(words):
            return True
        if self._name.endswith("ed") or _AS_A_NAME.match(text.folded, words.end):
            return True
        is_usual = text.section is self._home.text.section or usage.capitalised >= usage.in_small_letters
        may_be_a_verb = usage.capitalised < _ESTABLISHED and _CIRCUMSTANCE.match(text.folded, words.end)
        return is_usual and not (may_be_a_verb or _OBJECT.match(text.folded, words.end))

    def _is_a_name_in_small_letters(self, words: Excerpt) -> bool:
        text, name, home = words.text, self._name, self._home
        several = is_distinctive(name)
        if several and name[1:].islower() and home.form != "heading" and home.mark == "bold":
            return True
        if not self.usage.is_written_small:
            return False
        if is_marked(words) or (several and not self.usage.is_a_topic):
            return True
        following = stems(text.folded[words.end : words.end + 20])[:1]
        is_sorted = text.folded.startswith(" ", words.end) and not self._sorts.isdisjoint(following)
        return name.endswith("ed") or is_sorted or self._is_listed_with_peers(words)

    def _is_listed_with_peers(self, words: Excerpt) -> bool:
        plain = words.text.plain.lower()
        before, after = _ITEM_BEFORE.search(plain[: words.start]), _ITEM_AFTER.match(plain, words.end)
        return len(self._peers) >= _CATALOGUE and any(
            item and item[1] in self._peers for item in (before, after)
        )

    @cached_property
    def _peers(self) -> set[str]:
        return {peer.lower() for peer in peers_of(self._home)}

    @cached_property
    def _sorts(self) -> set[str]:
        """What such things are called: the `condition` of `the soaked condition`."""
        text, section = self._home.text, self._home.text.section
        above = section.parent if self._home.form == "heading" and section.parent else section
        header = text.row.table.header[text.column : text.column + 1] if text.row else []
        return keywords(" ".join((above.title, *(cell.plain for cell in header)))) - keywords(self._name)

    def _is_history(self, text: Text, index: int) -> bool:
        history = self._rulebook.model.history
        if history.keeps_name(text, index):
            return True
        # Rules say "replaces" too, so it takes the new name beside it.
        has_both = self._home.name != self._name and pattern_of(self._home.name).search(
            text.plain, *text.sentence(index)
        )
        return bool(has_both) and history.kind_at(text, index) == "renamed"
