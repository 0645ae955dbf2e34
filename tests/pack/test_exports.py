import csv
import json
import os
import re
import subprocess

import pytest
from pack_support import BOOKS, edited
from support import NODE_MODULES, REAL_BOOKS, needs_node, needs_shared, run, write_files


def documents(folder):
    return {(found := json.loads(file.read_bytes()))["_id"]: found for file in folder.glob("*.json")}


def exported(folder, target, *paths):
    result = run(folder, "export", target, *paths)
    assert result.exit_code == 0, result.output
    return folder / "build" / target


def pages(module):
    return [page for journal in documents(module / "src/journals").values() for page in journal["pages"]]


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@needs_node
@pytest.mark.parametrize("books", [BOOKS, pytest.param(REAL_BOOKS, marks=needs_shared)])
def test_foundry_cli_loses_no_document_and_every_link_lands(tmp_path, books):
    module = exported(tmp_path, "foundry", books)
    manifest = json.loads((module / "module.json").read_bytes())
    # The tool keeps its settings in the home folder.
    (tmp_path / ".local/share").mkdir(parents=True)
    settings = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    assert [compendium["name"] for compendium in manifest["packs"]] == ["journals", "tables"]
    for name in ("journals", "tables"):
        for action, source, out in (("pack", f"src/{name}", "packs"), ("unpack", "packs", f"again/{name}")):
            command = [NODE_MODULES / ".bin/fvtt", "package", action, name, "--in", source, "--out", out]
            subprocess.run(command, cwd=module, env=settings, check=True, capture_output=True)
        assert documents(module / "again" / name) == documents(module / "src" / name) != {}
    assert all((module / compendium["path"]).is_dir() for compendium in manifest["packs"])

    prefix = f"Compendium.{manifest['id']}.journals.JournalEntry."
    known = {prefix + key for key in documents(module / "src/journals")}
    known |= {
        prefix + page["_key"].split("!")[2].replace(".", ".JournalEntryPage.") for page in pages(module)
    }
    links = {
        link for page in pages(module) for link in re.findall(r"@UUID\[(.*?)\]", page["text"]["content"])
    }
    assert links
    assert links <= known


def test_citation_links_to_its_page(tmp_path):
    by_name = {page["name"]: page for page in pages(exported(tmp_path, "foundry", BOOKS))}
    assert f"{by_name['1.1 Tier table']['_id']}]{{§1.1}}" in by_name["1.2 Roles"]["text"]["content"]


def test_text_stays_text_in_a_journal(tmp_path):
    write_files(
        tmp_path, {"rules.md": "# Skiff\n\n**Write** `<b> & [[/r 1d6]] @UUID[x]`.\n\n- a\n  - b\n- c\n"}
    )
    (page,) = pages(exported(tmp_path, "foundry"))
    assert page["text"]["content"] == (
        "<p><strong>Write</strong> <code>&lt;b&gt; &amp; [<wbr>[/r 1d6]] @<wbr>UUID[x]</code>.</p>\n"
        "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"
    )


def test_any_games_die_table_is_rollable(tmp_path):
    write_files(
        tmp_path, {"rules.md": "# Catch\n\n| d100 | Fish |\n|--|--|\n| 01–90 | Eel |\n| 91–00 | Boot |\n"}
    )
    (table,) = documents(exported(tmp_path, "foundry") / "src/tables").values()
    assert table["formula"] == "1d100"
    assert [(result["range"], result["text"]) for result in table["results"]] == [
        ([1, 90], "Eel"),
        ([91, 100], "Boot"),
    ]


def test_new_export_drops_its_old_documents_and_keeps_the_users(tmp_path):
    tables = exported(tmp_path, "foundry", BOOKS) / "src/tables"
    (tables / "mine.json").write_bytes(next(tables.iterdir()).read_bytes().replace(b'"_id": "', b'"_id": "x'))
    exported(tmp_path, "foundry", write_files(tmp_path / "new", edited("2.5 Weather", "2.5 Skies")))
    assert sorted(file.name.split("-")[0] for file in tables.iterdir()) == ["mine.json", "skies"]


def test_csv_has_a_file_for_each_kind(tmp_path, pack):
    folder = exported(tmp_path, "csv", pack.save(tmp_path))
    for kind, records in pack.data["entities"].items():
        assert [row["id"] for row in rows(folder / f"{kind}.csv")] == [record["id"] for record in records]
    brute = rows(folder / "roles.csv")[0]
    assert (brute["guard_modifier"], brute["speed.max"]) == ("-1", "5")


@pytest.mark.parametrize("text", ["=1+1", "+2 Guard", "-1 Speed", "@home", "1-4"])
def test_csv_text_is_never_a_formula_or_a_date(tmp_path, text):
    write_files(tmp_path, edited("Steam everywhere", text))
    assert rows(exported(tmp_path, "csv") / "joins.csv")[0]["effect"] == f"'{text}"
