"""A number's scope: from its clause, then its sentence, its table row, its lead-in and the headings above."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER, SEGMENT_ENDS
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.context import Context
from terhia_lint.model.scope.dimensions import OTHER

_MOST_MENTIONS = 60  # looked at on each side, which keeps one endless paragraph linear
SHORT_CELL = 14  # tokens; a cell this short is about one thing, wherever in it that is named
_COORDINATORS = frozenset((",", "and", "or", "/"))
SEGMENT, SENTENCE, LABEL, HEADING, UNKNOWN = range(5)


class Mention(NamedTuple):
    at: int
    end: int
    member: str
    direct: bool  # the member's own name, and not an alias or something that implies it


class Named(NamedTuple):
    members: tuple[str, ...]
    reach: int  # how far away they were found


class Scopes:
    def __init__(self, context: Context, member_at: Callable[[str, str], str | None]) -> None:
        """`member_at(dimension, number)` is the member whose range holds a number: a level's rank."""
        self._context = context
        self._member_at = member_at
        self._mentions: dict[tuple[Passage, str], list[Mention]] = {}
        self._inherited: dict[tuple[Text, str], Named] = {}

    def named(self, passage: Passage, at: int, dimension: str) -> Named:
        if column_of := self._context.dimensions.spec(dimension).column_of:
            return Named(self._in_header(passage, at, column_of), LABEL)
        defined = self._context.defined.get(passage.text)
        if defined and defined[0] == dimension:
            return Named(defined[1:], SEGMENT)
        mentions = self.mentions(passage, dimension)
        if len(mentions) > _MOST_MENTIONS:
            nearest_at = bisect_left(mentions, at, key=lambda mention: mention.at)
            mentions = mentions[max(0, nearest_at - _MOST_MENTIONS) : nearest_at + _MOST_MENTIONS]
        if mentions:
            start, end = passage.bounds(at, SEGMENT_ENDS)
            if any(mention.at <= at < mention.end for mention in mentions):
                # The 9 of `level 9` takes no rank from itself or from the levels beside it.
                return Named(_members([m for m in mentions if m.direct and start <= m.at < end]), SEGMENT)
            if near := [mention for mention in mentions if start <= mention.at < end]:
                nearest = min(near, key=lambda mention: abs(mention.at - at))
                chosen = [nearest] if nearest.member == OTHER else [m for m in near if m.member != OTHER]
                return Named(_members(chosen), SEGMENT)
            if earlier := _preceding(passage, at, mentions):
                return Named(earlier, SENTENCE)
        if (
            passage.text.row
            and "·" in passage.tokens
            and (aligned := self._in_header(passage, at, dimension))
        ):
            return Named(aligned, LABEL)
        return self.inherited(passage, dimension)

    def inherited(self, passage: Passage, dimension: str) -> Named:
        """From its row and column, its lead-in, its caption or its headings."""
        named = self._inherited.get((passage.text, dimension))
        if named is None:
            named = self._inherited[passage.text, dimension] = self._inherit(passage, dimension)
        return named

    def named_near(self, passage: Passage) -> set[str]:
        """The dimensions in which a number of this passage can have a member at all."""
        text, index = passage.text, self._context.passage_index
        headings = (section.heading for section in text.section.lineage())
        around = (*index.row_labels(text), column_header(text), index.caption(text), *headings)
        passages = (passage, *(index.passage(each) for each in around if each))
        found = {
            name for each in passages for _, _, meant in self._context.hits(each) for name in meant.members
        }
        found.update(self._context.defined.get(text, ())[:1])
        for name, spec in self._context.dimensions.specs.items():
            if (spec.ranges and spec.ranges.of in found) or spec.column_of:
                found.add(name)
        return found & self._context.dimensions.members.keys()

    def names_a_member(self, label: Text | None, dimension: str) -> bool:
        return bool(label and self.mentions(self._context.passage_index.passage(label), dimension))

    def entry(self, passage: Passage) -> tuple[str, str] | None:
        """The dimension and name of the entry that a passage defines."""
        return self._context.defined.get(passage.text)

    def ahead(self, passage: Passage, at: int, dimension: str) -> tuple[str, ...]:
        """The members in a closing "for Martial classes" that scopes the whole clause before it."""
        start, end = passage.bounds(at, SENTENCE_ENDS | {";"})
        within = [mention for mention in self.mentions(passage, dimension) if start <= mention.at < end]
        closing = within and within[0].at > at and passage.tokens[within[0].at - 1] == "for"
        return _members(within) if closing else ()

    def mentions(self, passage: Passage, dimension: str) -> list[Mention]:
        found = self._mentions.get((passage, dimension))
        if found is None:
            ranges = self._context.dimensions.spec(dimension).ranges
            counted_in = ranges.of if ranges else ""
            found = self._mentions[passage, dimension] = []
            for at, end, meaning in self._context.hits(passage):
                if dimension in meaning.members and is_set_against(passage.tokens, at):
                    found.append(Mention(at, end, OTHER, False))
                elif dimension in meaning.members:
                    found += (Mention(at, end, *named) for named in meaning.members[dimension])
                elif counted_in in meaning.members:
                    members = (
                        self._member_at(dimension, number) for number, _ in meaning.members[counted_in]
                    )
                    found += (Mention(at, end, member, False) for member in members if member)
        return found

    def ladder(self, passage: Passage, at: int, dimension: str, steps: int) -> tuple[str, ...]:
        """The members that a ladder's steps belong to, where its sentence or header lists as many."""
        start, end = passage.bounds(at, SENTENCE_ENDS | {";"})
        near = [m for m in self.mentions(passage, dimension) if start <= m.at < end and m.direct]
        # Members that are listed together, and not just named in one sentence.
        apart = any(
            not set(passage.tokens[a.end : b.at]) <= _COORDINATORS | {NUMBER} for a, b in pairwise(near)
        )
        numbered = any(mention.end == at for mention in near) and "/" not in passage.tokens[start:at]
        lists = [[] if apart or numbered else near]
        for label in (column_header(passage.text), *self._context.passage_index.row_labels(passage.text)):
            lists.append(
                self.mentions(self._context.passage_index.passage(label), dimension) if label else []
            )
        return next((_members(found) for found in lists if len(_members(found)) == steps), ())

    def _inherit(self, passage: Passage, dimension: str) -> Named:
        text, passage_index = passage.text, self._context.passage_index
        if text.row:
            short = [text] * (len(passage.tokens) < SHORT_CELL)
            for label in (*passage_index.row_labels(text), column_header(text), *short):
                if label and (mentions := self.mentions(passage_index.passage(label), dimension)):
                    return Named(_members(mentions), LABEL)
        members = self._in_lead(passage, dimension)
        if not members and (caption := passage_index.caption(text)):
            opening = passage_index.passage(caption)
            whole = caption.kind == "code"
            members = (
                _members(self.mentions(opening, dimension)) if whole else self._in_lead(opening, dimension)
            )
        return Named(members, LABEL) if members else self._in_headings(text.section, dimension)

    def _in_headings(self, section: Section, dimension: str) -> Named:
        # The book's own title says nothing about one number.
        if section.heading is None or section.level <= 1 or section.parent is None:
            return Named((), UNKNOWN)
        if mentions := self.mentions(self._context.passage_index.passage(section.heading), dimension):
            return Named(_members(mentions), HEADING)
        return self._in_headings(section.parent, dimension)

    def _in_lead(self, passage: Passage, dimension: str) -> tuple[str, ...]:
        mentions = self.mentions(passage, dimension)
        length = self._context.lead_length(passage) if mentions else 0
        return _members([mention for mention in mentions if mention.at < length])

    def _in_header(self, passage: Passage, at: int, dimension: str) -> tuple[str, ...]:
        """Where a cell and its header have as many `·` parts, each part has its own header."""
        header = column_header(passage.text)
        if header is None:
            return ()
        label = self._context.passage_index.passage(header)
        mentions = self.mentions(label, dimension)
        if label.tokens.count("·") == passage.tokens.count("·"):
            part = passage.tokens[:at].count("·")
            mentions = [mention for mention in mentions if label.tokens[: mention.at].count("·") == part]
        return _members(mentions)


def _members(mentions: list[Mention]) -> tuple[str, ...]:
    if len(mentions) == 1:
        return (mentions[0].member,)
    return tuple(dict.fromkeys([mention.member for mention in mentions]))


def is_set_against(tokens: list[str], at: int) -> bool:
    """The barge of "unlike a barge" is what the sentence is not about."""
    return "unlike" in tokens[max(0, at - 2) : at]


def _preceding(passage: Passage, at: int, mentions: list[Mention]) -> tuple[str, ...]:
    """The last members named earlier in the sentence, outside brackets that have closed since."""
    tokens = passage.tokens
    start = passage.bounds(at, SENTENCE_ENDS)[0]
    chosen: list[Mention] = []
    for mention in reversed(mentions):
        if not start <= mention.at < at:
            continue
        if chosen:
            if not _COORDINATORS.issuperset(tokens[mention.end : chosen[-1].at]):
                break
        elif ")" in (since := tokens[mention.end : at]) and "(" not in since[: since.index(")")]:
            continue
        chosen.append(mention)
    return _members([mention for mention in chosen if mention.member != OTHER] or chosen)
