"""The places that should have followed each changed value, and the edits that should not have been made."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.editions.authority import cites_for
from terhia_lint.editions.changes import Change
from terhia_lint.editions.copies import copies_of
from terhia_lint.editions.dependants import dependants_of
from terhia_lint.editions.evidence import cites, signs_of
from terhia_lint.editions.exclusions import may_follow
from terhia_lint.editions.holders import brought_up_to_date
from terhia_lint.editions.labels import bare, lead_of
from terhia_lint.editions.numbers import Number, is_distinctive, rewritten
from terhia_lint.editions.points import points
from terhia_lint.editions.revision import ChangedValue, Revision
from terhia_lint.editions.search import Search
from terhia_lint.editions.steps import steps_from
from terhia_lint.editions.subject import Subject, others_in_sentence
from terhia_lint.editions.sums import results_of, totals_after
from terhia_lint.editions.words import roots
from terhia_lint.model.figures import Figure
from terhia_lint.model.passage_index import column_header

# The points that a copy needs beyond the usual, where something speaks against it.
_KNOWN_OTHERWISE = 4.0
_SUPPOSED = 2.0
_OF_A_FOLLOWER = 2.5
_CLEAR = 1.6  # below this, a copy is only faintly like the edit
_KNOWN, _A_STEP = 20.0, 0.1  # for what the model ties to the edit, and for a figure one step from it
_SURE = 4.0  # above this, a deciding place is taken for the source of an edited number
_FOLLOWER = 1.0  # the points at which the same change, made twice, is taken for one


class Leftover(NamedTuple):
    number: Number
    cause: ChangedValue
    expected: str | None
    working: str = ""  # of a figure that was worked from the old value: how


class EditedCopy(NamedTuple):
    change: ChangedValue
    source: Number  # which still has the old value


class Following:
    def __init__(self, revision: Revision) -> None:
        self._revision = revision
        self._search = Search(revision.rulebook.books) if revision.changed else Search(())
        self._earlier = {change.new.place: change.old.value for change in revision.changed}
        self._leaders: dict[object, list[Subject]] = defaultdict(list)
        self._best: dict[tuple[Text, int], tuple[float, Leftover]] = {}
        self.edited_copies: list[EditedCopy] = []
        for change in sorted(revision.changed, key=self._authority):
            # The other rules judge a copy of a known fact, whether it now agrees or not.
            if not revision.is_claim(change.new):
                self._follow(change)
        found = [leftover for _, leftover in self._best.values()]
        self.leftovers = [*found, *self._results(found), *self._totals()]

    def _authority(self, change: ChangedValue) -> tuple[bool, bool]:
        return not self._revision.decides(change.new), change.new.text.row is None

    def _follow(self, change: ChangedValue) -> None:
        revision = self._revision
        subject = Subject(revision.reader, change.new, change.old, self._earlier)
        leaders = self._leaders[change.old.amount, change.new.amount]
        # A small number that was rewritten by mistake must not spread the mistake.
        is_small = bool(leaders) and not is_distinctive(change.old)
        follows = not revision.decides(change.new) and (
            is_small or any(_is_copy(lead, change) for lead in leaders)
        )
        copies = [pair for pair in copies_of(subject, self._search) if revision.is_as_it_was(pair[1])]
        if not follows and (source := self._source_among(copies, subject)):
            self.edited_copies.append(EditedCopy(change, source))
            return
        weighed = [(score - _OF_A_FOLLOWER * follows - self._doubt(n, subject), n) for score, n in copies]
        for score, number in self._without_the_crowd(weighed):
            expected = brought_up_to_date(number, Change(change.old, change.new))
            self._offer(score, Leftover(number, change, expected))
        if follows:
            return
        leaders.append(subject)
        for number, expected, working in dependants_of(revision, change):
            if revision.is_as_it_was(number):
                self._offer(_KNOWN, Leftover(number, change, expected, working))
        for number, step in steps_from(subject, self._search) if not change.new.figure.dice else ():
            if revision.is_as_it_was(number) and not self._shows_its_working(number):
                expected = rewritten(number, step.of(change.new.value))
                working = step.told(change.old.figure.written)
                self._offer(
                    _A_STEP - self._doubt(number, subject), Leftover(number, change, expected, working)
                )

    def _without_the_crowd(self, copies: list[tuple[float, Number]]) -> list[tuple[float, Number]]:
        """Where many places are faintly alike, what they share is commonplace. One wording stays."""
        clear = [copy for copy in copies if copy[0] >= _CLEAR]
        told = {number.text for _, number in clear}
        faint = [(score, number) for score, number in copies if 0 < score < _CLEAR]
        untold = (
            (score, number)
            for score, number in faint
            if number.text not in told
            and not ((read := self._revision.reading(number)) and read.state == "disagrees")
        )
        likeliest = max(untold, key=lambda copy: copy[0], default=None)
        kept = _wording(likeliest[1]) if likeliest else None
        return clear + [
            (s, n) for s, n in faint if _wording(n) == kept or (n.text in told and is_distinctive(n))
        ]

    def _shows_its_working(self, number: Number) -> bool:
        """In `120 / 30 = 4` the 30 is a quarter of 120, and still no result."""
        others = others_in_sentence(self._revision.reader, number)
        readings = map(self._revision.reading, (number, *others))
        return any(each and each.method == "arithmetic" and not each.figure.dice for each in readings)

    def _doubt(self, number: Number, subject: Subject) -> float:
        is_supposed = self._revision.rulebook.model.history.kind_at(*number.place) == "alternative"
        return _KNOWN_OTHERWISE * self._is_known_otherwise(number, subject) + _SUPPOSED * is_supposed

    def _is_known_otherwise(self, number: Number, subject: Subject) -> bool:
        """It decides a fact, is the result of its own sum, or repeats a fact that has not gone stale."""
        reading = self._revision.reading(number)
        if reading and reading.state == "source":
            return bool(reading.facts) and not _is_governed(number, subject)
        if reading is None or reading.state != "agrees":
            return False
        if reading.method == "arithmetic" and number.text.folded.endswith("= ", 0, number.figure.start):
            return True
        return self._revision.is_claim(number) and any(f.figure not in self._stale for f in reading.facts)

    @cached_property
    def _stale(self) -> set[Figure]:
        return {each.figure for each in self._revision.rulebook.claims.disagreements}

    def _offer(self, score: float, leftover: Leftover) -> None:
        """Each number goes to the change that it is most like."""
        if score > self._best.get(leftover.number.place, (0,))[0]:
            self._best[leftover.number.place] = score, leftover

    def _source_among(self, copies: list[tuple[float, Number]], subject: Subject) -> Number | None:
        """A place that is known to decide the value, or that the edited passage cites for it."""
        revision, own = self._revision, subject.number.figure
        if revision.decides(subject.number):
            return None
        for score, number in sorted(copies, key=lambda copy: -copy[0]):
            text = number.text
            is_cited = (
                text.section is not own.text.section
                and cites_for(revision.rulebook, own, text.section)
                and not cites(revision.rulebook, text, own.text.section)
            )
            if score > _SURE and text is not own.text and (is_cited or revision.decides(number)):
                return number
        return None

    def _results(self, found: list[Leftover]) -> Iterator[Leftover]:
        revision, model = self._revision, self._revision.rulebook.model
        by_text: dict[Text, list[Leftover]] = defaultdict(list)
        for leftover in found:
            by_text[leftover.number.text].append(leftover)
        for text, stale in by_text.items():
            rewritings = {each.number.figure.start: each.expected for each in stale if each.expected}
            numbers = {number.figure.start: number for number in revision.reader.numbers(text)}
            for reading in results_of(model, model.passage_index.passage(text), rewritings):
                start = reading.figure.start
                term = min(stale, key=lambda each: abs(each.number.figure.start - start))
                if start in numbers and revision.is_as_it_was(numbers[start]):
                    working = f"worked from {term.number.figure.written}"
                    yield Leftover(numbers[start], term.cause, reading.expected, working)

    def _totals(self) -> Iterator[Leftover]:
        """A tally has many totals, so only a part that is surely stale casts doubt on them."""
        revision = self._revision
        edits = {change.new.figure: change for change in revision.changed}
        causes = {each.number.figure: each.cause for score, each in self._best.values() if score > _SURE}
        for reading in revision.rulebook.claims.disagreements if edits else ():
            for source in (source for fact in reading.facts for source in fact.sources()):
                if source.figure in edits:
                    causes[reading.figure] = edits[source.figure]
        for total, part in totals_after(revision.rulebook.model, causes):
            if (number := revision.number_at(total)) and revision.is_as_it_was(number):
                yield Leftover(number, causes[part], None, f"worked from {part.written}")


def _is_governed(number: Number, subject: Subject) -> bool:
    """A rule headed `Skiffs and punts` decides for the entry `Punt` too."""
    name = roots(bare(lead_of(number.text)))[-1:]
    return not subject.number.text.row and any(name and name[0] in own for own in subject.listed_names)


def _is_copy(leader: Subject, change: ChangedValue) -> bool:
    """Was the author only bringing this place up to date?"""
    return may_follow(leader, change.new) and points(signs_of(leader, change.new, {})) > _FOLLOWER


def _wording(number: Number) -> tuple[str, str]:
    text, header = number.text, column_header(number.text)
    return text.folded[slice(*text.sentence(number.figure.start))].lower(), header.plain if header else ""
