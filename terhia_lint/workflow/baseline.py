"""Telling the findings that a baseline has accepted from new ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules import rule_names
from terhia_lint.workflow.fingerprints import Identity, edit_behind
from terhia_lint.workflow.held_back import is_held_back
from terhia_lint.workflow.mended import Mended
from terhia_lint.workflow.selection import chosen_rules


class Entry(NamedTuple):
    fingerprint: str
    identity: Identity
    edit: str = ""  # the edited place, if only a comparison of editions finds it


class Comparison(NamedTuple):
    known: set[int]  # the indexes of the findings that an entry accepts
    unneeded: list[Entry]  # entries whose fault is gone
    unseen: list[Entry]  # entries for a rule or a book that this run left out, or whose check is held back
    dormant: list[Entry]  # entries that rest on an edit which this run does not see


def entry_of(rulebook: Rulebook, diagnostic: Diagnostic, identity: Identity) -> Entry:
    edit = edit_behind(rulebook, diagnostic) if rulebook.earlier else ""
    return Entry(diagnostic.fingerprint, identity, edit)


def compare(
    rulebook: Rulebook, config: Config, found: Sequence[Entry], accepted: Sequence[Entry]
) -> Comparison:
    matched = _match(rulebook, found, accepted)
    used = set(matched.values())
    left_out = set(rule_names()).difference(chosen_rules(config))
    on_edits = {
        (now.found, *now.place)
        for new, (_, now, _) in enumerate(found)
        if new in matched and accepted[matched[new]].edit
    }
    comparison = Comparison(set(matched), [], [], [])
    for entry in (entry for index, entry in enumerate(accepted) if index not in used):
        books = {entry.identity.book, *entry.identity.needs}
        looked_for = entry.identity.rule not in left_out and (
            config.whole_set or books <= set(rulebook.by_name)
        )
        if not looked_for or is_held_back(rulebook, entry.identity):
            comparison.unseen.append(entry)
        elif entry.edit:
            comparison.dormant.append(entry)
        elif (entry.identity.found, *entry.identity.place) in on_edits:
            comparison.unseen.append(entry)  # the same token, which the edit has reported in another way
        else:
            comparison.unneeded.append(entry)
    return comparison


def _match(rulebook: Rulebook, found: Sequence[Entry], accepted: Sequence[Entry]) -> dict[int, int]:
    """Index in `found` → index in `accepted`. An entry hides one finding at most: the one most like it."""
    # Most findings are untouched, and pairing those first spares comparing each with all of its like.
    waiting: dict[Identity, list[int]] = defaultdict(list)
    for old in reversed(range(len(accepted))):
        waiting[accepted[old].identity].append(old)
    matched = {new: waiting[now].pop() for new, (_, now, _) in enumerate(found) if waiting.get(now)}
    same_fault: dict[tuple[str, ...], list[tuple[int, Identity]]] = defaultdict(list)
    for old in (old for olds in waiting.values() for old in olds):
        for fault in _faults(accepted[old]):
            same_fault[fault].append((old, accepted[old].identity))
    mended = Mended(rulebook, (entry.identity for entry in found))
    titles = {(book.name, section.title) for book in rulebook.books for section in book.document.sections}
    pairs = [
        (likeness, -new, -old)
        for new, (_, now, _) in enumerate(found)
        if new not in matched
        # An entry that lacks the right value may come from a version that could not tell it.
        for fault in dict.fromkeys((*_faults(found[new]), now._replace(expected="").fault))
        for old, then in same_fault[fault]
        if (likeness := _likeness(now, then, (then.book, then.section) not in titles)) and not mended[then]
    ]
    used: set[int] = set()
    for _, new, old in sorted(pairs, reverse=True):
        if -new not in matched and -old not in used:
            matched[-new] = -old
            used.add(-old)
    return matched


def _faults(entry: Entry) -> list[tuple[str, ...]]:
    """What was accepted as no copy of an edited place stays so when that place is edited again."""
    rule, book, found, _ = fault = entry.identity.fault
    return [fault, (rule, book, found, "", entry.edit)] if entry.edit else [fault]


def _likeness(now: Identity, then: Identity, retitled: bool) -> tuple[float, ...] | None:
    """A finding may move with its words, or stay in its section while some of them are edited."""
    stayed = now.section == then.section
    if now.words == then.words:
        return (2, stayed, now.opening == then.opening) if stayed or retitled or now.distinctive else None
    (cell_now, _, near_now), (cell_then, _, near_then) = now.words.rpartition("|"), then.words.rpartition("|")
    if cell_now != cell_then or not (stayed or retitled):
        return None
    words_now, words_then = set(near_now.split()) - {"*"}, set(near_then.split()) - {"*"}
    shared = len(words_now & words_then) / max(len(words_now), len(words_then), 1)
    same_paragraph = bool(cell_now) or now.opening == then.opening
    return (1, shared, stayed) if shared >= (0.5 if same_paragraph else 0.7) else None
