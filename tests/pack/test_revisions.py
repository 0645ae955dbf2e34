import json

import pytest
from jsonschema import Draft202012Validator
from pack_support import TEXTS, compiled, edited
from released.stored import stored
from support import FILE_OF, REAL_BOOKS, ROOT, run, write_files

from terhia_lint import api
from terhia_lint.pack.records import all_records

SAMPLE = {name: (ROOT / "sources" / FILE_OF[name]).read_text("utf-8") for name in ("PG", "GMG", "GB")}


@pytest.mark.parametrize("folder", [ROOT / "sources", ROOT / "examples" / "ferry", REAL_BOOKS])
def test_first_revision_fits_the_released_schema_and_its_ids_stay(folder):
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    books = api.load_books(folder)
    first, latest = api.compile_pack(books, revision=1), api.compile_pack(books)
    Draft202012Validator(stored("schemas/rules-pack")).validate(first.data)
    assert (latest.data["schema_version"], latest.data["schema_revision"]) == (1, 2)
    for record in all_records(first.data):
        assert latest[record["id"]].get("value") == record.get("value")
        assert all(origin in first for origin in record["backlinks"])
    assert [fact["id"] for fact in latest.data["facts"] if "~" in fact["id"]] == []


def test_previous_ids_follow_renames_through_several_packs(tmp_path):
    compiled(tmp_path, TEXTS)
    compiled(tmp_path, edited("**Overwind**", "**Hum**", "2. Hexes", "2. Curses"), "--previous", "build")
    pack = api.Pack(compiled(tmp_path, edited("**Overwind**", "**Drone**"), "--previous", "build"))
    assert pack["abilities/tinker/overwind"] is pack["abilities/tinker/hum"] is pack["abilities/tinker/drone"]
    assert pack["sections/pg/curses"]["title"] == "Hexes"


def test_second_entry_of_a_name_takes_no_id(tmp_path):
    before = api.Pack(compiled(tmp_path, SAMPLE))["stat_blocks/novice-brute"]
    lines = SAMPLE["GMG"].split("\n")
    row = lines[before["source"]["line"] - 1]
    second = row.replace(before["examples"][0], "Mill ox")
    books = SAMPLE | {"GMG": SAMPLE["GMG"].replace(row, f"{second}\n{row}")}
    pack = api.Pack(compiled(tmp_path, books, "--previous", "build"))
    assert pack["stat_blocks/novice-brute"]["examples"] == before["examples"]
    newcomer, _ = (block for block in pack.entities("stat_blocks") if block["name"] == "Novice Brute")
    assert newcomer["id"].startswith("stat_blocks/novice-brute/mill-ox")


@pytest.mark.parametrize("options", ["--previous absent", "--revision 3", "--previous build --revision 1"])
def test_wrong_options_leave_the_pack(tmp_path, options):
    before = compiled(tmp_path, TEXTS)
    assert run(tmp_path, "compile", *options.split()).exit_code == 2
    assert json.loads((tmp_path / "build/rules-pack.json").read_bytes()) == before


def test_newer_revision_is_refused(tmp_path, pack):
    with pytest.raises(api.InputError, match="revision 3"):
        api.open_pack(api.Pack({**pack.data, "schema_revision": 3}).save(tmp_path))


def test_declared_kind_keeps_a_name_that_the_game_took_later(tmp_path):
    own = '[entities.summons]\nfrom = "table"\ncolumns = ["Join", "Schools"]\n'
    for options in ([], ["--revision", "1"]):
        [record] = compiled(tmp_path, {**TEXTS, "terhia-lint.toml": own}, *options)["entities"]["summons"]
        assert record["name"] == "Boiler" and record["values"]


def test_licence_of_a_book_outweighs_its_folder(tmp_path):
    files = {"a.md": "# A\n\nThis book is licensed under CC BY-SA 4.0.\n", "b.md": "# B\n"}
    assert [book["licence"] for book in compiled(tmp_path, files)["books"]][1] is None
    write_files(tmp_path, {"LICENSE": "MIT License\n\nCopyright the ferry guild\n"})
    licences = [book["licence"] for book in compiled(tmp_path, files)["books"]]
    assert [(one["spdx"], one["file"]) for one in licences] == [("CC-BY-SA-4.0", "a.md"), ("MIT", "LICENSE")]


def test_foundry_keeps_open_rows_and_rolls_dice(tmp_path):
    rows = (
        "| d6 | Catch |\n|--|--|\n| 1 or less | Boot |\n| 2–4 | 2d4 eels |\n| 5+ | Pike |\n| odd | Gull |\n"
    )
    write_files(tmp_path, {"a.md": f"# Nets v1.2\n\nHaul 3d6 + 1, not `1d4` or @x[1d8].\n\n{rows}"})
    assert "row 4, whose roll could not be read" in run(tmp_path, "export", "foundry").output
    [table], [journal] = (
        [json.loads(file.read_bytes()) for file in (tmp_path / "build/foundry/src" / name).iterdir()]
        for name in ("tables", "journals")
    )
    assert [result["range"] for result in table["results"]] == [[1, 1], [2, 4], [5, 6]]
    assert table["results"][1]["text"] == "[[/r 2d4]]{2d4} eels"
    page = journal["pages"][-1]
    assert "[[/r 3d6+1]]{3d6 + 1}, not <code>1d4</code> or @<wbr>x[1d8]" in page["text"]["content"]
    assert all(one["_stats"]["coreVersion"] for one in (table, journal, page, *table["results"]))
    assert json.loads((tmp_path / "build/foundry/module.json").read_bytes())["version"] == "1.2.0"


def test_fraction_in_a_whole_field_is_unread(tmp_path):
    pack = api.Pack(compiled(tmp_path, edited("| 4 Toxin |", "| 2.5 Toxin |")))
    assert (pack["hexes/rusting"]["damage"], pack["hexes/rusting"]["unread"]) == (None, ["damage"])
