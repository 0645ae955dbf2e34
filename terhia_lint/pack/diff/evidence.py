"""Which other change accounts for a word or number that changed. A change is known by its index."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from terhia_lint.language.words import keywords
from terhia_lint.pack.diff.passages import passages
from terhia_lint.pack.diff.records import Change, Edit, Swap
from terhia_lint.pack.diff.renamings import Renaming
from terhia_lint.pack.diff.values import Step, Steps, fact_steps, step_of
from terhia_lint.pack.diff.wording import is_number, terms
from terhia_lint.pack.records import Record

_PROSE = ("sections", "lists")


class Evidence:
    """Asked in the order of the changes, in which a record comes before the prose that repeats it."""

    def __init__(self, old: Record, new: Record, changes: Sequence[Change]) -> None:
        self._changes = changes
        self._steps = Steps(fact_steps(old, new, changes))
        self._words = cache(lambda index: keywords(changes[index].context))
        self._in_use = cache(lambda: _terms_of(new))
        self.renamings = {
            i: Renaming.of(c.old, c.new) for i, c in enumerate(changes) if c.change == "renamed"
        }
        # In each section, how many values were worked out from each decision.
        self.worked: dict[str | None, Counter[int]] = defaultdict(Counter)
        self._titles: dict[frozenset[str], int] = {}
        self._addresses: dict[Swap, int] = {}
        for index, change in enumerate(changes):
            if change.kind == "sections" and not change.edits:
                self._titles.setdefault(_words_of(change.name), index)
            if change.change == "moved":
                self._addresses.setdefault((change.old["number"], change.new["number"]), index)

    def cause(self, index: int, edit: Edit, swap: Swap) -> int | None:
        """The change itself, if it decides this value; None if nothing is known of it."""
        change = self._changes[index]
        for cause, renaming in self.renamings.items():
            if renaming.explains(swap, self._words(index)):
                return cause
        if (moved := self._outline_cause(change, swap)) is not None:
            return moved
        if step := self._step_behind(index, swap):
            if step.derived:
                self.worked[change.section][step.decision] += 1
            return step.decision
        if step := step_of(swap, change.context, index):
            # Any two paragraphs share some words, so a small number goes by the few beside it.
            by_neighbours = isinstance(change.new, str) and not step.is_rare
            self._steps.add(step._replace(words=keywords(edit.wording)) if by_neighbours else step)
        elif all(side[:1].isupper() for side in swap) and f" {swap[0]} " not in self._in_use():
            # A name that no record bears is known by having left the books.
            self.renamings.setdefault(index, Renaming.of(*swap))
        return None

    def _outline_cause(self, change: Change, swap: Swap) -> int | None:
        """A line of the Contents, or a citation's book or number."""
        if (index := self._addresses.get(swap)) is not None:
            cited = "." in swap[1] and "§" in change.context
            if cited or (change.kind in _PROSE and self._changes[index].name in change.context):
                return index
        if not (words := _words_of(" ".join(swap))):
            return None
        is_entry = change.old is None or change.new is None or "contents" in change.name.lower()
        if not all(swap) and is_entry and change.kind in _PROSE and words in self._titles:
            return self._titles[words]
        for index in self._addresses.values():
            move = self._changes[index]
            cited = f"§{move.new['number']}" in change.context.replace("§ ", "§")
            if (
                move.field == "book"
                and cited
                and words <= _words_of(f"{move.old['book']} {move.new['book']}")
            ):
                return index
        return None

    def _step_behind(self, index: int, swap: Swap) -> Step | None:
        fitting, words = self._steps.fitting(swap), self._words(index)
        own = next((step for step in fitting if step.decision == index), None)
        likely = [
            step
            for step in fitting
            if step.decision != index and self._may_follow(index, step)
            if own is None or (step.decision < index and step.is_rare and step.words <= words)
        ]
        return max(likely, key=lambda step: len(step.words & words) / (len(step.words) or 1), default=own)

    def _may_follow(self, index: int, step: Step) -> bool:
        change, decision = self._changes[index], self._changes[step.decision]
        shared = len(step.words & self._words(index))
        if change.kind == decision.kind == "facts":
            return shared == len(step.words)
        if change.kind == decision.kind != "sections" and change.field == decision.field and not step.derived:
            # Two abilities may each go from 2 to 3. Two that one line describes change together.
            return change.source == decision.source and change.id != decision.id
        if change.id == decision.id and not step.derived and all(map(_is_row, (change, decision))):
            return False
        if step.is_rare or step.derived:
            return shared > 0 or (step.is_unmistakable and isinstance(change.new, str))
        if isinstance(change.new, str):
            return shared >= (1 if step.is_die else 2)
        return 2 * shared > len(step.words)


def _is_row(change: Change) -> bool:
    return change.kind == "sections" and " | " in (change.new or "")


def _words_of(text: str) -> frozenset[str]:
    return frozenset(term.lower() for term in terms(text) if not is_number(term))


def _terms_of(pack: Record) -> str:
    tables = {table["id"]: table for table in pack["tables"]}
    texts = (passage.text for section in pack["sections"] for passage in passages(section, tables))
    return f" {' '.join(term for text in texts for term in terms(text))} "
