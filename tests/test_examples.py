"""The example configurations, on four other games' rules and on the game of the guide."""

import json
import re

import pytest
from support import ROOT, SHARED, findings, needs_shared, run

EXAMPLES = ROOT / "examples"
BOARD, BLOCKS = "board-game-reference.md", "stat-block-chapter.md"
QUICK, OPTIONAL = "quick-reference.txt", "optional-rules.txt"


def copy(tmp_path, name, old="", new=""):
    """Copy an excerpt, with the one match of `old` replaced, and return that match's line."""
    text = (SHARED / "corpus" / "other" / name).read_text("utf-8")
    (match,) = re.finditer(old or r"\A", text)
    (tmp_path / name).write_text(text[: match.start()] + new + text[match.end() :], "utf-8")
    return (text[: match.start()] + new).count("\n") + 1


def example(name):
    return "--config", EXAMPLES / f"{name.partition('.')[0]}.toml"


def reported(tmp_path, name, *options):
    return {(finding["rule"], finding["line"]) for finding in findings(tmp_path, name, *options)}


def entities(tmp_path, name):
    copy(tmp_path, name)
    run(tmp_path, "compile", name, *example(name))
    return json.loads((tmp_path / "build" / "rules-pack.json").read_text("utf-8"))["entities"]


def names(records):
    return [record["name"] for record in records]


def newly_flagged(tmp_path, name, old, new, *options):
    """The rules that an edit brings down on its own line, as the place at fault or a related one."""
    copy(tmp_path, name)
    before = reported(tmp_path, name, *options)
    line = copy(tmp_path, name, old, new)
    return {
        finding["rule"]
        for finding in findings(tmp_path, name, *options)
        if (finding["rule"], finding["line"]) not in before
        and line in [place["line"] for place in (finding, *finding["related"])]
    }


EXPECTED = {
    BOARD: {("missing-target", 3), ("broken-table", 16), ("broken-table", 27)},
    BLOCKS: {("broken-table", line) for line in (15, 17, 19, 21, 24, 27, 29, 31, 35)}
    | {("empty-lead-in", line) for line in (5, 6, 7, 8, 9, 10, 17, 19, 21, 24, 27, 29, 31, 35)}
    | {("empty-lead-in", line) for line in (48, 51, 52, 53, 54, 61, 62, 72, 73, 74, 77)},
    QUICK: set(),
    OPTIONAL: set(),
}


@needs_shared
@pytest.mark.parametrize("name", EXPECTED)
def test_an_excerpt_as_it_is(tmp_path, name):
    copy(tmp_path, name)
    assert reported(tmp_path, name) == reported(tmp_path, name, *example(name)) == EXPECTED[name]


@needs_shared
@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        (BOARD, "4–7", "5–7", "range-gap"),
        (BOARD, "8–11", "8–10", "range-gap"),
        (BOARD, "8–11", "7–11", "range-gap"),
        (QUICK, "Four(?= pressures)", "Five", "stated-count"),
        (QUICK, "Three(?= d20s)", "Four", "stated-count"),
        (QUICK, r"(?<=instead \(see )\w+", "Courage", "missing-name"),
        (QUICK, r"(?<=scene \(see )\w+", "Confidense", "missing-name"),
    ],
)
def test_a_fault_is_found_with_no_configuration(tmp_path, name, old, new, rule):
    assert newly_flagged(tmp_path, name, old, new) == {rule}


@needs_shared
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        (BOARD, "(?<=at Ruin )7", "8"),
        (BOARD, "(?<=From Ruin )7", "10"),
        (BOARD, "(?<=until Ruin )10", "11"),
        (BOARD, r"(?<=\| )7(?= \|)", "8"),
        (BOARD, r"(?<=\| )10(?= \|)", "9"),
        (BOARD, r"\Z", "\nAt Ruin 5, the bells ring."),
        (QUICK, "5(?= to start)", "6"),
        (QUICK, "(?<=start: )5", "6"),
        (QUICK, "2(?= to start)", "3"),
        (QUICK, "(?<=Aura, )2(?= Resolve)", "3"),
        (QUICK, "(?<=Stride )3", "4"),
        (QUICK, "(?<=stride of )3", "4"),
        (QUICK, r"\Z", "\n\nA newcomer starts with 4 Aura."),
        (QUICK, r"\Z", "\n\nYour starting Resolve is 3."),
        (OPTIONAL, r"(?<=action \(DV )4", "5"),
        (OPTIONAL, "(?<=Disengage is DV )4", "3"),
        (OPTIONAL, r"\Z", "\n\nA rider may Disengage at DV 6."),
    ],
)
def test_a_stale_copy_is_found_with_the_example(tmp_path, name, old, new):
    assert newly_flagged(tmp_path, name, old, new, *example(name)) == {"stale-value"}


@needs_shared
@pytest.mark.parametrize(
    ("name", "old", "new"), [(OPTIONAL, r"(?<=vs\. DV )4", "5"), (QUICK, "1(?= Aura each)", "2")]
)
def test_another_quantity_is_left_alone(tmp_path, name, old, new):
    assert not newly_flagged(tmp_path, name, old, new, *example(name))


@needs_shared
def test_the_board_game_pack(tmp_path):
    pack = entities(tmp_path, BOARD)
    assert len(pack["builds"]) == 6
    assert pack["builds"][2]["values"] == {"Build": "Wall", "Cost": "2 Stone"}
    assert [step["values"]["Ruin"] for step in pack["ruin_track"]] == ["0–3", 4, 7, 10, 13]


@needs_shared
def test_the_stat_block_pack(tmp_path):
    pack = entities(tmp_path, BLOCKS)
    ends = {
        kind: (len(pack[kind]), *names(pack[kind])[:: len(pack[kind]) - 1])
        for kind in ("sizes", "entity_types", "roles")
    }
    assert ends == {
        "sizes": (7, "Tiny", "Titanic"),
        "entity_types": (14, "Humanoid", "Undead"),
        "roles": (14, "Artillery", "Vanguard"),
    }


@needs_shared
def test_the_quick_reference_pack(tmp_path):
    pack = entities(tmp_path, QUICK)
    assert (len(pack["archetypes"]), names(pack["archetypes"])[-1]) == (17, "Warrior")
    assert [rung["values"] for rung in pack["challenges"]] == [
        {"challenge": step, "die": f"d{2 * step}"} for step in range(2, 7)
    ]


@needs_shared
def test_the_optional_rules_pack(tmp_path):
    keywords = names(entities(tmp_path, OPTIONAL)["hex_keywords"])
    assert keywords == ["Difficult", "Elevation", "ZoC", "Altar", "Incorporeal"]


def test_the_game_of_the_guide(tmp_path):
    found = [(each["rule"], each["found"], each["expected"]) for each in findings(EXAMPLES / "ferry")]
    assert found == [
        ("missing-name", "Weather", None),
        ("range-gap", "4", "3"),
        ("stale-value", "5", "6"),
        ("derived-value", "16", "12"),
    ]


def test_the_guide_shows_that_configuration():
    blocks = re.findall(
        r"```toml\n(.*?)```", (ROOT / "docs" / "your-own-game.md").read_text("utf-8"), re.DOTALL
    )
    configuration = (EXAMPLES / "ferry" / "terhia-lint.toml").read_text("utf-8")
    assert "\n".join(blocks[:3]) in configuration
