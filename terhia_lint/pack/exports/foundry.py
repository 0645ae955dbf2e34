"""A Foundry VTT module: its manifest, and the documents that `fvtt package pack` makes compendiums of."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from terhia_lint.language.dice import read_dice
from terhia_lint.language.words import plural, slug
from terhia_lint.pack.exports.foundry_html import page_html, text_html
from terhia_lint.pack.records import Record, dice_text
from terhia_lint.profile import GENERIC
from terhia_lint.workflow.atomic import write_atomically

_FLAG = "terhia-lint"
_COMPENDIUMS = {"journals": ("Rulebooks", "JournalEntry"), "tables": ("Roll tables", "RollTable")}
_FACES = re.compile(r"(\d{1,3})(?: ?[-–−] ?(\d{1,3}))?")
_DEEPEST_TITLE = 3
_SORT_STEP = 100_000


def export_foundry(pack: Record, folder: Path) -> str:
    own_game = pack["game"] != GENERIC or not pack["books"]
    title = pack["game"].title() if own_game else pack["books"][0]["title"] or pack["books"][0]["name"]
    module = "-".join([*re.findall("[a-z0-9]+", slug(title))[:6], "rules"])
    documents = {"journals": list(_journals(pack, module)), "tables": list(map(_roll_table, _rollable(pack)))}
    for name, listed in documents.items():
        _write_sources(folder / "src" / name, listed)
    filled = [name for name, listed in documents.items() if listed]
    _write_json(folder / "module.json", _manifest(pack, module, title, filled))
    counts = " and ".join(plural(len(listed), name[:-1]) for name, listed in documents.items())
    commands = [f"  npx @foundryvtt/foundryvtt-cli package pack {n} --in src/{n} --out packs" for n in filled]
    return "\n".join(
        [f"Wrote the module {module} to {folder.as_posix()}: {counts}. To pack it, run there:", *commands]
    )


def _manifest(pack: Record, module: str, title: str, compendiums: list[str]) -> Record:
    return {
        "id": module,
        "title": f"{title} rules",
        "description": "<br>".join(text_html(book["title"] or book["name"]) for book in pack["books"]),
        # Foundry compares versions part by part, so this grows whenever a book's does.
        "version": ".".join(book["version"] for book in pack["books"] if book["version"]) or "1",
        "compatibility": {"minimum": "12"},
        "packs": [
            {"name": name, "label": label, "path": f"packs/{name}", "type": kind}
            for name, (label, kind) in _COMPENDIUMS.items()
            if name in compendiums
        ],
    }


def _document_id(pack_id: str) -> str:
    """Sixteen letters and digits, as lasting as the pack's id, so that links in a world outlive an update."""
    return sha256(pack_id.encode(errors="replace")).hexdigest()[:16]


def _document(collection: str, *pack_ids: str) -> Record:
    """`pack_ids` runs from the outermost document to this one. The packer skips a document without `_key`."""
    ids = [_document_id(pack_id) for pack_id in pack_ids]
    return {"_id": ids[-1], "_key": f"!{collection}!{'.'.join(ids)}", "flags": {_FLAG: {"id": pack_ids[-1]}}}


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


def _rollable(pack: Record) -> Iterator[Record]:
    """A game's own roll tables or, where it has no readers, every table that stands under a die."""
    if own := [table for table in pack["entities"].get("roll_tables", ()) if table.get("die")]:
        yield from own
        return
    titles = {section["id"]: section["title"] for section in pack["sections"]}
    for table in pack["tables"]:
        if die := read_dice(next(iter(table["columns"]), "")):
            results = [
                {"roll": _faces(row["cells"][0]), "text": "\n".join(row["cells"][1:])}
                for row in table["rows"]
                if row["cells"]
            ]
            dice = {"count": die.number, "sides": die.sides, "modifier": die.modifier}
            yield {
                "id": table["id"],
                "name": titles.get(table["section"]) or die[0],
                "die": dice,
                "results": results,
            }


def _faces(cell: str) -> Record | None:
    match = _FACES.fullmatch(cell)
    ends = [100 if end == "00" else int(end) for end in match.groups() if end] if match else []
    return {"min": min(ends), "max": max(ends)} if ends else None


def _roll_table(table: Record) -> Record:
    results = []
    for index, result in enumerate(table["results"]):
        if roll := result["roll"]:
            html = text_html(result["text"]).replace("\n", "<br>")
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
