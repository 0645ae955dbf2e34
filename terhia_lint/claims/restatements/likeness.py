"""Numbers that no phrase names, checked against passages that say the same thing, or that they cite.

Neighbouring words alone prove little, so a number disagrees only when nothing like it agrees and the other
passage is a close match that names no other rank, class or ability. That takes a profile which sets the
game's entries apart. Without one, any section may be an entry, and the sentences must name one thing.

A number agrees only with a passage that would contradict any other value.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from terhia_lint.claims.records import Reading
from terhia_lint.claims.restatements.cited import CitedWordings
from terhia_lint.claims.restatements.subjects import Abouts, differ_elsewhere, name_one_thing, share_a_heading
from terhia_lint.claims.restatements.wording import Wording
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.document.structure import Row
from terhia_lint.model.figures import Figure, stands_for, written_like
from terhia_lint.model.history import PAST, History
from terhia_lint.model.scope.context import Context
from terhia_lint.model.scope.scopes import LABEL, Scopes

# The least likeness at which two numbers are taken for one, by method.
_ALIKE = {"restatement": 9, "citation": 5, "distinctive": 3}
_ALIKE_IN_ANY_GAME = {"restatement": 8, "citation": 7, "distinctive": 7}
_LENIENCE = 5  # a passage this much less alike still clears a number that it agrees with
_COMMONPLACE = 60  # a wording that stands in more places than this is a formula of speech
_AGREES = {"restatement": "another passage says the same", "citation": "it is in what it cites"}
_OTHER_PLACE = {"restatement": "a passage in the same words", "citation": "what it cites"}


class Restatements:
    def __init__(
        self,
        wordings: Sequence[Wording],
        cited: CitedWordings,
        context: Context,
        scopes: Scopes,
        history: History,
    ) -> None:
        self._wordings = wordings
        self._is_unlabelled = context.passage_index.is_in_unread_table
        self._cited = cited
        self._context = context
        self._scopes = scopes
        self._history = history
        self._knows_entries = bool(context.defined)
        self._alike = _ALIKE if self._knows_entries else _ALIKE_IN_ANY_GAME
        self._about = Abouts()
        self._ruled: dict[Row, bool] = {}
        self._by_key: dict[tuple[object, ...], list[Wording]] = defaultdict(list)
        for wording in wordings:
            for key in wording.keys:
                self._by_key[key].append(wording)

    def check(self, verdicts: Verdicts) -> Iterator[Reading]:
        disputed: set[Wording] = set()
        # From the last book back, so that of two that disagree the less authoritative is reported.
        for wording in reversed(self._wordings):
            passage, group = wording.passage, wording.group
            if verdicts.get(group.first) or wording in disputed:
                continue
            reason = self._history.reason(passage, group.at)
            if reason not in ("", PAST) or self._is_on_record(wording):
                continue
            method, peer = "citation", self._in_cited(wording)
            if peer is None and not reason:
                method, peer = "restatement", self._elsewhere(wording)
            if peer and not (self._is_unlabelled(passage.text) or self._is_unlabelled(peer.passage.text)):
                readings = _compare(wording, peer, method)
                disputed.update([peer] * any(reading.state == "disagrees" for reading in readings))
                yield from readings

    def _is_on_record(self, wording: Wording) -> bool:
        """A register row that has been ruled on keeps its first proposal, so nothing can contradict it."""
        row, rows = wording.passage.text.row, self._history.rows
        if row is None or row not in self._history.register_rows:
            return False
        if row not in self._ruled:
            self._ruled[row] = rows.is_settled(row) or rows.is_overruled(row)
        return self._ruled[row]

    def _elsewhere(self, wording: Wording) -> Wording | None:
        buckets = [bucket for key in wording.keys if 1 < len(bucket := self._by_key[key]) <= _COMMONPLACE]
        if not buckets or not (self._knows_entries or self._about[wording].is_rule):
            return None
        peers = dict.fromkeys(chain.from_iterable(buckets))
        del peers[wording]
        # Most sentences share a few words with many others, and are like none of them.
        if not any(self._may_be_one(wording, peer) for peer in peers):
            return None
        return self._counterpart(wording, peers, "restatement")

    def _may_be_one(self, a: Wording, b: Wording) -> bool:
        own, others = a.window, b.window
        if 2 * len(own & others) < max(len(own), len(others)):
            return False
        if self._knows_entries and not (a.group.first.in_words or b.group.first.in_words):
            return True
        return name_one_thing(self._about[a], self._about[b])

    def _in_cited(self, wording: Wording) -> Wording | None:
        peers = self._cited.like(wording)
        figure = wording.group.first
        if not peers or (not self._knows_entries and self._about[wording].is_example):
            return None
        if not (wording.group.is_single and (figure.form == "percent" or 0 < figure.places < 6)):
            near = {wording.left[0], wording.right[0]} - {"", "#"}
            peers = [
                peer for peer in peers if not (near.isdisjoint(peer.left) and near.isdisjoint(peer.right))
            ]
            size = len(wording.group.steps), len(wording.values)
            return self._counterpart(
                wording, [p for p in peers if (len(p.group.steps), len(p.values)) == size], "citation"
            )
        # A percentage or a decimal is distinctive enough to look for by value.
        best = max((peer for peer in peers if peer.group.is_single), key=wording.likeness, default=None)
        if best is None or wording.likeness(best) < self._alike["distinctive"]:
            return None
        if holding := [peer for peer in peers if any(stands_for(figure, value) for value in peer.values)]:
            return next((peer for peer in holding if peer.group.is_single), None)
        return best if self._knows_entries or not differ_elsewhere(wording, best) else None

    def _counterpart(self, wording: Wording, peers: Collection[Wording], method: str) -> Wording | None:
        """The passage that plainly disagrees, or one that agrees and would disagree if the number changed."""
        least = self._alike[method]
        same = [peer for peer in peers if peer.values == wording.values]
        is_cleared = any(
            wording.likeness(peer) >= least - _LENIENCE or self._is_copy(wording, peer) for peer in same
        )
        rivals = same if is_cleared else [peer for peer in peers if peer.values != wording.values]
        close = (peer for peer in rivals if self._is_close(wording, peer, least))
        ranked = sorted(close, key=wording.likeness, reverse=True)
        best = next((peer for peer in ranked if self._is_comparable(wording, peer, method)), None)
        if best is None or method == "citation":
            return best
        # A sentence that is printed with several numbers is a stock one, and the next may have any.
        others = (p for p in peers if p.values != best.values and self._is_close(wording, p, least))
        if self._knows_entries or share_a_heading(wording, best):
            others = (peer for peer in others if self._is_comparable(wording, peer, method))
        return None if any(others) else best

    def _is_comparable(self, a: Wording, b: Wording, method: str) -> bool:
        one, other = a.passage.text, b.passage.text
        if method == "restatement" and not self._may_be_one(a, b):
            return False
        # Rows of one table and items of one list are parallel; they are not copies.
        if one is other or (one.section is other.section and one.kind == other.kind):
            return False
        if not self._knows_entries and (differ_elsewhere(a, b) or self._about[b].is_example):
            return False
        if self._history.reason(b.passage, b.group.at) or (method != "citation" and self._is_on_record(b)):
            return False
        for dimension in self._scopes.named_near(a.passage) & self._scopes.named_near(b.passage):
            own, others = (self._scopes.named(w.passage, w.group.at, dimension) for w in (a, b))
            near = max(own.reach, others.reach) <= LABEL or own.reach == others.reach
            if near and own.members and others.members and set(own.members).isdisjoint(others.members):
                return False
        return True

    def _is_close(self, wording: Wording, peer: Wording, least: int) -> bool:
        """A ladder that agrees is judged as it would be with one step changed."""
        sides = wording.sides_shared(peer)
        if not sides or not (wording.group.is_single or wording.shared_numbers(peer)):
            return False
        least += 2 * (2 - sides) + 2 * (not wording.group.is_single and wording.values == peer.values)
        return wording.likeness(peer) >= least or self._is_copy(wording, peer)

    def _is_copy(self, a: Wording, b: Wording) -> bool:
        """A short rule has too few words to be alike by, so its heading must stand in for them."""
        return (
            share_a_heading(a, b) and a.window == b.window and name_one_thing(self._about[a], self._about[b])
        )


def _compare(wording: Wording, peer: Wording, method: str) -> list[Reading]:
    pairs = zip(wording.group.figures, peer.group.figures, strict=True)
    return [_reading(own, other, method) for own, other in pairs]


def _reading(own: Figure, other: Figure, method: str) -> Reading:
    if own.value == other.value or (
        (own.about or own.places < other.places) and stands_for(own, other.value)
    ):
        return Reading(own, "agrees", method, note=_AGREES[method], peers=(other,))
    expected = other.written if own.dice else written_like(own, other.value)
    note = f"{_OTHER_PLACE[method]} says {other.written}"
    return Reading(own, "disagrees", method, note=note, expected=expected, certain=False, peers=(other,))
