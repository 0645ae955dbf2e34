"""Telling the findings that a baseline has accepted from new ones."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules import rule_names
from terhia_lint.workflow.fingerprints import Identity
from terhia_lint.workflow.held_back import is_held_back
from terhia_lint.workflow.selection import chosen_rules


class Entry(NamedTuple):
    fingerprint: str
    identity: Identity


class Comparison(NamedTuple):
    known: set[int]  # the indexes of the findings that an entry accepts
    unneeded: list[Entry]  # entries whose fault is gone
    unseen: list[Entry]  # entries for a rule or a book that this run left out, or whose check is held back


def compare(
    rulebook: Rulebook, config: Config, found: Sequence[Entry], accepted: Sequence[Entry]
) -> Comparison:
    matched = _match(rulebook, found, accepted)
    used = set(matched.values())
    left_out = set(rule_names()).difference(chosen_rules(config))
    comparison = Comparison(set(matched), [], [])
    for entry in (entry for index, entry in enumerate(accepted) if index not in used):
        books = {entry.identity.book, *entry.identity.needs}
        looked_for = entry.identity.rule not in left_out and (
            config.whole_set or books <= set(rulebook.by_name)
        )
        (
            comparison.unneeded
            if looked_for and not is_held_back(rulebook, entry.identity)
            else comparison.unseen
        ).append(entry)
    return comparison


def _match(rulebook: Rulebook, found: Sequence[Entry], accepted: Sequence[Entry]) -> dict[int, int]:
    """Index in `found` → index in `accepted`. An entry hides one finding at most: the one most like it."""
    # Most findings are untouched, and pairing those first spares comparing each with all of its like.
    waiting: dict[Identity, list[int]] = defaultdict(list)
    for old in reversed(range(len(accepted))):
        waiting[accepted[old].identity].append(old)
    matched = {new: waiting[now].pop() for new, (_, now) in enumerate(found) if waiting.get(now)}
    same_fault: dict[tuple[str, ...], list[tuple[int, Identity]]] = defaultdict(list)
    for then, olds in waiting.items():
        same_fault[then.fault] += [(old, then) for old in olds]
    titles = {(book.name, section.title) for book in rulebook.books for section in book.document.sections}
    pairs = [
        (likeness, -new, -old)
        for new, (_, now) in enumerate(found)
        if new not in matched
        for old, then in same_fault[now.fault]
        if (likeness := _likeness(now, then, (then.book, then.section) not in titles))
    ]
    used: set[int] = set()
    for _, new, old in sorted(pairs, reverse=True):
        if -new not in matched and -old not in used:
            matched[-new] = -old
            used.add(-old)
    return matched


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
    return (1, shared, stayed) if shared >= (0.3 if same_paragraph else 0.7) else None
