"""Register rows: what was decided, where it applies, and what has replaced it."""

import re
from collections.abc import Iterable, Sequence

from terhia_lint.document.text import Text
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.records import Record
from terhia_lint.references.records import Reference, Target
from terhia_lint.rulebook import Rulebook

_STATUSES = "ruled|ratified|confirmed|amended|rejected|withdrawn|superseded"
_STATUS_CELL = re.compile(rf"\b(open|{_STATUSES})\b", re.IGNORECASE)
# Outside a Status column the word counts only as a mark of its own: "Ruled (R2): …".
_STATUS_NOTE = re.compile(rf"(?:^|[.;] )({_STATUSES.title()})(?= \(|[.:]|$)")
_RULINGS = re.compile(rf"\b(?:{_STATUSES}) \(([A-Z]+\d[^()]{{0,40}})\)", re.IGNORECASE)
_RULING = re.compile(r"\b[A-Z]+\d+\b")
_SUPERSESSION = re.compile(r"\bsupersed(?:es|ing|(?P<by>ed (?:by|in)))\b[^.;:]{0,40}$", re.IGNORECASE)


def register_records(rulebook: Rulebook, addresses: Addresses) -> dict[Target, Record]:
    records = {row: _record(row, rulebook, addresses) for row in rulebook.targets.rows}
    cited = {row: _citing(row.texts, rulebook, "row") for row in records}

    def join(row: Target, field: str, other: Target, inverse: str) -> None:
        for one, key, another in ((row, field, other), (other, inverse, row)):
            if records[another]["id"] not in records[one][key]:
                records[one][key].append(records[another]["id"])

    for row, references in cited.items():
        for reference in references:
            other, citation = reference.target, reference.citation
            if other is None or other is row:
                continue
            before = citation.text.folded[max(0, citation.start - 60) : citation.start]
            if replaced := _SUPERSESSION.search(before):
                newer, older = (other, row) if replaced["by"] else (row, other)
                join(newer, "supersedes", older, "superseded_by")
                records[older]["status"] = "superseded"
            elif other.book != row.book and (
                citation.text is _cell(row, "Where") or any(back.target is row for back in cited[other])
            ):
                join(row, "twins", other, "twins")
    return records


def _record(row: Target, rulebook: Rulebook, addresses: Addresses) -> Record:
    cells = row.texts
    header = row.row.table.header if row.row else []
    where = _cell(row, "Where")
    places = _citing([where] if where else cells[1:2], rulebook, "section", "item")
    rulings = _unique(r for cell in cells for m in _RULINGS.findall(cell.folded) for r in _RULING.findall(m))
    return {
        "id": addresses.rows[row],
        "register": row.key.rstrip("0123456789"),
        "title": row.title,
        "status": _status(row),
        "ruling": ", ".join(rulings) or None,
        "places": _unique(
            addresses.target_id(target)
            for place in places
            for target in (*place.between, place.target)
            if target
        ),
        "twins": [],
        "supersedes": [],
        "superseded_by": [],
        "cells": [{"column": h.plain, "text": c.plain} for h, c in zip(header[1:], cells[1:], strict=False)],
        "section": addresses.sections[row.section],
        "source": addresses.source(row.book, cells[0].line),
    }


def _status(row: Target) -> str:
    if cell := _cell(row, "Status"):
        found = _unique(word.lower() for word in _STATUS_CELL.findall(cell.folded))
        if len(found) > 1 and "open" in found:
            return "partly ruled"
        return found[-1] if found else "open" if len(cell.plain) < 2 else "other"
    notes = [word.lower() for cell in row.texts[1:] for word in _STATUS_NOTE.findall(cell.folded)]
    return notes[-1] if notes else "open"


def _cell(row: Target, column: str) -> Text | None:
    return row.row.cell(column) if row.row else None


def _citing(texts: Sequence[Text], rulebook: Rulebook, *kinds: str) -> list[Reference]:
    return [
        reference
        for text in texts
        for reference in rulebook.references_in.get(text, ())
        if reference.target and reference.target.kind in kinds
    ]


def _unique(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
