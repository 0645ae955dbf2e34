import json

import pytest
from support import FILE_OF, REAL_BOOKS, SAMPLE, needs_shared, run, write_files

from terhia_lint import api

GUIDE = """\
# Guide

## 1. Travel

### 1.1 Roads

### 1.2 Fords

(a) Depth decides.

### 1.3 Ferries

## 2. Camps

Camp before a ford (§1.2).

## 3. Watches

Set them in camp (§2), and see PG §1.

## 4. Journeys

All of §1.1–§1.3 applies, and so does G1.

## 5. Odd "quotes" &lt;x> & \\\\ #1

Watches are in §3. A *Sure Step* helps with §1.2 (a).

## 6. Register

| # | Rule | Touches canon | Where | Note |
|:--|:--|:--|:--|:--|
| G1 | Roads are safe | No | §1.1 | **Ruled (R1)** |
| G2 | Ferries cost coin | Yes: prices | §1.3 | — |
"""
PLAYERS = """\
# Players

## 1. Classes

### 1.1 Scout

- **Sure Step** Never slip.

## 2. Register

| # | Rule | Canon touchpoint | Status |
|:--|:--|:--|:--|
| H1 | Scouts lead | Premise | open |
| H2 | Scouts rest | — (a table matter) | ratified (R2) |
| H3 | Scouts carry little | GMG §2; H1 | open |
"""


@pytest.fixture
def books(tmp_path):
    return write_files(tmp_path, {"GMG": GUIDE, "PG": PLAYERS})


def as_json(folder, *arguments):
    return json.loads(run(folder, *arguments, "--format", "json").stdout)


def places(folder, *arguments):
    dependents = as_json(folder, "impact", *arguments)["dependents"]
    return [(place["depth"], place["book"], place["line"]) for place in dependents]


def test_direct_and_transitive_places(books):
    assert places(books, "GMG §1.2") == [
        *((1, "GMG", line) for line in (15, 23, 27, 27)),
        (2, "GMG", 19),
        (2, "PG", 15),
        (3, "GMG", 27),
    ]
    assert places(books, "GMG §1.2", "--depth", "2")[-1][0] == 2


def test_a_chapter_takes_in_its_sections(books):
    assert {line for _, _, line in places(books, "GMG §1", "--depth", "1")} == {15, 23, 27, 33, 34}


@pytest.mark.parametrize(
    ("target", "line"),
    [
        *(("G1", 23), ("gmg g1", 23), ("sure step", 27), ("GMG §1.2 (a)", 27)),
        *(("GM Guide 3", 27), ("§3", 27), ("Watches", 27), ("section:GMG §3", 27)),
    ],
)
def test_ways_to_name_a_target(books, target, line):
    assert places(books, target, "--depth", "1") == [(1, "GMG", line)]


def test_the_readable_list(books):
    text = run(books, "impact", "GMG §3").stdout
    assert f"{FILE_OF['GMG']}:27: GMG §5 cites GMG §3\n      Watches are in §3." in text
    assert text.endswith("1 place to reread: 1 direct, 0 transitive\n")


def test_a_fact_reaches_its_copies_and_what_is_derived_from_it(tmp_path):
    def numbers(target):
        dependents = as_json(tmp_path, "impact", target, SAMPLE)["dependents"]
        return [(d["depth"], d["book"], d["text"]) for d in dependents if d["relation"] == "restates"]

    assert {(1, "GMG", "380"), (1, "GB", "380")} <= set(numbers("Vigor, Master Boss"))
    assert set(numbers("master boss vigor")) < set(numbers("Vigor"))
    assert (1, "GB", "380") in numbers("GMG §2.1")
    assert (1, "GMG", "180") in numbers("Cohesion per member Adept")


def test_sections_that_cite_each_other(tmp_path):
    write_files(tmp_path, {"rules.md": "## 1. One\n\nSee §2.\n\n## 2. Two\n\nSee §1.\n"})
    assert places(tmp_path, "§1") == [(1, "rules", 7), (2, "rules", 3)]


@pytest.mark.parametrize(
    ("target", "message"),
    [("Shure Step", 'did you mean "Sure Step"?'), ("§2", "PG §2 or GMG §2"), ("", "empty")],
)
def test_a_target_that_is_unknown_or_ambiguous(books, target, message):
    result = run(books, "impact", target)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_neighbourhood(books):
    graph = as_json(books, "graph", "--around", "GMG §2")
    assert {node["label"] for node in graph["nodes"]} == {"GMG §2", "GMG §1.2", "GMG §3", "H3"}
    edge = {"source": "section:GMG §3", "target": "section:GMG §2", "relation": "cites", "line": 19}
    assert {**edge, "path": FILE_OF["GMG"]} in graph["edges"]


def test_labels_stay_text_in_dot_and_mermaid(books):
    assert (
        r'[label="GMG §5 Odd \"quotes\" <x> &amp; \\ #1"];' in run(books, "graph", "--format", "dot").stdout
    )
    mermaid = run(books, "graph", "--format", "mermaid").stdout
    assert '["GMG §5 Odd #34;quotes#34; #60;x#62; #38; #92; #35;1"]' in mermaid


@needs_shared
def test_the_graph_of_the_real_books_is_closed(tmp_path):
    graph = as_json(tmp_path, "graph", REAL_BOOKS)
    ids = {node["id"] for node in graph["nodes"]}
    assert len(ids) == len(graph["nodes"])
    assert {edge[end] for edge in graph["edges"] for end in ("source", "target")} <= ids


@pytest.mark.parametrize(
    ("flags", "rows"),
    [
        ([], "H1 H2 H3 G1 G2"),
        (["--status", "open"], "H1 H3 G2"),
        (["--status", "ruled"], "H2 G1"),
        (["--status", "Ratified,open", "--book", "pg"], "H1 H2 H3"),
        (["--canon"], "H1 G2"),
        (["--no-canon", "--status", "open"], "H3"),
    ],
)
def test_the_register(books, flags, rows):
    assert [row["id"] for row in as_json(books, "register", *flags)["rows"]] == rows.split()


def test_the_readable_register(books):
    text = run(books, "register", "--book", "GMG").stdout
    assert f"G1   GMG   ruled (R1)  no     Roads are safe     {FILE_OF['GMG']}:33" in text
    assert run(books, "register", "--status", "rejected").stdout == "0 rows\n"
    assert "did you mean open?" in run(books, "register", "--status", "opne").stderr


def test_the_graph_gives_each_node_its_id_in_the_pack():
    pack = api.compile_pack(api.load_books(SAMPLE))
    nodes = json.loads(run(SAMPLE, "graph", "--format", "json").stdout)["nodes"]
    named = {node["kind"]: node for node in nodes if node["pack_id"]}
    assert set(named) == {"book", "section", "row", "entry", "fact"}
    assert all(pack[node["pack_id"]]["id"] == node["pack_id"] for node in nodes if node["pack_id"])
    old, lasting = next(pair for pair in pack.data["aliases"].items() if pair[0].startswith("facts/"))
    for either in (old, lasting):
        impact = json.loads(run(SAMPLE, "impact", either, "--format", "json").stdout)
        assert {target["pack_id"] for target in impact["targets"]} == {lasting}
    for node in named.values():
        impact = json.loads(run(SAMPLE, "impact", node["pack_id"], "--format", "json").stdout)
        assert [target["id"] for target in impact["targets"]] == [node["id"]]


def test_a_number_that_no_rule_reads_may_be_a_probable_copy(tmp_path):
    book = """# 1. Tolls

| Hull | Toll |
|:--|--:|
| Skiff | 45 |
| Barge | 120 |

Two Barges pay a toll of 2 × 120 = 240.

# 2. Weather

The fog lay on the marsh for 120 nights.
"""
    config = '[tables.tolls]\nheading = "tolls"\nmembers = "hull"\ncolumns.Toll = "toll"\n'
    write_files(tmp_path, {"rules.md": book, "terhia-lint.toml": config})
    report = json.loads(run(tmp_path, "impact", "Toll Barge", "--format", "json").stdout)
    assert [place["line"] for place in report["dependents"] if place["probable"]] == [8]
