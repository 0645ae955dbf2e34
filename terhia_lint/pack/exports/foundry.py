"""A Foundry VTT module: its manifest, and the documents that `fvtt package pack` makes compendiums of."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from terhia_lint.language.words import plural, slug
from terhia_lint.pack.exports.foundry_html import page_html, rollable_html, text_html
from terhia_lint.pack.exports.foundry_tables import rollable
from terhia_lint.pack.records import Record, dice_text
from terhia_lint.profile import GENERIC
from terhia_lint.workflow.atomic import write_atomically

_FLAG = "terhia-lint"
_COMPENDIUMS = {"journals": ("Rulebooks", "JournalEntry"), "tables": ("Roll tables", "RollTable")}
_CORE_VERSION = "12.331"  # a document that names none is migrated as if from the first
_DEEPEST_TITLE = 3
_SORT_STEP = 100_000


def export_foundry(pack: Record, folder: Path) -> str:
    own_game = pack["game"] != GENERIC or not pack["books"]
    title = pack["game"].title() if own_game else pack["books"][0]["title"] or pack["books"][0]["name"]
    module = "-".join([*re.findall("[a-z0-9]+", slug(title))[:6], "rules"])
    tables = list(rollable(pack))
    documents = {"journals": list(_journals(pack, module)), "tables": list(map(_roll_table, tables))}
    for name, listed in documents.items():
        _write_sources(folder / "src" / name, listed)
    filled = [name for name, listed in documents.items() if listed]
    _write_json(folder / "module.json", _manifest(pack, module, title, filled))
    counts = " and ".join(plural(len(listed), name[:-1]) for name, listed in documents.items())
    commands = [f"  npx @foundryvtt/foundryvtt-cli package pack {n} --in src/{n} --out packs" for n in filled]
    left_out = [
        f"Left out of the table {table['name']}: row {number}, whose roll could not be read."
        for table in tables
        for number, result in enumerate(table["results"], 1)
        if not result["roll"]
    ]
    return "\n".join(
        [
            *left_out,
            f"Wrote the module {module} to {folder.as_posix()}: {counts}. To pack it, run there:",
            *commands,
        ]
    )


def _manifest(pack: Record, module: str, title: str, compendiums: list[str]) -> Record:
    return {
        "id": module,
        "title": f"{title} rules",
        "description": "<br>".join(text_html(book["title"] or book["name"]) for book in pack["books"]),
        "version": _version(pack),
        "compatibility": {"minimum": _CORE_VERSION},
        "packs": [
            {"name": name, "label": label, "path": f"packs/{name}", "type": kind}
            for name, (label, kind) in _COMPENDIUMS.items()
            if name in compendiums
        ],
    }


def _version(pack: Record) -> str:
    """The books' versions, added part by part, so that it grows whenever one of them does."""
    versions = [re.findall("[0-9]{1,9}", book["version"] or "") for book in pack["books"]]
    totals = [sum(int(parts[place]) for parts in versions if place < len(parts)) for place in range(3)]
    return ".".join(map(str, totals)) if any(totals) else "1.0.0"


def _document_id(pack_id: str) -> str:
    """Sixteen letters and digits, as lasting as the pack's id, so that links in a world outlive an update."""
    return sha256(pack_id.encode(errors="replace")).hexdigest()[:16]


def _document(collection: str, *pack_ids: str) -> Record:
    """`pack_ids` runs from the outermost document to this one. The packer skips a document without `_key`."""
    ids = [_document_id(pack_id) for pack_id in pack_ids]
    return {
        "_id": ids[-1],
        "_key": f"!{collection}!{'.'.join(ids)}",
        "_stats": {"coreVersion": _CORE_VERSION},
        "flags": {_FLAG: {"id": pack_ids[-1]}},
    }


def _journals(pack: Record, module: str) -> Iterator[Record]:
    prefix = f"Compendium.{module}.journals.JournalEntry"
    uuids = {book["id"]: f"{prefix}.{_document_id(book['id'])}" for book in pack["books"]}
    sections = {
        b["id"]: [s for s in pack["sections"] if s["source"]["book"] == b["name"]] for b in pack["books"]
    }
    for book_id, listed in sections.items():
        uuids |= {s["id"]: f"{uuids[book_id]}.JournalEntryPage.{_document_id(s['id'])}" for s in listed}
    uuids |= {row["id"]: uuids[row["section"]] for row in pack["register_rows"] if row["section"] in uuids}
    tables = {table["id"]: table for table in pack["tables"]}
    for book in pack["books"]:
        pages = [
            {
                **_document("journal.pages", book["id"], section["id"]),
                "name": f"{section['number'] or ''} {section['title']}".strip() or book["name"],
                "type": "text",
                "title": {"show": True, "level": min(max(section["level"] - 1, 1), _DEEPEST_TITLE)},
                "text": {"format": 1, "content": page_html(section, tables, uuids)},
                "sort": index * _SORT_STEP,
            }
            for index, section in enumerate(sections[book["id"]], 1)
        ]
        name = book["title"] or book["name"]
        yield {**_document("journal", book["id"]), "name": name, "pages": pages, "categories": []}


def _roll_table(table: Record) -> Record:
    results = []
    for index, result in enumerate(table["results"]):
        if roll := result["roll"]:
            html = rollable_html(result["text"]).replace("\n", "<br>")
            results.append(
                {
                    **_document("tables.results", table["id"], f"{table['id']}/{index}"),
                    "type": "text",
                    "text": html,  # read by Foundry 12
                    "description": html,  # and by later versions
                    "range": [roll["min"], roll["max"]],
                    "weight": max(roll["max"] - roll["min"] + 1, 1),
                    "drawn": False,
                }
            )
    settings = {"formula": dice_text(table["die"]), "replacement": True, "displayRoll": True}
    return {**_document("tables", table["id"]), "name": table["name"], **settings, "results": results}


def _write_sources(folder: Path, documents: list[Record]) -> None:
    """What an earlier export left is removed, or it would be packed too. The user's own documents stay."""
    files = {folder / f"{slug(d['name'])[:40]}-{d['_id']}.json": d for d in documents}
    for file, document in files.items():
        _write_json(file, document)
    for file in set(folder.glob("*.json")) - files.keys():
        with suppress(OSError, ValueError, KeyError, TypeError):
            if file.stem.endswith("-" + _document_id(json.loads(file.read_bytes())["flags"][_FLAG]["id"])):
                file.unlink()


def _write_json(file: Path, document: Record) -> None:
    write_atomically(file, f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode(errors="replace"))
