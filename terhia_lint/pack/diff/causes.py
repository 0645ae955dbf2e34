"""Changes grouped by the decision that brought them about. In doubt, a change is a decision of its own."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from terhia_lint.language.words import keywords
from terhia_lint.pack.diff.evidence import Evidence
from terhia_lint.pack.diff.records import Change, Edit, Note, Swap
from terhia_lint.pack.diff.values import value_of
from terhia_lint.pack.records import Record

# The swaps of one edit, each with the index of the change that accounts for it.
_Accounts = list[tuple[Swap, int | None]]
_ARTICLES = {("a", "an"), ("an", "a"), ("A", "An"), ("An", "A")}
_WORKING = 3  # derived values, from which a section counts as a calculation


def notes_of(old: Record, new: Record, changes: Sequence[Change]) -> list[Note]:
    evidence = Evidence(old, new, changes)
    shares = _shares(changes, evidence)
    roots = _roots(changes, shares, evidence)
    notes = {}
    for index, change in enumerate(changes):
        if roots[index] == index:
            own = shares[index].get(index)
            notes[index] = Note(change.telling(change.subject, own) if own else change, [], [])
    for index, change in enumerate(changes):
        if not change.edits and roots[index] != index:
            notes[roots[index]].followed.append(change)
        for cause, edits in shares[index].items():
            if not cause == index == roots[index]:
                note, share = notes[roots[cause]], change.telling(change.subject, edits)
                (note.mentions if _is_mention(share, cause, evidence) else note.followed).append(share)
    return list(notes.values())


def _shares(changes: Sequence[Change], evidence: Evidence) -> list[dict[int, list[Edit]]]:
    """Each change's edits, by their cause."""
    accounts = [
        [[(swap, evidence.cause(index, edit, swap)) for swap in _telling(edit)] for edit in change.edits]
        for index, change in enumerate(changes)
    ]
    shares: list[dict[int, list[Edit]]] = [defaultdict(list) for _ in changes]
    for index, change in enumerate(changes):
        worked = evidence.worked[change.section] if change.kind == "sections" else Counter()
        for edit, found in zip(change.edits, accounts[index], strict=True):
            shares[index][_edit_cause(index, found, worked)].append(edit)
    return shares


def _telling(edit: Edit) -> list[Swap]:
    return [swap for swap in edit.swaps if swap not in _ARTICLES]


def _edit_cause(index: int, accounts: _Accounts, worked: Counter[int]) -> int:
    """Its own change, unless others account for all of it."""
    known = Counter(cause for _, cause in accounts if cause is not None)
    if rest := [side for swap, cause in accounts if cause is None for side in swap]:
        # A calculation has more steps than the pack has facts.
        in_working = any(cause in worked for cause in known) or worked.total() >= _WORKING
        if not in_working or any(value_of(side) is None for side in rest):
            return index
        known = known or worked
    return known.most_common(1)[0][0] if known and index not in known else index


def _roots(changes: Sequence[Change], shares: list[dict[int, list[Edit]]], evidence: Evidence) -> list[int]:
    """Each change's decision. Nothing is caused by what it caused."""
    parents: dict[int, int] = {}
    arrivals = {one.id: i for i, one in enumerate(changes) if one.change in ("added", "removed", "moved")}

    def root(index: int) -> int:
        while index in parents:
            index = parents[index]
        return index

    for index, change in enumerate(changes):
        if change.change == "renamed":
            # Of two with the same names, the record comes first, and its heading follows.
            causes = [
                i
                for i, one in evidence.renamings.items()
                if changes[i].change == "renamed" and (i < index or one != evidence.renamings[index])
                if one.words <= evidence.renamings[index].words and one.is_within(change.old, change.new)
            ]
        elif change.edits:
            causes = [] if index in shares[index] else list(shares[index])
        else:
            around = (arrivals[one] for one in change.within if one in arrivals)
            causes = [i for i in around if change.change in ("moved", changes[i].change)]
        if causes := [cause for cause in causes if root(cause) != index]:
            parents[index] = root(causes[0])
    return [root(index) for index in range(len(changes))]


def _is_mention(share: Change, cause: int, evidence: Evidence) -> bool:
    renaming, words = evidence.renamings.get(cause), keywords(share.context)
    swaps = [swap for edit in share.edits for swap in _telling(edit)]
    return renaming is not None and all(renaming.explains(swap, words) for swap in swaps)
