"""A program written against the release keeps working. Anything may be added."""

import json
from contextlib import chdir
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from released import surface
from released.schema_examples import open_to_additions
from released.stored import EDITIONS, lay_out, stored
from released.surface import invoke

from terhia_lint import api

RELEASED = stored("surface")
# These hold whatever a field of the pack held.
ANY_TYPE = ("$.changes[].old", "$.changes[].new")
# A corrected result: GitHub's upload computes this, and warned of the value that was written there.
GITHUBS_OWN = "$.runs[].results[].partialFingerprints.primaryLocationLineHash"


def assert_takes_no_less(now, then, name):
    assert now["values"] == then["values"], name
    assert now["required"] <= then["required"] and now["repeats"] >= then["repeats"], name
    assert set(then["choices"]) <= set(now["choices"]) and (then["choices"] or not now["choices"]), name


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_command_takes_its_arguments_and_flags(command):
    now, then = surface.commands()[command], RELEASED["commands"][command]
    for flag, option in then["options"].items():
        assert_takes_no_less(now["options"][flag], option, flag)
    for place, argument in enumerate(then["arguments"]):
        assert_takes_no_less(now["arguments"][place], argument, place)
    added = [now["options"][flag] for flag in now["options"].keys() - then["options"].keys()]
    assert not any(
        parameter["required"] for parameter in [*added, *now["arguments"][len(then["arguments"]) :]]
    )


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check --no-baseline", 1),
        ("check --no-baseline --fail-on never", 0),
        ("check --no-baseline --select missing-target", 1),
        ("check --no-baseline --select missing-target --fail-on error", 0),
        ("check --select missing-target", 0),
        ("check --select no-such-rule", 2),
        ("check --no-such-flag", 2),
        ("check absent.md", 2),
        ("check --config rules.md", 2),
        ("compile", 0),
        ("compile --strict", 1),
        ("coverage", 0),
        ("diff . .", 0),
        ("export csv", 0),
        ("graph --format dot", 0),
        ("graph --format mermaid --around K1", 0),
        ("impact K1", 0),
        ("impact Z99", 2),
        ("register --status open --book Rules --canon", 0),
        ("report", 0),
        ("why rules.md:19", 0),
        ("--version", 0),
    ],
)
def test_exit_status(tmp_path, line, status):
    assert invoke(lay_out("kilns", tmp_path), *line.split()).exit_code == status


def test_rule_names_can_be_explained_and_selected(folders):
    assert set(RELEASED["rules"]) <= set(surface.rules(folders["kilns"]))
    names = ",".join(RELEASED["rules"])
    assert invoke(folders["kilns"], "check", "--select", names, "--fail-on", "never").exit_code == 0


@pytest.mark.parametrize("command", RELEASED["fields"])
def test_json_keeps_its_fields_and_their_types(outputs, command):
    today = surface.fields(printed[command] for printed in outputs.values())
    for path, then in RELEASED["fields"][command].items():
        if (path.startswith(ANY_TYPE) and path not in ANY_TYPE) or path == GITHUBS_OWN:
            continue
        assert path in today
        assert today[path]["always"] >= then["always"], path
        assert path in ANY_TYPE or set(today[path]["types"]) <= set(then["types"]), path
    assert {printed[command].get("schema_version", 1) for printed in outputs.values()} == {1}


@pytest.mark.parametrize("edition", EDITIONS)
def test_findings_fit_the_released_schema(outputs, edition):
    report = outputs[edition]["check --format json --no-baseline"]
    Draft202012Validator(stored("schemas/diagnostics")).validate(report)


def lasting_nodes(edition):
    """A derived fact has no place, and is a node only while some number is checked against it."""
    return [node for node in RELEASED["nodes"][edition] if node["path"]]


def ids_in(nodes):
    """An id may move to another field of its node, so long as the JSON still holds it."""
    values = [value for node in nodes for value in node.values()]
    values += [inner for value in values if isinstance(value, list) for inner in value]
    return {value for value in values if isinstance(value, str)}


@pytest.mark.parametrize("edition", RELEASED["nodes"])
def test_graph_keeps_its_ids(outputs, edition):
    today = ids_in(outputs[edition]["graph --format json"]["nodes"])
    assert [node["id"] for node in lasting_nodes(edition) if node["id"] not in today] == []


@pytest.mark.parametrize(("edition", "step"), [("kilns", 1), ("sample", 40)])
def test_ids_are_targets(folders, edition, step):
    for node in lasting_nodes(edition)[::step]:
        result = invoke(folders[edition], "impact", node["id"], "--depth", 1, "--format", "json")
        assert result.exit_code == 0, result.output
        [target] = json.loads(result.stdout)["targets"]
        assert node["id"] in ids_in([target])
        assert (target["kind"], target["path"]) == (node["kind"], node["path"])


@pytest.mark.parametrize("edition", RELEASED["nodes"])
def test_new_pack_keeps_ids_and_fields(folders, edition):
    with chdir(folders[edition]):
        pack = api.compile_pack(api.load_books())
    Draft202012Validator(open_to_additions(stored("schemas/rules-pack"))).validate(pack.data)
    old = stored(f"packs/{edition}")
    assert old["entities"].keys() <= pack.data["entities"].keys()
    lists = [old[key] for key in ("books", "sections", "tables", "register_rows", "facts")]
    records = [r for records in [*lists, *old["entities"].values()] for r in records if not r.get("derived")]
    assert [record["id"] for record in records if record["id"] not in pack] == []
    for record in records:
        assert record.keys() <= pack[record["id"]].keys(), record["id"]


def test_api_keeps_its_names_and_signatures():
    now, then = surface.python_api(), RELEASED["api"]
    for name, attributes in then["attributes"].items():
        assert set(attributes) <= set(now["attributes"][name]), name
    for name, parameters in then["signatures"].items():
        today = now["signatures"][name]
        by_name = {parameter["name"]: parameter for parameter in today}
        for place, old in enumerate(parameters):
            new = by_name[old["name"]] if old["kind"] == "KEYWORD_ONLY" else today[place]
            assert (new["name"], new["kind"]) == (old["name"], old["kind"]), name
            assert old["default"] in (None, new["default"]), name
        added = [by_name[key] for key in by_name.keys() - {parameter["name"] for parameter in parameters}]
        assert all(new["default"] or new["kind"].startswith("VAR_") for new in added), name


def test_program_written_against_the_api_runs(folders, tmp_path):
    sample = folders["sample"]
    (tmp_path / "plain.toml").write_text("baseline = false\n")
    books = api.load_books(str(sample), config=tmp_path / "plain.toml")
    assert books.files["GB"].samefile(sample / "Terhia-Heroes-Grand-Beasts.md")

    findings = api.check(books)
    assert isinstance(findings, list)
    [stale] = [finding for finding in findings if finding.found == "126"]
    assert isinstance(stale, api.Diagnostic)
    assert (stale.rule, stale.severity, stale.expected) == ("stale-value", "error", "132")
    path, *place = stale.span
    assert (Path(path).name, place) == (books.files["GB"].name, [20, 73, 20, 76])
    assert place == [stale.span.line, stale.span.column, stale.span.end_line, stale.span.end_column]
    assert stale.span.path == path and stale.span.contains(20, 74)
    assert stale.related[0].span.line == 49 and stale.related[0].message
    assert (stale.fix.span, stale.fix.replacement, stale.fix.safe) == (stale.span, "132", False)
    assert stale._replace(message="")._asdict()["fingerprint"] == stale.fingerprint != ""
    assert stale in set(findings)

    assert api.compile_pack(books).save(str(tmp_path / "out")) == tmp_path / "out" / "rules-pack.json"
    pack = api.open_pack(tmp_path / "out")
    [brute] = [block for block in pack.entities("stat_blocks") if block["name"] == "Novice Brute"]
    assert (brute["vigor"], pack[brute["role"]]["name"]) == (20, "Brute")
    assert api.Pack(pack.data)[brute["id"]] == brute
    assert "roles/juggler" not in pack
    with pytest.raises(KeyError):
        pack.entities("jugglers")

    (tmp_path / "cut.json").write_text('{\n"schema_version": ')
    with pytest.raises(api.InputError) as raised:
        api.open_pack(tmp_path / "cut.json")
    assert (raised.value.path, raised.value.line) == (str(tmp_path / "cut.json"), 2)
    assert raised.value.cause in str(raised.value)
