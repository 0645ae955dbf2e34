import json
import shutil

import pytest
from pack_support import BOOKS, TEXTS, compiled, edited, fields
from support import FILE_OF, SAMPLE, run, write_files

FAULTY = edited("(§1.1).", "(§1.9).")


def test_same_bytes_wherever_the_books_lie(tmp_path):
    write_files(tmp_path / "flat", FAULTY)
    write_files(tmp_path / "deep", {FILE_OF["PG"]: FAULTY["PG"], f"a b/c/{FILE_OF['GMG']}": FAULTY["GMG"]})
    run(tmp_path / "flat", "compile", "--out", tmp_path / "one")
    run(tmp_path, "compile", tmp_path / "deep", "--out", "two")
    assert (tmp_path / "one/rules-pack.json").read_bytes() == (tmp_path / "two/rules-pack.json").read_bytes()


def test_other_games_get_lists_and_terms_and_keep_their_folders(tmp_path):
    rules = "# Skiff\n\nBring:\n\n- oars\n- rope\n\n**Bail.** Remove one water.\n\n**Row.** Move two.\n"
    pack = compiled(tmp_path, {"rules.md": rules, "extra/rules.md": "# More\n"})
    assert sorted(book["path"] for book in pack["books"]) == ["extra/rules.md", "rules.md"]
    assert [term["name"] for term in pack["entities"]["terms"]] == ["Bail", "Row"]
    assert pack["entities"]["lists"][0]["values"] == {"1": "oars", "2": "rope"}


def test_repeated_and_wordless_headings_get_distinct_ids(tmp_path):
    pack = compiled(tmp_path, {"rules.md": "Opening.\n\n## Notes\n\n## Notes\n\n## ???\n"})
    names = [section["id"].removeprefix("sections/rules") for section in pack["sections"]]
    assert names == ["", "/notes", "/notes~2", "/untitled"]


def test_register_rows(pack):
    assert fields(pack["H1"], "status", "ruling", "places", "twins") == [
        "ruled",
        "R2",
        ["sections/pg/ranks"],
        ["G2"],
    ]
    assert fields(pack["G2"], "status", "ruling", "twins") == ["ruled", "R2", ["H1"]]
    assert fields(pack["G1"], "status", "superseded_by", "twins") == ["superseded", ["H2"], []]
    assert fields(pack["H2"], "status", "supersedes") == ["open", ["G1"]]


def test_faulty_books_compile_and_say_so(tmp_path):
    result = run(write_files(tmp_path, FAULTY), "compile")
    assert result.exit_code == 0
    assert "error" in result.stdout
    pack = json.loads((tmp_path / "build/rules-pack.json").read_bytes())
    assert ["missing", None] in [fields(reference, "status", "target") for reference in pack["references"]]


def test_strict_leaves_the_previous_pack(tmp_path):
    write_files(tmp_path, {"rules.md": "# Skiff\n\n## 1. Oars\n\nSee §1.\n"})
    assert run(tmp_path, "compile", "--strict").exit_code == 0
    before = (tmp_path / "build/rules-pack.json").read_bytes()
    write_files(tmp_path, {"rules.md": "# Skiff\n\n## 1. Oars\n\n### 1.1 Blades\n\nSee §1.4.\n"})
    result = run(tmp_path, "compile", "--strict")
    assert result.exit_code == 1
    assert "rules.md:7" in result.stdout
    assert [file.read_bytes() for file in (tmp_path / "build").iterdir()] == [before]


def test_unwritable_folder_is_an_input_error(tmp_path):
    result = run(write_files(tmp_path, {**TEXTS, "taken": ""}), "compile", "--out", "taken/out")
    assert result.exit_code == 2
    assert "cannot be written" in result.stderr


@pytest.mark.parametrize("books", [SAMPLE, BOOKS])
def test_every_entry_of_a_small_edition_is_read(tmp_path, books):
    shutil.copytree(books, tmp_path / "books")
    records = [record for listed in compiled(tmp_path, {})["entities"].values() for record in listed]
    assert len(records) > 20
    assert [record["id"] for record in records if record["unread"]] == []


STALE = edited("Cohesion 30", "Cohesion 24")


def test_disputed_value_is_written_as_printed_and_marked(tmp_path):
    pack = compiled(tmp_path, STALE)
    (mob,) = pack["entities"]["mobs"]
    assert mob["cohesion"] == 24
    (dispute,) = mob["disputed"]
    assert fields(dispute, "field", "found", "expected") == ["cohesion", "24", "30"]
    assert dispute["fingerprint"] in [finding["fingerprint"] for finding in pack["diagnostics"]]
    assert [s["disputed"][0]["found"] for s in pack["sections"] if s["id"] == mob["section"]] == ["24"]
    assert "disputed: written as printed" in run(tmp_path, "compile").stdout


def test_baseline_hides_nothing_from_the_pack(tmp_path):
    before = compiled(tmp_path, STALE)
    run(tmp_path, "check", "--write-baseline")
    assert run(tmp_path, "check").exit_code == 0
    assert compiled(tmp_path, {}) == before
    assert run(tmp_path, "compile", "--strict").exit_code == 1


def test_fact_points_at_the_line_that_decides_it(pack):
    printed = [fact for fact in pack.data["facts"] if fact["value"] == 44 and not fact["derived"]]
    assert ["Vigor", pack["tiers/novice"]["source"]] in [fields(fact, "name", "source") for fact in printed]


def test_configured_kind_joins_the_games_own(tmp_path):
    config = '[entities.{}]\nfrom = "table"\nheading = "Weather"\n'
    entities = compiled(tmp_path, {**TEXTS, "terhia-lint.toml": config.format("skies")})["entities"]
    assert entities["skies"][0]["values"]["Sky"] == "Rain"
    assert entities["abilities"]
    result = run(write_files(tmp_path, {"terhia-lint.toml": config.format("mobs")}), "compile")
    assert result.exit_code == 2
    assert "one of the game's own kinds" in result.stderr
