"""Numbers that no phrase names, checked against passages that say the same thing, or that they cite.

Neighbouring words alone prove little, so a number disagrees only when nothing like it agrees and the other
passage is a close match that names no other rank, class or ability.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from terhia_lint.markdown.text import Text
from terhia_lint.references.records import Reference
from terhia_lint.values.context import Context
from terhia_lint.values.figures import stands_for, written_like
from terhia_lint.values.history import PAST, History
from terhia_lint.values.library import column_header
from terhia_lint.values.passages import NUMBER, SENTENCE_ENDS
from terhia_lint.values.records import Figure, Reading
from terhia_lint.values.scopes import LABEL, Scopes
from terhia_lint.values.verdicts import Verdicts
from terhia_lint.values.wording import Wording

# Likeness counts shared words nearby, and those next to the number twice more.
_ALIKE = 9
_ALIKE_WHEN_CITED = 5
_TWIN_CELLS = 5  # for the same row and column of a table in another book
_LENIENCE = 5  # a passage that agrees may be this much less alike than one that does not
_COMMONPLACE = 60  # a wording that stands in more places than this is a formula of speech


class Restatements:
    def __init__(
        self,
        wordings: Sequence[Wording],
        references: Iterable[Reference],
        context: Context,
        scopes: Scopes,
        history: History,
    ) -> None:
        self._wordings = wordings
        self._context = context
        self._scopes = scopes
        self._history = history
        self._windows: dict[int, set[str]] = {}
        self._by_words: dict[tuple[object, ...], list[Wording]] = defaultdict(list)
        self._by_text: dict[Text, list[Wording]] = defaultdict(list)
        for wording in wordings:
            self._by_text[wording.passage.text].append(wording)
            for key in _keys(wording):
                self._by_words[key].append(wording)
        self._references: dict[object, list[Reference]] = defaultdict(list)
        for reference in references:
            if reference.target:
                text = reference.citation.text
                self._references[text].append(reference)
                self._references[text.row].append(reference)
        self._cited_wordings: dict[object, list[Wording]] = {}

    def check(self, verdicts: Verdicts) -> Iterator[Reading]:
        disputed: set[Figure] = set()
        # From the last book back, so that of two that disagree the less authoritative is reported.
        for wording in reversed(self._wordings):
            passage, group = wording.passage, wording.group
            if passage.text in self._context.defined or verdicts.get(group.first) or group.first in disputed:
                continue
            reason = self._history.reason(passage, group.at)
            if reason in ("", PAST):
                readings = self._against_cited(wording) or ([] if reason else self._against_copies(wording))
                disputed.update(peer for r in readings if r.state == "disagrees" for peer in r.peers)
                yield from readings

    def _against_copies(self, wording: Wording) -> list[Reading]:
        buckets = [bucket for key in _keys(wording) if 1 < len(bucket := self._by_words[key]) <= _COMMONPLACE]
        peers = {id(peer): peer for bucket in buckets for peer in bucket if peer is not wording}
        return self._judge(wording, peers.values(), _ALIKE, "restatement")

    def _against_cited(self, wording: Wording) -> list[Reading]:
        cited = self._cited_by(wording)
        peers = [
            peer
            for peer in cited
            if peer.group.shape == wording.group.shape and peer.passage is not wording.passage
        ]
        figure = wording.group.first
        if not (wording.group.is_single and (figure.form == "percent" or 0 < figure.places < 6)):
            near = {*wording.left[:1], *wording.right[:1]} - {NUMBER}
            peers = [peer for peer in peers if not near.isdisjoint(peer.left + peer.right)]
            return self._judge(wording, peers, _ALIKE_WHEN_CITED, "citation")
        # A percentage or a decimal is distinctive enough to look for by value.
        for peer in peers:
            if any(stands_for(figure, other.value) for other in peer.group.figures):
                return [
                    Reading(
                        figure, "agrees", "citation", note="it is in what it cites", peers=(peer.group.first,)
                    )
                ]
        peers = [peer for peer in peers if peer.group.is_single]
        best = max(peers, key=lambda peer: self._likeness(wording, peer), default=None)
        if best is None or self._likeness(wording, best) < 3:
            return []
        return _differences(wording, best, "citation")

    def _cited_by(self, wording: Wording) -> list[Wording]:
        """What the number's register row cites, or what its sentence cites or names."""
        passage, text = wording.passage, wording.passage.text
        is_rule = text.row in self._history.register_rows and text.column == 1
        references = self._references.get(text.row if is_rule else text, [])
        if references and not is_rule:
            start, end = passage.bounds(wording.group.at, SENTENCE_ENDS)
            references = [r for r in references if start <= passage.index_at(r.citation.start) < end]
        # "§12.3 b" cites the item and not the whole section.
        narrowed = {r.target.section for r in references if r.target and r.target.kind == "item"}
        references = [
            r
            for r in references
            if r.target and not (r.target.kind == "section" and r.target.section in narrowed)
        ]
        cited: list[Wording] = []
        for target in dict.fromkeys(
            t for r in references for t in (r.target, *r.alternatives, *r.between) if t
        ):
            if target not in self._cited_wordings:
                self._cited_wordings[target] = [w for own in target.texts for w in self._by_text.get(own, ())]
            cited += self._cited_wordings[target]
        return cited

    def _judge(self, wording: Wording, peers: Iterable[Wording], least: int, method: str) -> list[Reading]:
        layout = [len(step) for step in wording.group.steps]
        alike = [peer for peer in peers if [len(step) for step in peer.group.steps] == layout]
        # Numbers that match in a range or a ladder are evidence too.
        bonus = len(wording.group.figures) > 1
        scored = [(self._likeness(wording, p) + bonus * 2 * _matching_figures(wording, p), p) for p in alike]
        scored.sort(key=lambda pair: -pair[0])
        for score, peer in scored:
            if score >= least - _LENIENCE and wording.same_numbers(peer):
                if score < least:
                    return []
                note = "it is in what it cites" if method == "citation" else "another passage says the same"
                pairs = zip(wording.group.figures, peer.group.figures, strict=True)
                return [Reading(own, "agrees", method, note=note, peers=(other,)) for own, other in pairs]
        for score, peer in scored:
            one_sided = wording.left[:1] != peer.left[:1] or wording.right[:1] != peer.right[:1]
            if (
                score >= least + 2 * one_sided
                and _same_slot(wording, peer)
                and self._is_comparable(wording, peer, method)
            ):
                return _differences(wording, peer, method)
        return []

    def _likeness(self, a: Wording, b: Wording) -> int:
        for wording in (a, b):
            if id(wording) not in self._windows:
                self._windows[id(wording)] = wording.window
        adjacent = sum(
            bool(x) and x[:1] == y[:1] and x[0] != NUMBER for x, y in ((a.left, b.left), (a.right, b.right))
        )
        twins = (
            a.passage.text.path != b.passage.text.path
            and _cell_name(a) is not None
            and _cell_name(a) == _cell_name(b)
        )
        return len(self._windows[id(a)] & self._windows[id(b)]) + 2 * adjacent + _TWIN_CELLS * twins

    def _is_comparable(self, a: Wording, b: Wording, method: str) -> bool:
        """Rows of one table and entries of one list are parallel; they are not copies."""
        one, other = a.passage.text, b.passage.text
        mine, theirs = self._windows[id(a)], self._windows[id(b)]
        if 2 * len(mine & theirs) < max(len(mine), len(theirs)) and method == "restatement":
            return False
        if one is other or self._history.reason(b.passage, b.group.at):
            return False
        if method == "restatement" and other in self._context.defined:
            return False
        if (
            one.section is other.section
            and one.kind == other.kind
            and not (one.row and one.row.cells[0].plain[:1] == "(")
        ):
            return False
        for dimension in list(self._context.dimensions.members):
            own, others = (self._scopes.named(w.passage, w.group.at, dimension) for w in (a, b))
            near = max(own.reach, others.reach) <= LABEL or own.reach == others.reach
            if near and own.members and others.members and set(own.members).isdisjoint(others.members):
                return False
        return True


def _keys(wording: Wording) -> Iterator[tuple[object, ...]]:
    shape, left, right = wording.group.shape, wording.left, wording.right
    if cell := _cell_name(wording):
        yield shape, cell, left[:1], None
    if left and right:
        yield shape, left[0], right[0]
    if len(left) == 2:
        yield shape, left
    if len(right) == 2:
        yield right, shape


def _cell_name(wording: Wording) -> tuple[str, str] | None:
    """The first words of a cell's row label and column header."""
    text = wording.passage.text
    header = column_header(text)
    if header is None or text.row is None or text.column == 0:
        return None
    return text.row.cells[0].plain.partition(" (")[0], header.plain.partition(" (")[0]


def _same_slot(a: Wording, b: Wording) -> bool:
    """Do two numbers fill the same place in their clauses: the same word on each side, or two on one?"""
    if a.group.first.in_words != b.group.first.in_words:
        return False
    if len(a.group.figures) > 1 and not _matching_figures(a, b):
        return False
    both_sides = a.left[:1] == b.left[:1] and a.right[:1] == b.right[:1]
    one_side = any(
        len(x) == 2 and x == y and NUMBER not in x for x, y in ((a.left, b.left), (a.right, b.right))
    )
    return both_sides or (one_side and not a.group.first.in_words)


def _matching_figures(a: Wording, b: Wording) -> int:
    return sum(x.value == y.value for x, y in zip(a.group.figures, b.group.figures, strict=True))


def _differences(wording: Wording, peer: Wording, method: str) -> list[Reading]:
    readings = []
    for own, other in zip(wording.group.figures, peer.group.figures, strict=True):
        if stands_for(own, other.value) and (own.about or own.value == other.value):
            readings.append(
                Reading(own, "agrees", method, note="another passage says the same", peers=(other,))
            )
        else:
            where = "what it cites" if method == "citation" else "a passage in the same words"
            expected = other.written if own.dice else written_like(own, other.value)
            readings.append(
                Reading(
                    own,
                    "disagrees",
                    method,
                    "",
                    (),
                    f"{where} says {other.written}",
                    expected,
                    False,
                    (other,),
                )
            )
    return readings
