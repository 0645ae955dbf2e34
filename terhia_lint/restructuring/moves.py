"""The citations that do not reach what they mean, and the edits that make them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from terhia_lint.diagnostics import Fix
from terhia_lint.references.records import Citation, Reference, Target, cite_section
from terhia_lint.restructuring.meanings import Meaning
from terhia_lint.restructuring.prefixes import lists_in, renamed_books
from terhia_lint.restructuring.spelling import is_unbroken, relinked, respelt
from terhia_lint.rulebook import Rulebook


class Move(NamedTuple):
    reference: Reference
    meaning: Meaning
    expected: str | None = None
    # All that must change together. None are given where the right citation cannot be told, or written.
    edits: tuple[Fix, ...] = ()

    @property
    def is_sure(self) -> bool:
        citation = self.reference.citation
        # Words that are quoted from another book cite that book's sections.
        is_quoted = citation.text.plain.count('"', 0, citation.start) % 2 and self.meaning.had_alternatives
        # "§4's §11" is only doubted in case it is missing, and this one was not.
        is_ours = citation.certain or re.search(r"\d's $", citation.text.folded[: citation.start]) is not None
        return is_ours and not is_quoted and self.meaning.trouble not in ("replaced", "ambiguous")

    @property
    def written(self) -> str:
        citation = self.reference.citation
        return citation.key if citation.kind == "link" else citation.written

    @property
    def fate(self) -> str:
        """What became of the target."""
        was, target = self.meaning[:2]
        named = f"{was.label}, {_titled(was)}," if was.key else _titled(was)
        if target is None:
            return f"{named} has been removed"
        if target.kind == "section" and not target.key:
            return f"{named} is now {_titled(target)} in {target.book}"
        if target.label == was.label:
            return f"{named} is now {_titled(target)}" if target.title != was.title else f"{named} has stayed"
        return f"{named} is now {target.label}"

    @property
    def message(self) -> str:
        (was, target, trouble, _), reached = self.meaning, self.reference.target
        if trouble == "ambiguous":
            return f"{self.written} may mean any of the headings that were numbered {was.key}"
        if trouble == "apart":
            return f"what {self.written} was cited with no longer lies together: {self.fate}"
        now = f"now leads to {_titled(reached)}" if reached else "now leads nowhere"
        if target is None:
            return f"{self.written} {now}: {self.fate}"
        place = target.label if target.key else f"{_titled(target)} in {target.book}"
        doubt = "" if self.is_sure else ", unless it cites another document"
        return f"{self.written} meant {_titled(was)}, which is now {place}{doubt}"


def moves(rulebook: Rulebook, meant: Mapping[Citation, Meaning]) -> Iterator[Move]:
    for text in dict.fromkeys(citation.text for citation in meant):
        for run in lists_in(rulebook.references_in[text]):
            yield from _in_list(rulebook, run, meant)


def _in_list(rulebook: Rulebook, run: Sequence[Reference], meant: Mapping[Citation, Meaning]) -> list[Move]:
    found, start = [], ""
    for reference in run:
        meaning = meant.get(reference.citation)
        if meaning and _is_astray(reference, meaning):
            found.append(_move(rulebook, reference, meaning, start))
        target = meaning.target if meaning else reference.target
        start = target.key if target else ""
    if not found:
        return []
    wanted = {m.reference.citation: m.meaning.target for m in found if m.edits and m.meaning.target}
    names = renamed_books(rulebook, run, wanted)
    if names is None:
        return [move._replace(expected=None, edits=()) for move in found]
    if not names:
        # With its own number written again, it is a heading's duplicate number that misleads it.
        return [move for move in found if move.expected != move.written]
    edits = tuple(sorted([*names, *(edit for move in found for edit in move.edits)]))
    return [_with_book(move)._replace(edits=edits) if move.edits else move for move in found]


def _is_astray(reference: Reference, meaning: Meaning) -> bool:
    was, target, trouble, _ = meaning
    citation, reached = reference.citation, reference.target
    if citation.kind == "link" and (not citation.certain or reference.status not in ("resolved", "missing")):
        return False
    if target is None or trouble == "ambiguous":
        return True
    if citation.kind == "item":
        return target.key != was.key or (trouble == "apart" and reached is not target)
    return reached is not target and not (
        reached and target.kind == "section" and reached.anchor is target.anchor
    )


def _move(rulebook: Rulebook, reference: Reference, meaning: Meaning, range_start: str) -> Move:
    was, target, trouble, _ = meaning
    citation, move = reference.citation, Move(reference, meaning)
    if target is None or trouble:
        return move
    if citation.kind == "link":
        edits = relinked(rulebook, reference, was, target)
        return move._replace(expected=edits[0].replacement, edits=tuple(sorted(edits))) if edits else move
    expected = respelt(citation, was, target, range_start if citation.range_from else "")
    is_shared = target.kind == "section" and len(rulebook.targets.numbered[target.book, target.key]) > 1
    if expected is None or not is_unbroken(citation.text, citation.start, citation.end):
        return move
    if is_shared and expected != citation.written:
        return move._replace(expected=expected)
    return move._replace(expected=expected, edits=(Fix(citation.span, expected, safe=False),))


def _with_book(move: Move) -> Move:
    target = move.meaning.target
    if target and target.book != move.reference.book and move.reference.citation.kind == "section":
        return move._replace(expected=f"{target.book} {cite_section(target.key)}")
    return move


def _titled(target: Target) -> str:
    return f'"{target.title if len(target.title) <= 60 else target.title[:57].rstrip() + "…"}"'
