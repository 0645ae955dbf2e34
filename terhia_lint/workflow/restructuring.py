"""`renumber` and `rename`, worked out in memory. Nothing here writes a file."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from terhia_lint.diagnostics import Fix
from terhia_lint.document.source import split_lines
from terhia_lint.editions.alignment import Alignment
from terhia_lint.references.records import Citation
from terhia_lint.restructuring.meanings import Meaning, meanings
from terhia_lint.restructuring.moves import moves
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span
from terhia_lint.workflow.fixing import changes, with_fixes

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


class Note(NamedTuple):
    """A place that was rewritten, or was left. Its line is as it was before."""

    kind: str
    span: Span
    message: str


class Restructuring(NamedTuple):
    before: Rulebook
    after: Rulebook
    done: list[Note]
    left: list[Note]  # on purpose
    unsettled: list[Note]  # for the author to mend

    @property
    def edits(self) -> list[Fix]:
        """What turns the books before into the books after: in order, and with no overlaps."""
        return [
            edit
            for old, new in changes(self.before, self.after)
            for edit in _edits(old.path, old.document.source.text, new.document.source.text)
        ]


def with_citations_following(work: Restructuring, *, since_earlier: bool) -> Restructuring:
    """After headings have been rewritten. `since_earlier` takes in the author's own changes too."""
    before, after = work.before, work.after
    meant = _meanings(before, after)
    if since_earlier and before.earlier:
        meant |= _meanings(before.earlier, after)
    edits: list[Fix] = []
    done, unsettled = [*work.done], [*work.unsettled]
    for move in moves(after, meant):
        span = move.reference.citation.span
        if move.edits and move.is_sure:
            edits += move.edits
            done.append(Note("citation", span, f"{move.written} → {move.expected}"))
        else:
            unsettled.append(Note("citation", span, move.message))
    unsettled += _captured(before, after, meant)
    return work._replace(after=with_fixes(after, edits), done=done, unsettled=unsettled)


def _meanings(old: Rulebook, new: Rulebook) -> dict[Citation, Meaning]:
    return meanings(old, new, Alignment(old.books, new.books))


def _captured(before: Rulebook, after: Rulebook, meant: Mapping[Citation, Meaning]) -> Iterator[Note]:
    """Citations that led nowhere. Once the number is another's, no check can tell that they are wrong."""
    missing = {(r.citation.span, r.citation.key) for r in before.references if r.status == "missing"}
    for reference in after.references if missing else ():
        citation, target = reference.citation, reference.target
        was_missing = citation.kind == "section" and (citation.span, citation.key) in missing
        # With an earlier edition, those whose section has just gone are known, and the rest are old faults.
        if was_missing and citation not in meant and (target or before.since is None):
            now = f'; the number is now that of "{target.title}"' if target else ""
            yield Note("citation", citation.span, f"{citation.written} led nowhere{now}")


def _edits(path: str, old: str, new: str) -> Iterator[Fix]:
    olds, news = _LINE.findall(old), _LINE.findall(new)
    for verb, a, a_end, b, b_end in SequenceMatcher(None, olds, news).get_opcodes():
        if verb != "equal" and a_end - a == b_end - b:
            pairs = enumerate(zip(olds[a:a_end], news[b:b_end], strict=True), a + 1)
            yield from (_narrowed(path, line, one, other) for line, (one, other) in pairs if one != other)
        elif verb != "equal":
            yield _narrowed(path, a + 1, "".join(olds[a:a_end]), "".join(news[b:b_end]))


def _narrowed(path: str, line: int, old: str, new: str) -> Fix:
    start = len(old[: _shared(old, new)].removesuffix("\r"))
    kept = _shared(old[start:][::-1], new[start:][::-1])
    kept -= old[: len(old) - kept].endswith("\r") and kept > 0
    first, last = (split_lines(old[:at]) for at in (start, len(old) - kept))
    span = Span(path, line + len(first) - 1, len(first[-1]) + 1, line + len(last) - 1, len(last[-1]) + 1)
    return Fix(span, new[start : len(new) - kept], safe=False)


def _shared(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
