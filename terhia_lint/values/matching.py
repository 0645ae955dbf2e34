"""Which phrases fit which numbers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from terhia_lint.values.context import Context
from terhia_lint.values.library import column_header, row_labels
from terhia_lint.values.passages import NUMBER, SENTENCE_ENDS, Group, Passage
from terhia_lint.values.phrases import EDGE, GAP, Phrase, Word
from terhia_lint.values.records import Figure
from terhia_lint.values.vocabulary import Vocabulary

_LONGEST_GAP = 7
# Words that may stand between a label and its number without being in the phrase.
_LINKS = frozenset(
    ("is", "are", "of", "ha", "have", "be", "stay", "now", "still", "only", ":", "about", "~", "≈", "roughly")
)
_GAP_ENDS = SENTENCE_ENDS | {";"}
_NO_MEMBERS: dict[int, list[str]] = {}


class Match(NamedTuple):
    phrase: Phrase
    captures: dict[str, Figure]


class Labelled(NamedTuple):
    """A group, or one step of a `Guard / Ward` cell, with the phrases that fit it, heaviest first."""

    passage: Passage
    group: Group
    matches: list[Match]


class _Side(NamedTuple):
    tokens: list[str]
    members: dict[int, list[str]]
    groups: dict[int, Group]
    start: int  # the token next to the number
    direction: int
    is_label: bool = False


def label_numbers(passage: Passage, vocabulary: Vocabulary, context: Context) -> Iterator[Labelled]:
    tokens, members = passage.tokens, context.members(passage)
    for at, group in passage.groups.items():
        right = _Side(tokens, members, passage.groups, at + 1, 1)
        lefts = [_Side(tokens, members, passage.groups, at - 1, -1)]
        if passage.text.row and (at == 0 or (at == 1 and tokens[0] in _LINKS)):
            labels = _cell_labels(passage, context)
            parts = _split_label(labels[0], len(group.steps)) if labels and len(group.steps) > 1 else []
            singles = [group._replace(steps=(step,)) for step in group.steps]
            split = [
                Labelled(passage, single, matches)
                for single, part in zip(singles, parts, strict=False)
                if (matches := _matches(passage, single, [part], right, vocabulary, context))
            ]
            if split:
                yield from split
                continue
            lefts += labels
        if matches := _matches(passage, group, lefts, right, vocabulary, context):
            yield Labelled(passage, group, matches)


def _cell_labels(passage: Passage, context: Context) -> list[_Side]:
    """The header and the row label, each read as if it stood before the number that opens a cell."""
    sides = []
    header = column_header(passage.text)
    for text in [*([header] if header else []), *row_labels(passage.text)[-1:]]:
        label = context.library.passage(text)
        end = label.tokens.index("(") if "(" in label.tokens else len(label.tokens)
        sides.append(_Side(label.tokens[:end], context.members(label), label.groups, end - 1, -1, True))
    return sides


def _split_label(header: _Side, steps: int) -> list[_Side]:
    """`Guard / Ward` labels the steps of `14 / 13` one by one."""
    if ":" in header.tokens or header.tokens.count("/") != steps - 1:
        return []
    parts = [part.split() for part in " ".join(header.tokens).split("/")]
    return [_Side(part, _NO_MEMBERS, {}, len(part) - 1, -1, True) for part in parts]


def _matches(
    passage: Passage, group: Group, lefts: list[_Side], right: _Side, vocabulary: Vocabulary, context: Context
) -> list[Match]:
    found: list[Match] = []
    for left in lefts:
        for phrase in _candidates(group.shape, left, right, vocabulary):
            if phrase.is_range and len(group.steps[0]) != 2:
                continue
            captures: dict[str, Figure] = {}
            if (
                _fits(phrase.right, right, right.start, captures, phrase.skips)
                and _fits(phrase.left, left, left.start, captures, phrase.skips)
                and all(context.holds(condition, passage, group.at) for condition in phrase.conditions)
            ):
                found.append(Match(phrase, captures))
    if len(found) > 1:
        found.sort(key=lambda match: (-match.phrase.weight, match.phrase.owner))
    return found


def _candidates(shape: str, left: _Side, right: _Side, vocabulary: Vocabulary) -> list[Phrase]:
    candidates: list[Phrase] = []
    at = left.start
    while True:
        token = left.tokens[at] if at >= 0 else EDGE
        candidates += vocabulary.left.get((shape, token), ())
        for dimension in left.members.get(at, ()):
            candidates += vocabulary.left.get((shape, dimension), ())
        if at < 0 or not _is_skippable(left, at):
            break
        at -= 1
    at = right.start
    candidates += vocabulary.right.get((shape, right.tokens[at] if at < len(right.tokens) else EDGE), ())
    for dimension in right.members.get(at, ()):
        candidates += vocabulary.right.get((shape, dimension), ())
    if distant := vocabulary.distant.get(shape):
        near = {EDGE, *left.tokens[max(0, left.start - 9) : left.start + 1], *right.tokens[at : at + 9]}
        for token in sorted(near.intersection(distant)):
            candidates += distant[token]
    return candidates


def _is_skippable(side: _Side, at: int, skips: frozenset[str] | None = None) -> bool:
    """On the left, a label may be followed by links and by its scope: `Vigor of a Master Boss is 450`."""
    token = side.tokens[at]
    if token in _LINKS:
        return True
    if at in side.members:
        return skips is None or not skips.isdisjoint(side.members[at])
    return (token in ("for", "at") and at + 1 in side.members) or (token == "/" and at - 1 in side.members)


def _fits(
    words: Sequence[Word], side: _Side, at: int, captures: dict[str, Figure], skips: frozenset[str]
) -> bool:
    if not words:
        return True
    (choices, optional, capture), step = words[0], side.direction
    inside = 0 <= at < len(side.tokens)
    if GAP in choices:
        for skipped in range(at, at + step * (_LONGEST_GAP + 1), step):
            if _fits(words[1:], side, skipped, captures, skips):
                return True
            if not 0 <= skipped < len(side.tokens) or side.tokens[skipped] in _GAP_ENDS:
                break
        return False
    if EDGE in choices and (side.is_label or (inside and at in side.members and len(choices) == 1)):
        return False
    token = side.tokens[at] if inside else EDGE
    after = at + step
    matched = token in choices
    if not matched and at in side.members and not choices.isdisjoint(side.members[at]):
        matched = True
        while side.members.get(after) == side.members[at]:
            after += step
    if matched and _fits(words[1:], side, after, captures, skips):
        if capture and token == NUMBER:
            captures[capture] = side.groups[at].first
        return True
    if optional and _fits(words[1:], side, at, captures, skips):
        return True
    return (
        step < 0 and inside and _is_skippable(side, at, skips) and _fits(words, side, at - 1, captures, skips)
    )
