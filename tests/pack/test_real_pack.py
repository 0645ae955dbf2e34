import re
import shutil
import subprocess
import sys

from jsonschema import Draft202012Validator
from support import REAL_BOOKS

from terhia_lint.language.words import slug
from terhia_lint.loading.schemas import load_schema
from terhia_lint.pack.records import all_records

COUNTS = {
    "classes": 12, "abilities": 261, "core_forms": 48, "readings": 12, "talents": 10, "boons": 11,
    "joins": 10, "weapons": 11, "stat_blocks": 28, "mobs": 3, "beasts": 8, "relics": 15, "contracts": 4,
    "cultures": 6, "homelands": 12, "factions": 12,
}  # fmt: skip


def strings(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)
    elif isinstance(value, str):
        yield value


def test_counts(real_pack):
    assert {kind: len(real_pack.entities(kind)) for kind in COUNTS} == COUNTS
    assert [found for found in real_pack.data["diagnostics"] if found["rule"] == "unread-entry"] == []


def test_jsonschema_accepts_it(real_pack):
    Draft202012Validator(load_schema("rules-pack")).validate(real_pack.data)


def test_ids_are_unique_and_every_link_resolves(real_pack):
    ids = [record["id"] for record in all_records(real_pack.data)]
    assert len(ids) == len(set(ids))
    shape = re.compile(rf"(?:{'|'.join({name.partition('/')[0] for name in ids if '/' in name})})/\S+")
    links = set(filter(shape.fullmatch, strings(real_pack.data)))
    links |= {reference["target"] for reference in real_pack.data["references"] if reference["target"]}
    assert len(links) > 1000
    assert links <= set(ids)


def test_every_source_line_holds_its_record(real_pack):
    data = real_pack.data
    lines = {b["path"]: (REAL_BOOKS / b["path"]).read_text("utf-8").split("\n") for b in data["books"]}
    wanted = [(r, r["text"].split("\n")[0]) for records in data["entities"].values() for r in records]
    wanted += [(section, section["title"]) for section in data["sections"]]
    wanted += [(table, " ".join(table["columns"])) for table in data["tables"]]
    wanted += [(row, row["id"]) for row in data["register_rows"]]
    for record, words in wanted:
        line = lines[record["source"]["path"]][record["source"]["line"] - 1]
        assert slug(words.replace("*", "")) in slug(line.replace("*", "")), record["id"]


def test_same_bytes_from_another_folder(tmp_path, real_pack):
    shutil.copytree(REAL_BOOKS, tmp_path / "far" / "away")
    command = [sys.executable, "-m", "terhia_lint", "compile", "away"]
    subprocess.run(command, cwd=tmp_path / "far", check=True, capture_output=True)
    assert (tmp_path / "far/build/rules-pack.json").read_bytes() == real_pack.save(tmp_path).read_bytes()
