"""Configurations, baselines and packs stored with the release open, whole."""

import csv
import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from released.schema_examples import examples
from released.stored import EDITIONS, baseline_in, lay_out, pack_file, stored
from released.surface import invoke

from terhia_lint import api

RELEASED_FINDINGS = stored("surface")["findings"]
UNHIDDEN = "check --format json --no-baseline"


def holds(now, then):
    """Is all of `then` in `now`? A record may have gained fields."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check(folder, *arguments):
    return json.loads(invoke(folder, "check", "--format", "json", *arguments).stdout)


def test_configuration_that_init_wrote_finds_its_books(outputs):
    summary = outputs["sample"][UNHIDDEN]["summary"]
    assert summary["profile"] == "terhia"
    assert {file["book"] for file in summary["files"]} == {"PG", "GMG", "GB"}


def test_settings_and_game_description_take_effect(outputs):
    report = outputs["kilns"][UNHIDDEN]
    assert {file["book"] for file in report["summary"]["files"]} == {"Lore", "Rules", "Almanac"}
    severities = {finding["rule"]: finding["severity"] for finding in report["diagnostics"]}
    assert holds(severities, {"missing-target": "warning", "wrong-target": "error", "empty-lead-in": "info"})
    assert "missing-entities" in severities and "skipped-number" not in severities
    # Each of these can be found only through a table of the configuration.
    assert {(finding["rule"], finding["found"]) for finding in report["diagnostics"]} >= {
        ("absent-book", "Ledger"),
        ("derived-value", "27"),
        ("missing-fact-table", "prices"),
        ("setting-mismatch", "paint"),
        ("stale-value", "6"),
        ("unknown-entry", "Long Poker"),
        ("unknown-term", "Blistered"),
    }


def test_configuration_opens_inside_pyproject(tmp_path, outputs):
    own = lay_out("kilns", tmp_path) / "terhia-lint.toml"
    tables = re.sub(r"^\[", "[tool.terhia-lint.", own.read_text("utf-8"), flags=re.MULTILINE)
    own.rename(tmp_path / "pyproject.toml").write_text(f"[tool.terhia-lint]\n{tables}", "utf-8")
    assert check(tmp_path, "--no-baseline")["diagnostics"] == outputs["kilns"][UNHIDDEN]["diagnostics"]


@pytest.mark.parametrize("name", ["configuration", "baseline"])
def test_schema_allows_all_that_it_allowed(name):
    today = json.loads((Path(__file__).parents[2] / f"schemas/{name}.schema.json").read_bytes())
    validator = Draft202012Validator(today)
    for example in examples(stored(f"schemas/{name}")):
        validator.validate(example)


def accepted(edition, report):
    """The findings of `report` that the release reported too, if need be under another rule's name."""
    return [
        finding
        for finding in report["diagnostics"]
        for old in RELEASED_FINDINGS[edition]
        if all(finding[key] == old[key] for key in ("path", "line", "found"))
        and (finding["rule"] == old["rule"] or finding["column"] == old["column"])
    ]


@pytest.mark.parametrize("edition", EDITIONS)
def test_baseline_hides_its_faults_wherever_they_are_still_reported(outputs, edition):
    assert accepted(edition, outputs[edition][UNHIDDEN])
    assert accepted(edition, outputs[edition]["check --format json"]) == []


def test_baseline_does_not_hide_a_new_fault(tmp_path):
    with (lay_out("kilns", tmp_path) / "almanac.md").open("a", encoding="utf-8") as book:
        book.write("\nMules are in Rules §9.5.\n")
    [finding] = check(tmp_path, "--select", "missing-target")["diagnostics"]
    assert "9.5" in finding["found"]


def entries(file):
    shelves = json.loads(file.read_bytes())["findings"].values()
    return {entry["fingerprint"]: entry for shelf in shelves for entry in shelf}


@pytest.mark.parametrize("edition", EDITIONS)
def test_pruning_a_baseline_loses_no_other_entry(tmp_path, edition):
    file = baseline_in(lay_out(edition, tmp_path), edition)
    before = entries(file)
    for book in tmp_path.glob("*.md"):
        book.write_bytes(re.sub(rb"(?<=\xa7)(2\.5|9\.4)", b"2.1", book.read_bytes()))
    invoke(tmp_path, "check", "--prune-baseline", "--select", "missing-target")
    after = entries(file)
    [gone] = before.keys() - after.keys()
    assert before.pop(gone)["rule"] == "missing-target"
    assert holds(after, before)


@pytest.mark.parametrize("edition", EDITIONS)
def test_pack_opens_and_saves_whole(tmp_path, edition):
    old, pack = stored(f"packs/{edition}"), api.open_pack(pack_file(edition, tmp_path))
    assert holds(pack.data, old)
    assert holds(api.open_pack(pack.save(tmp_path)).data, old)
    assert all(holds(pack[fact["id"]], fact) for fact in old["facts"])
    assert all(holds(pack.entities(kind), records) for kind, records in old["entities"].items())


def test_any_pack_that_the_released_schema_allows_opens(tmp_path):
    for example in examples(stored("schemas/rules-pack")):
        (tmp_path / "rules-pack.json").write_text(json.dumps(example))
        assert holds(api.open_pack(tmp_path).data, example)


def test_packs_diff_against_each_other_and_against_books(tmp_path, outputs):
    old, new = pack_file("sample", tmp_path), pack_file("rebalanced", tmp_path)
    between_packs = json.loads(invoke(tmp_path, "diff", old, new, "--format", "json").stdout)
    for report in (between_packs, outputs["rebalanced"]["diff --format json"]):
        assert (380, 400) in [(change["old"], change["new"]) for change in report["changes"]]
    assert json.loads(invoke(tmp_path, "diff", old, old, "--format", "json").stdout)["changes"] == []


@pytest.mark.parametrize("edition", ["sample", "kilns"])
def test_pack_exports(tmp_path, edition):
    old, file = stored(f"packs/{edition}"), pack_file(edition, tmp_path)
    assert invoke(tmp_path, "export", "csv", file).exit_code == 0
    for kind, records in {"facts": old["facts"], **old["entities"]}.items():
        with (tmp_path / f"build/csv/{kind}.csv").open(encoding="utf-8-sig", newline="") as sheet:
            assert [row["id"] for row in csv.DictReader(sheet)] == [record["id"] for record in records]
    assert invoke(tmp_path, "export", "foundry", file).exit_code == 0
    journals = [json.loads(f.read_bytes()) for f in (tmp_path / "build/foundry/src/journals").iterdir()]
    assert {book["title"] for book in old["books"]} <= {journal["name"] for journal in journals}
