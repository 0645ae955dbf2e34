"""The checker's findings, with the paths that the pack uses."""

from collections.abc import Sequence
from pathlib import PurePath

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.records import Record
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span


def diagnostic_records(found: Sequence[Diagnostic], rulebook: Rulebook, addresses: Addresses) -> list[Record]:
    paths = {book.path: addresses.paths[book.name] for book in rulebook.books}

    def place(span: Span) -> Record:
        return {**span._asdict(), "path": paths.get(span.path) or PurePath(span.path).name}

    def portable(message: str) -> str:
        for shown, path in paths.items():
            if shown != path and shown in message:
                message = message.replace(shown, path)
        return message

    records = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            **place(finding.span),
            "message": portable(finding.message),
            "found": finding.found,
            "expected": finding.expected,
            "related": [
                {**place(other.span), "message": portable(other.message)} for other in finding.related
            ],
            "fingerprint": finding.fingerprint,
        }
        for finding in found
    ]
    return sorted(records, key=lambda r: (r["path"], r["line"], r["column"], r["rule"], r["message"]))
