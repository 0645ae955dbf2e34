"""The numbers that an edit changed, told apart from those that it only moved, added or took out."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from terhia_lint.document.text import Excerpt, Text
from terhia_lint.editions.alignment import Alignment
from terhia_lint.editions.numbers import Number
from terhia_lint.editions.pairing import Pairing, overlap, wording
from terhia_lint.language.sentences import sentence_starts
from terhia_lint.language.words import STOP_WORDS, stems
from terhia_lint.model.passage_index import column_header

_DIGIT_RUN = re.compile(r"\d+")
_BREAK = re.compile(r"[,;·/|()—]")
_REACH = 40  # characters on each side of a number, in which its own words are looked for
_MOST_NUMBERS = 60  # in a reworded sentence; one with more is a data dump

Reader = Callable[[Text], list[Number]]


class Change(NamedTuple):
    old: Number  # in the earlier edition
    new: Number


class Changes(NamedTuple):
    changed: list[Change]
    # The places of the numbers that the earlier edition did not have as they are: changed, or newly written.
    fresh: set[tuple[Text, int]]


def find_changes(alignment: Alignment, read_old: Reader, read_new: Reader) -> Changes:
    pairs: list[Change] = []
    unpaired_old: list[Number] = []
    unpaired_new: list[Number] = []
    reworded = []
    for old, new in alignment.edited:
        olds, news = read_old(old), read_new(new)
        if _skeleton(Excerpt(old, 0, len(old.plain)), olds) == _skeleton(
            Excerpt(new, 0, len(new.plain)), news
        ):
            pairs += map(Change, olds, news)
        else:
            reworded.append((old, new))
    for olds, news in _sentence_pairs(reworded, alignment, read_old, read_new):
        pairing = _pair_numbers(olds, news)
        pairs += (Change(*pair) for pair in pairing.forward.items())
        unpaired_old += pairing.old
        unpaired_new += pairing.new
    differing = [pair for pair in pairs if pair.old.amount != pair.new.amount]
    changed = [change for change in differing if _is_new_value(change, alignment)]
    # A number in a sentence that was rewritten past knowing may still be the one that stood there.
    lost = {number.amount for number in unpaired_old}
    fresh = {n.place for n in unpaired_new if n.amount not in lost} | {pair.new.place for pair in differing}
    return Changes(changed, fresh)


def _skeleton(excerpt: Excerpt, numbers: list[Number]) -> tuple[str, ...]:
    """The words between the numbers. The digits of citations and versions are left out."""
    edges = [excerpt.start, *(at for n in numbers for at in (n.figure.start, n.figure.end)), excerpt.end]
    folded = excerpt.text.folded
    return tuple(_DIGIT_RUN.sub("", folded[a:b]) for a, b in zip(edges[::2], edges[1::2], strict=True))


def _sentence_pairs(
    reworded: list[tuple[Text, Text]], alignment: Alignment, read_old: Reader, read_new: Reader
) -> Iterator[tuple[list[Number], list[Number]]]:
    """The numbers of each sentence, beside those of the sentence that it became."""
    olds = {text: _sentences(text, read_old) for text in [*(old for old, _ in reworded), *alignment.removed]}
    news = {text: _sentences(text, read_new) for text in [*(new for _, new in reworded), *alignment.added]}
    numbers = {each: own for side in (olds, news) for found in side.values() for each, own in found.items()}

    def words(sentence: Excerpt) -> frozenset[str]:
        return frozenset(stems(sentence.written)) - STOP_WORDS

    def movable(sentence: Excerpt) -> frozenset[str]:
        # A cell's meaning is in its labels, so it does not move by itself.
        return own if len(own := words(sentence)) > 1 and not sentence.text.row else frozenset()

    moved = Pairing(*([each for found in side.values() for each in found] for side in (olds, news)))
    for old, new in reworded:
        pairing = Pairing(olds[old], news[new])
        pairing.by_key(lambda sentence: sentence.written, uneven=True)
        pairing.by_key(lambda sentence: _skeleton(sentence, numbers[sentence]))
        pairing.by_likeness(words, 0.4)
        if len(pairing.old) == len(pairing.new) == 1:
            pairing.pair(*pairing.old, *pairing.new)
        for pair in pairing.forward.items():
            moved.pair(*pair)
    moved.by_key(lambda sentence: sentence.written if movable(sentence) else None, uneven=True)
    moved.by_likeness(movable, 0.7, lambda a, b: 0.2 * (alignment.section(a.text.section) is b.text.section))
    yield from ((numbers[old], numbers[new]) for old, new in moved.forward.items())
    yield from ((numbers[old], []) for old in moved.old)
    yield from (([], numbers[new]) for new in moved.new)


def _sentences(text: Text, read: Reader) -> dict[Excerpt, list[Number]]:
    """Those that have numbers."""
    found: dict[Excerpt, list[Number]] = {}
    whole = Excerpt(text, 0, len(text.plain)) if not sentence_starts(text.folded) else None
    for number in read(text):
        found.setdefault(whole or Excerpt(text, *text.sentence(number.figure.start)), []).append(number)
    return found


def _pair_numbers(olds: list[Number], news: list[Number]) -> Pairing[Number]:
    """Within a reworded sentence, a number is known by the words beside it."""
    pairing = Pairing(olds, news)
    if not (olds and news) or len(olds) + len(news) > 2 * _MOST_NUMBERS:
        pairing.by_key(lambda number: number.amount, uneven=True)
        return pairing
    beside = {number: _beside(number) for number in olds + news}

    def key(number: Number) -> object:
        return (beside[number], len(number.steps), number.step) if any(beside[number]) else None

    def is_alike(old: Number, new: Number) -> bool:
        if (len(old.steps), old.step, old.style) != (len(new.steps), new.step, new.style):
            return False
        near = [{word for side in beside[number] for word in side} for number in (old, new)]
        return bool(near[0] & near[1]) or (len(olds) == len(news) == 1 and not (near[0] and near[1]))

    pairing.by_key(lambda number: (key(number), number.amount))
    pairing.by_key(key)
    pairing.by_key(lambda number: number.amount, uneven=True)
    for old in list(pairing.old):
        alike = [new for new in pairing.new if is_alike(old, new)]
        if len(alike) == 1 and sum(is_alike(other, alike[0]) for other in pairing.old) == 1:
            pairing.pair(old, alike[0])
    return pairing


def _beside(number: Number) -> tuple[tuple[str, ...], tuple[str, ...]]:
    (start, end), folded = number.bounds, number.text.folded
    left = _BREAK.split(folded[max(0, start - _REACH) : start])[-1]
    right = _BREAK.split(folded[end : end + _REACH])[0]
    before, after = (tuple(word for word in stems(side) if word not in STOP_WORDS) for side in (left, right))
    return before[-2:], after[:2]


def _is_new_value(change: Change, alignment: Alignment) -> bool:
    """Not so where the figures changed places with their labels, or the row is about something else now."""
    old, new = change.old.text, change.new.text
    if (change.old.figure.dice is None) != (change.new.figure.dice is None) and change.old.style != "figure":
        return False
    if not (old.row and new.row):
        return True
    headers = column_header(old), column_header(new)
    labels = old.row.cells[0], new.row.cells[0]
    relabelled = any(a and b and a is not old and a.plain != b.plain for a, b in (headers, labels))
    values = [Counter(f.value for step in number.steps for f in step) for number in change]
    if relabelled and values[0] == values[1]:
        return False
    if headers[0] and headers[1] and overlap(wording(headers[0].plain), wording(headers[1].plain)) == 0:
        return False
    if old.column == 0 and not wording(old.plain):
        # The rows of a numbered table move down when one is put in.
        rows = new.row.table.rows
        return [alignment.row(row) for row in old.row.table.rows] == rows
    return True
