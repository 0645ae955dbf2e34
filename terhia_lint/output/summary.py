"""What a run verified, in figures."""

from collections import Counter
from typing import Any, get_args

from terhia_lint.claims.records import STATES
from terhia_lint.references.records import Status
from terhia_lint.workflow.checking import Result

_ENTRY_FIELDS = ("rule", "book", "section", "found")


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
            for fingerprint, identity in result.unneeded
        ],
        "fixed": len(result.fixed),
        "profile": rulebook.profile.name,
        "files": [{"book": book.name, "path": book.path} for book in rulebook.books],
        "references": {status: statuses[status] for status in get_args(Status)},
        "register_rows": len(rulebook.targets.rows),
        "numbers": {state: states[state] for state in STATES},
    }
