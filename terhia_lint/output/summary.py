"""What a run verified, in figures."""

from collections import Counter
from typing import Any, get_args

from terhia_lint.claims.records import STATES
from terhia_lint.language.words import plural
from terhia_lint.references.records import Status
from terhia_lint.workflow.checking import Result

_ENTRY_FIELDS = ("rule", "book", "section", "found")
_BOOKS_NAMED = 5


def summarise(result: Result) -> dict[str, Any]:
    rulebook = result.rulebook
    statuses = Counter(reference.status for reference in rulebook.references)
    states = Counter(reading.state for reading in rulebook.claims.readings)
    return {
        "errors": result.total("error"),
        "warnings": result.total("warning"),
        "infos": result.total("info"),
        "suppressed": result.suppressed,
        "baselined": result.baselined,
        "unneeded_baseline_entries": [
            {"fingerprint": fingerprint, **{key: getattr(identity, key) for key in _ENTRY_FIELDS}}
            for fingerprint, identity, _ in result.unneeded
        ],
        "fixed": len(result.fixed),
        "profile": rulebook.profile.name,
        "files": [{"book": book.name, "path": book.path} for book in rulebook.books],
        "compared": comparison_of(result),
        "references": {status: statuses[status] for status in get_args(Status)},
        "register_rows": len(rulebook.targets.rows),
        "numbers": {state: states[state] for state in STATES},
    }


def comparison_of(result: Result) -> dict[str, Any]:
    since, books = result.rulebook.since, result.rulebook.books
    old = {book.name: book for book in since.books} if since else {}
    return {
        "with": since.label if since else None,
        "commit": result.earlier.commit,
        "changed": [book.name for book in books if old.get(book.name, book) != book],
        "new": [book.name for book in books if since and book.name not in old],
        "note": result.earlier.note,
    }


def comparison_line(compared: dict[str, Any]) -> str:
    """The summary's `compared`, in words."""
    label, commit, note = compared["with"], compared["commit"], compared["note"]
    if label is None:
        return "Not compared with an earlier edition" + (f": {note}" if note else "")
    if commit and not commit.startswith(label):
        label += f" ({commit[:7]})"
    parts = [
        f"{', '.join(names) if len(names) <= _BOOKS_NAMED else plural(len(names), 'book')} {state}"
        for state in ("changed", "new")
        if (names := compared[state])
    ]
    return f"Compared with {label}: " + "; ".join(filter(None, [*(parts or ["no book changed"]), note]))
