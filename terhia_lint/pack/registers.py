"""Register rows: what was decided, where it applies, and what has replaced it."""

from collections.abc import Iterable, Sequence

from terhia_lint.document.text import Text
from terhia_lint.model.history.rows import RowHistory
from terhia_lint.pack.addresses import Addresses
from terhia_lint.pack.records import Record
from terhia_lint.references.records import Reference, Target
from terhia_lint.rulebook import Rulebook


def register_records(rulebook: Rulebook, addresses: Addresses) -> dict[Target, Record]:
    history = rulebook.model.history.rows
    records = {row: _record(row, rulebook, addresses, history) for row in rulebook.targets.rows}
    cited = {row: _citing(row.texts, rulebook, "row") for row in records}

    def join(row: Target, field: str, other: Target, inverse: str) -> None:
        for one, key, another in ((row, field, other), (other, inverse, row)):
            if records[another]["id"] not in records[one][key]:
                records[one][key].append(records[another]["id"])

    replacing = {found.said_at for found in history.supersessions}
    for older, newer, _, _ in history.supersessions:
        if newer:
            join(newer, "supersedes", older, "superseded_by")
            records[older]["status"] = "superseded"
    for row, references in cited.items():
        for reference in references:
            other = reference.target
            if other is None or other.book == row.book or reference in replacing:
                continue
            if reference.citation.text is _cell(row, "Where") or any(b.target is row for b in cited[other]):
                join(row, "twins", other, "twins")
    return records


def _record(row: Target, rulebook: Rulebook, addresses: Addresses, history: RowHistory) -> Record:
    cells = row.texts
    header = row.row.table.header if row.row else []
    where = _cell(row, "Where")
    places = _citing([where] if where else cells[1:2], rulebook, "section", "item")
    return {
        "id": addresses.ids.rows[row],
        "register": row.key.rstrip("0123456789"),
        "title": row.title,
        "status": history.status(row.row) if row.row else "open",
        "ruling": ", ".join(history.rulings(row.row) if row.row else ()) or None,
        "places": _unique(
            addresses.ids.of_target(target)
            for place in places
            for target in (*place.between, place.target)
            if target
        ),
        "twins": [],
        "supersedes": [],
        "superseded_by": [],
        "cells": [{"column": h.plain, "text": c.plain} for h, c in zip(header[1:], cells[1:], strict=False)],
        "section": addresses.ids.sections[row.section],
        "source": addresses.source(row.book, cells[0].line),
    }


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
