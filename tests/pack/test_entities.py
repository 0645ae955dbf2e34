import re
import textwrap

import pytest
from pack_support import TEXTS, compiled, edited, fields
from support import run, write_files

from terhia_lint.pack.diff import diff_packs


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ("abilities/tinker/oiled", {"action": "passive", "strain": None, "costs": [], "types": []}),
        ("abilities/tinker/mouse", {"action": "bench", "strain": None, "rank": "ranks/novice"}),
        ("abilities/tinker/two-mice", {"requires": ["abilities/tinker/mouse"], "effect": "a second mouse."}),
        ("abilities/tinker/last-spring", {"strain": None, "costs": [{"resource": "Mark", "amount": 1}]}),
        ("abilities/tinker/pull", {"elements": ["Frost", "Storm"], "types": ["Control", "Hex"], "strain": 1}),
        ("abilities/tinker/pull", {"area": {"shape": "Cone", "size": 2}, "defense": "Ward"}),
        ("abilities/ferrier/pull", {"class": "classes/ferrier", "action": "action", "range": 9}),
        ("abilities/tinker/overwind", {"strain": 2, "limit": "once per encounter", "target": "self"}),
        ("abilities/tinker/overwind", {"sustained": {"action": "quick", "strain": 1, "rounds": 2}}),
        ("core_forms/tinker/hot-rivet", {"action": "action", "strain": 0, "range": 7, "defense": "Guard"}),
        ("core_forms/tinker/hot-rivet", {"rank_dice": {"count": 2, "key": True}, "rank": "ranks/adept"}),
        ("core_forms/tinker/foundry", {"inherited": ["types"], "strain": 4, "range": None}),
        (
            "classes/tinker",
            {"school": "Gears", "key_attribute": "Reckoning", "fantasy": "Mends things, loudly."},
        ),
        ("readings/tinker/tap-it", {"range": 3, "exploit": "it breaks.", "exploit_action": "quick"}),
        ("signature_resources/tinker/springs", {"maximum": 2}),
        ("builds/tinker/keeper", {"abilities": ["abilities/tinker/mouse", "abilities/tinker/two-mice"]}),
        ("joins/boiler", {"classes": ["classes/tinker", "classes/ferrier"], "from_level": 3}),
        ("joins/boiler", {"requires": ["core_forms/tinker/rivet", "abilities/ferrier/pull"]}),
        ("hexes/rusting", {"numbered": True, "damage": 4, "damage_kind": "Toxin"}),
        ("hexes/tagged", {"class": "classes/tinker"}),
        ("hexes/watched", {"class": None}),
        (
            "ranks/adept",
            {"levels": {"min": 3, "max": 4}, "rank_die": {"count": 1, "sides": 6, "modifier": 0}},
        ),
        ("tiers/novice", {"boss": {"vigor": 44, "damage_per_round": 12}}),
        ("roles/brute", {"vigor_multiplier": 1.5, "guard_modifier": -1, "line": "standard"}),
        (
            "stat_blocks/novice-brute",
            {"tier": "tiers/novice", "role": "roles/brute", "vigor": 12, "ward": 10},
        ),
        ("stat_blocks/novice-boss", {"guard": None, "guard_by_part": {"min": 11, "max": 15}}),
        ("mobs/haymakers", {"drill": "drills/novice", "cohesion": 30, "block": {"width": 2, "length": 3}}),
        ("beasts/the-mill-eel", {"vigor": 44, "guard": 13, "pool_vigor": 11}),
        ("relics/eel-skin", {"rank": "ranks/novice", "bonus": 1, "condition": "while wet."}),
        ("roll_tables/weather", {"die": {"count": 1, "sides": 6, "modifier": 0}}),
    ],
)
def test_entry_is_read(pack, record, expected):
    assert {field: pack[record][field] for field in expected} == expected
    assert pack[record]["unread"] == []


def test_beast_has_phases_and_parts(pack):
    eel = pack["beasts/the-mill-eel"]
    assert [fields(phase, "number", "vigor") for phase in eel["phases"]] == [[2, 22]]
    assert [fields(part, "name", "count", "guard") for part in eel["parts"]] == [
        ["the head", 1, 13],
        ["two coils", 2, 13],
    ]


def test_links_and_citations_give_backlinks(pack):
    assert {"abilities/tinker/two-mice", "builds/tinker/keeper"} <= set(
        pack["abilities/tinker/mouse"]["backlinks"]
    )
    assert {"G2", "sections/gmg/opposition/roles"} <= set(
        pack["sections/gmg/opposition/tier-table"]["backlinks"]
    )


@pytest.mark.parametrize(
    ("old", "new", "kind", "name", "unread"),
    [
        (
            "· Heal · Reaction · 1 Mark ·",
            "whenever you like,",
            "abilities",
            "Last Spring",
            ["action", "strain"],
        ),
        (
            "**Oiled** · passive · you never squeak.",
            "Oiled: ask the GM.",
            "abilities",
            "Oiled",
            ["action", "strain"],
        ),
        ("requires *Mouse*", "requires *Rat*", "abilities", "Two Mice", ["requires"]),
        ("a bailiff | 12 |", "a bailiff | plenty |", "stat_blocks", "Novice Brute", ["vigor"]),
        ("Cohesion 30", "Cohesion 30.5", "mobs", "Haymakers", ["cohesion"]),
    ],
)
def test_unreadable_entry_stays_as_text_and_is_reported(tmp_path, old, new, kind, name, unread):
    pack = compiled(tmp_path, edited(old, new))
    (record,) = (record for record in pack["entities"][kind] if record["name"] == name)
    assert record["unread"] == unread
    assert new.replace("*", "") in record["text"]
    reported = [fields(found, "rule", "line") for found in pack["diagnostics"] if found["found"] == name]
    assert reported == [["unread-entry", record["source"]["line"]]]


def test_kind_that_is_no_longer_found_is_reported(tmp_path):
    books = edited("| Join | Schools | Requires | Picks needed", "| Combo | Pair | Takes | Needs")
    assert re.search(r"PG: found no .*joins", run(write_files(tmp_path, books), "compile").stdout)


def test_absent_book_leaves_its_kinds_empty_and_links_to_them_null(tmp_path):
    entities = compiled(tmp_path, {"GMG": TEXTS["GMG"]})["entities"]
    assert entities["abilities"] == []
    assert fields(entities["relics"][0], "rank", "unread") == [None, []]


def wrapped(text):
    def wrap(line):
        indent = "  " if line.startswith("- ") else ""
        return (
            line
            if line[:1] in "|#"
            else textwrap.fill(line, 60, subsequent_indent=indent, break_on_hyphens=False)
        )

    return "\n".join(map(wrap, text.split("\n")))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("−", "-").replace("–", "-").replace("×", "x"),
        lambda text: text.replace("*", "_"),
        lambda text: text.replace("'", "’").replace("\n", "\r\n"),
        lambda text: text.replace(" · ", "\u00a0· "),
        wrapped,
    ],
)
def test_resaved_books_give_the_same_values(tmp_path, pack, resave):
    again = compiled(tmp_path, {name: resave(text) for name, text in TEXTS.items()})
    assert diff_packs(pack.data, again) == []


def test_ids_survive_renumbering_reordering_and_new_entries(tmp_path, pack):
    oiled = "- **Oiled** · passive · you never squeak.\n"
    files = edited(
        oiled, "", "- **Mouse**", f"- **Bolt** · passive · new.\n{oiled}- **Mouse**", "# 4.", "# 7."
    )
    after = compiled(tmp_path, files)
    ids = {record["id"] for key in ("sections", "tables") for record in after[key]}
    assert ids == {record["id"] for key in ("sections", "tables") for record in pack.data[key]}
    fresh = [r["id"] for records in after["entities"].values() for r in records if r["id"] not in pack]
    assert fresh == ["abilities/tinker/bolt"]
