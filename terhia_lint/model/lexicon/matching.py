"""Which phrases fit which numbers."""

from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER
from terhia_lint.model.figures import Figure
from terhia_lint.model.lexicon.phrase_index import ANY, PhraseIndex
from terhia_lint.model.lexicon.phrases import EDGE, GAP, Phrase, Word
from terhia_lint.model.lexicon.quantities import Lexicon
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context, Members

_LONGEST_GAP = 7
_NEAR = 12  # tokens within which a phrase has its first word
# Words that may stand between a label and its number without being in the phrase.
_LINKS = frozenset(
    (
        "is",
        "are",
        "of",
        "ha",
        "have",
        "be",
        "stay",
        "run",
        "now",
        "still",
        "only",
        ":",
        "about",
        "~",
        "≈",
        "roughly",
    )
)
_MAY_SKIP = _LINKS | {"for", "at", "/"}
_GAP_ENDS = SENTENCE_ENDS | {";"}
_LEFT, _RIGHT = -1, 1


class Match(NamedTuple):
    phrase: Phrase
    captures: dict[str, Figure]


class Labelled(NamedTuple):
    """A group, or one step of a `Oars / Sails` cell, with the phrases that fit it, heaviest first."""

    passage: Passage
    group: Group
    matches: list[Match]


class _Words(NamedTuple):
    """What a phrase is laid against: a passage, or a label that is read as if it stood before a cell."""

    tokens: list[str]
    members: Members
    groups: dict[int, Group]
    is_label: bool = False


class Matcher:
    def __init__(self, lexicon: Lexicon, context: Context) -> None:
        self._indexes = lexicon.phrases
        self._has_phrases = bool(lexicon.every_phrase)
        self._context = context
        self._labels: dict[Text, _Words] = {}

    def label(self, passage: Passage) -> Iterator[Labelled]:
        if not self._has_phrases:
            return
        text = passage.text
        own = _Words(passage.tokens, self._context.members(passage), passage.groups)
        for at, group in passage.groups.items():
            if text.row and (at == 0 or (at == 1 and passage.tokens[0] in _LINKS)):
                header = column_header(text)
                row_label = self._context.passage_index.row_labels(text)[-1:]
                labels = [self._label(cell) for cell in (header, *row_label) if cell]
                if len(group.steps) > 1 and header and (split := self._split(passage, group, own, labels[0])):
                    yield from split
                    continue
                matches = [
                    match for left in (own, *labels) for match in self._matches(passage, group, left, own)
                ]
            else:
                matches = self._matches(passage, group, own, own)
                if not matches and at - 2 in passage.groups and passage.tokens[at - 1] == "→":
                    matches = self._matches(passage, group, own, own, changed=True)
            if matches:
                if len(matches) > 1:
                    matches.sort(key=_heaviest_first)
                yield Labelled(passage, group, matches)

    def _label(self, text: Text) -> _Words:
        if text not in self._labels:
            label = self._context.passage_index.passage(text)
            end = label.tokens.index("(") if "(" in label.tokens else len(label.tokens)
            self._labels[text] = _Words(label.tokens[:end], self._context.members(label), label.groups, True)
        return self._labels[text]

    def _split(self, passage: Passage, group: Group, own: _Words, header: _Words) -> list[Labelled]:
        """`Oars / Sails` labels the steps of `6 / 2` one by one."""
        if (
            ":" in header.tokens
            or NUMBER in header.tokens
            or header.tokens.count("/") != len(group.steps) - 1
        ):
            return []
        split = []
        for step, part in zip(group.steps, " ".join(header.tokens).split("/"), strict=True):
            single = Group(group.at, group.shape, (step,))
            if matches := self._matches(passage, single, _Words(part.split(), {}, {}, True), own):
                split.append(Labelled(passage, single, sorted(matches, key=_heaviest_first)))
        return split

    def _matches(
        self, passage: Passage, group: Group, left: _Words, right: _Words, *, changed: bool = False
    ) -> list[Match]:
        """`changed` reads the 24 of `Toll 22 → 24` with the words before the 22."""
        before, after = len(left.tokens) - 1 if left.is_label else group.at - 1 - 2 * changed, group.at + 1
        found: list[Match] = []
        candidates = self._candidates(passage, self._indexes[group.shape], left, before, right, after)
        if not candidates:
            return found
        present = self._context.words(passage.text)
        if left.is_label:
            present = present.union(left.tokens, *left.members.values())
        for phrase in candidates:
            needs = phrase.needs
            if needs and (needs[0].isdisjoint(present) or needs[-1].isdisjoint(present)):
                continue
            captures: dict[str, Figure] = {}
            if (
                (not phrase.is_range or len(group.steps[0]) == 2)
                and (not phrase.right or _fits(phrase.right, right, after, _RIGHT, captures, phrase.skips))
                and (not phrase.left or _fits(phrase.left, left, before, _LEFT, captures, phrase.skips))
            ):
                for condition in phrase.conditions:
                    if not self._context.holds(condition, passage, group.at):
                        break
                else:
                    found.append(Match(phrase, captures))
        return found

    def _candidates(
        self, passage: Passage, index: PhraseIndex, left: _Words, before: int, right: _Words, after: int
    ) -> list[Phrase]:
        tokens, members, _, is_label = left
        # A label adds only the phrases that have a word on the left.
        lefts, at = [] if is_label else [ANY], before
        while at >= 0 and before - at <= _LONGEST_GAP:
            lefts.append(tokens[at])
            if at in members:
                lefts += members[at]
            elif tokens[at] not in _MAY_SKIP or not _is_skippable(left, at):
                break
            at -= 1
        candidates: list[Phrase] = []
        if at < 0 and not is_label:
            lefts.append(EDGE)
            for word in sorted(index.by_label.keys() & self._context.labels(passage.text)):
                candidates += index.by_label[word]
        following = right.tokens[after] if after < len(right.tokens) else EDGE
        for token in (ANY, following, *right.members.get(after, ())):
            if by_left := index.beside.get(token):
                for leader in lefts:
                    if leader in by_left:
                        candidates += by_left[leader]
        near = tokens[max(0, before - _NEAR) : before + 1] + right.tokens[after : after + _NEAR]
        if not index.distant.keys().isdisjoint(near):
            for token in sorted(index.distant.keys() & near):
                candidates += index.distant[token]
        return candidates


def _heaviest_first(match: Match) -> tuple[int, str]:
    return -match.phrase.weight, match.phrase.owner


def _is_skippable(side: _Words, at: int, skips: frozenset[str] | None = None) -> bool:
    """On the left, a label may be followed by links and by its scope: `toll of a Winter Barge is 9`."""
    token = side.tokens[at]
    if token in _LINKS:
        return True
    if at in side.members:
        return skips is None or not skips.isdisjoint(side.members[at])
    return (token in ("for", "at") and at + 1 in side.members) or (token == "/" and at - 1 in side.members)


def _fits(
    words: tuple[Word, ...],
    side: _Words,
    at: int,
    step: int,
    captures: dict[str, Figure],
    skips: frozenset[str],
    skipped: int = 0,
) -> bool:
    if not words:
        return True
    choices, optional, capture = words[0]
    tokens, members, groups, is_label = side
    inside = 0 <= at < len(tokens)
    if GAP in choices:
        for resumed in range(at, at + step * (_LONGEST_GAP + 1), step):
            if _fits(words[1:], side, resumed, step, captures, skips):
                return True
            if not 0 <= resumed < len(tokens) or tokens[resumed] in _GAP_ENDS:
                break
        return False
    if EDGE in choices and (is_label or (at in members and len(choices) == 1)):
        return False
    token = tokens[at] if inside else EDGE
    after = at + step
    matched = token in choices
    if not matched and at in members and not choices.isdisjoint(members[at]):
        matched = True
        while members.get(after) == members[at]:
            after += step
    if matched and (len(words) == 1 or _fits(words[1:], side, after, step, captures, skips)):
        if capture and token == NUMBER:
            captures[capture] = groups[at].first
        return True
    if optional and _fits(words[1:], side, at, step, captures, skips):
        return True
    skippable = step == _LEFT and inside and skipped < _LONGEST_GAP and _is_skippable(side, at, skips)
    return skippable and _fits(words, side, at - 1, step, captures, skips, skipped + 1)
