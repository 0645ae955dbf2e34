"""While this process reads the numbers, a forked copy of it runs the rules that need none."""

import os
import pickle
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.values.ledger import Ledger

Findings = dict[str, list[Diagnostic]]
Run = Callable[[Rulebook, str], list[Diagnostic]]
_WORTH_A_FORK = 200_000  # characters


class _NeedsNumbers(Exception):
    pass


class _WithoutNumbers(Rulebook):
    @property
    def ledger(self) -> Ledger:
        raise _NeedsNumbers


def findings_beside_numbers(rulebook: Rulebook, names: Sequence[str], run: Run) -> Findings:
    """The findings of some of the rules, or of none. The caller runs the rest, and so meets any error."""
    size = sum(len(book.document.source.text) for book in rulebook.books)
    if sys.platform != "linux" or size < _WORTH_A_FORK or len(os.sched_getaffinity(0)) < 2:
        return {}
    rulebook.references  # noqa: B018 (worked out once, for both processes)
    try:
        reading, writing = os.pipe()
        with warnings.catch_warnings():
            # Other threads only print progress or wait for the editor, and the copy does neither.
            warnings.simplefilter("ignore", DeprecationWarning)
            child = os.fork()
    except OSError:
        return {}
    if child == 0:
        os.close(reading)
        _run_and_send(rulebook, names, run, writing)
    os.close(writing)
    try:
        with open(reading, "rb") as pipe:
            rulebook.ledger  # noqa: B018
            sent = pipe.read()
    finally:
        _, status = os.waitpid(child, 0)
    return pickle.loads(sent) if status == 0 else {}


def _run_and_send(rulebook: Rulebook, names: Sequence[str], run: Run, writing: int) -> NoReturn:
    status = 1
    try:
        rulebook.__class__ = _WithoutNumbers
        findings: Findings = {}
        for name in names:
            with suppress(_NeedsNumbers):
                findings[name] = run(rulebook, name)
        with open(writing, "wb") as pipe:
            pickle.dump(findings, pipe)
        status = 0
    finally:
        os._exit(status)
