"""A forked copy of this process reads the numbers of some books, then runs the rules that need none."""

import io
import os
import pickle
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn

from terhia_lint.books import Book
from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.values.ledger import Ledger

Findings = dict[str, list[Diagnostic]]
Run = Callable[[Rulebook, str], list[Diagnostic]]
_WORTH_A_FORK = 200_000  # characters
_SENDING = 1.3  # what a book costs the copy, which must also send what it read
_NOT_DIGITS = bytes(code for code in range(256) if not 48 <= code <= 57)


class _NeedsNumbers(Exception):
    pass


class _WithoutNumbers(Rulebook):
    @property
    def ledger(self) -> Ledger:
        raise _NeedsNumbers


def findings_beside_numbers(rulebook: Rulebook, names: Sequence[str], run: Run) -> Findings:
    """The findings of some of the rules, or of none. The caller runs the rest."""
    size = sum(len(book.document.source.text) for book in rulebook.books)
    if sys.platform != "linux" or size < _WORTH_A_FORK or len(os.sched_getaffinity(0)) < 2:
        return {}
    survey = rulebook.survey
    ours, theirs = _share_out([book for book in rulebook.books if not survey.has_read(book)])
    # Both processes have these, so they are sent by their place in this list.
    common = [*survey.vocabulary.every_phrase, *(text for book in theirs for text in book.document.texts)]
    try:
        reading, writing = os.pipe()
        waiting = _queue(names)
        with warnings.catch_warnings():
            # Other threads only print progress or wait for the editor, and the copy does neither.
            warnings.simplefilter("ignore", DeprecationWarning)
            child = os.fork()
    except OSError:
        return {}
    if child == 0:
        os.close(reading)
        _work_and_send(rulebook, theirs, waiting, run, writing, common)
    os.close(writing)
    try:
        with open(reading, "rb") as pipe:
            for book in ours:
                survey.numbers(book)
            for book, numbers in zip(theirs, _receive(pipe, common) or (), strict=False):
                survey.adopt(book, numbers)
            rulebook.ledger  # noqa: B018
            findings = {name: run(rulebook, name) for name in waiting}
            return findings | (_receive(pipe, common) or {})
    finally:
        os.waitpid(child, 0)


def _queue(names: Sequence[str]) -> Iterator[str]:
    """Each name once, to whichever process asks first. The slow rules come late in the alphabet."""
    taking, filling = os.pipe()
    os.write(filling, bytes(reversed(range(len(names)))))
    os.close(filling)

    def take(queue: io.FileIO) -> Iterator[str]:
        with queue:
            while place := queue.read(1):
                yield names[place[0]]

    return take(io.FileIO(taking))


def _share_out(books: list[Book]) -> tuple[list[Book], list[Book]]:
    """The books for this process and for the copy, with about as many digits in each."""
    digits = {
        b.name: len(b.document.source.text.encode(errors="ignore").translate(None, _NOT_DIGITS))
        for b in books
    }
    ours: list[Book] = []
    theirs: list[Book] = []
    for book in sorted(books, key=lambda book: -digits[book.name]):
        is_ours = sum(digits[b.name] for b in ours) <= _SENDING * sum(digits[b.name] for b in theirs)
        (ours if is_ours else theirs).append(book)
    return ours, theirs


def _work_and_send(
    rulebook: Rulebook,
    books: list[Book],
    names: Iterator[str],
    run: Run,
    writing: int,
    common: Sequence[object],
) -> NoReturn:
    try:
        with open(writing, "wb") as pipe:
            _send(pipe, [rulebook.survey.numbers(book) for book in books], common)
            rulebook.__class__ = _WithoutNumbers
            findings: Findings = {}
            for name in names:
                with suppress(_NeedsNumbers):
                    findings[name] = run(rulebook, name)
            _send(pipe, findings, ())
    finally:
        os._exit(0)


def _send(pipe: BinaryIO, message: object, common: Sequence[object]) -> None:
    places = {id(shared): place for place, shared in enumerate(common)}

    class Pickler(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            return places.get(id(obj))

    # Whole, because a pipe holds little and its reader may still be busy.
    whole = io.BytesIO()
    Pickler(whole).dump(message)
    pipe.write(whole.getbuffer())
    pipe.flush()


def _receive(pipe: BinaryIO, common: Sequence[object]) -> Any:
    """None if the copy failed. Its work is then done here."""

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: int) -> object:
            return common[pid]

    try:
        return Unpickler(pipe).load()
    except (EOFError, pickle.UnpicklingError):
        return None
