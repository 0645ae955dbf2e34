import pytest
from pack.effect_labels import as_labels, disagreements
from support import FILE_OF, ROOT, write_files

from terhia_lint import api

SAMPLE = (ROOT / "sources" / FILE_OF["PG"]).read_text("utf-8")
AIMED = "Damage · Action · 1 · one creature within 5 vs Guard"
CASES = {
    f"{AIMED} · 2 RD + Key frost, Slowed and Dazed 2 rounds.": {
        "damage": {"2 rank_die, 1 key: Frost"},
        "hexes": {"slowed - 2", "dazed - 2"},
        "rounds": {2},
    },
    f"{AIMED} · 1 RD fire + 1 RD crush; Burning 2 and Rooted 1 round.": {
        "damage": {"1 rank_die: Fire", "1 rank_die: Physical"},
        "hexes": {"burning 2 -", "rooted - 1"},
        "rounds": {1},
    },
    "Heal · Action · 1 · a friend within 5 · 3 RD + Key Vigor; remove Dazed, Slowed, and Prone.": {
        "heal": {"3 rank_die, 1 key"}
    },
    "Attack · Action · 1 · three Strikes; hit: +1 RD; a Mob loses 2 Cohesion.": {
        "damage": {"3 × 1 strike", "+1 rank_die", "2 flat to cohesion"}
    },
    "Attack · Action · 1 · Strike + 2 RD.": {"damage": {"1 strike, 2 rank_die"}},
    "Control · Action · 1 · 4 rounds · whoever wades in is Slowed.": {"hexes": {"slowed - 4"}, "rounds": {4}},
    "Boon · Quick · 1 · self · +1 RD to your next attack roll; RD Strain; 2 RD temporary Vigor.": {},
    f"{AIMED} · 2 RD × 3 fire; Burning 1d4; it does not regain 1 RD Vigor.": {},
    "Utility · Action · 1 · you learn whether it is Slowed or Dazed.": {},
    "Attack · Action · 1 · Strike twice; each hit: an extra 1 RD, and 2 stacks of Burning.": {
        "damage": {"2 × 1 strike", "+1 rank_die"},
        "hexes": {"burning 2 -"},
    },
    "Defense · Reaction · 1 · a blow at you is reduced by 2 RD + Key.": {},
    "passive · immune to cold and Dazed; you cannot be Rooted or knocked Prone.": {},
    "passive · your Strikes against a Slowed creature are loud; a Burning hut gives light.": {},
    "Summon · Action · 1 · the geese come as a Mob with Cohesion 2 × RD.": {},
    f"{AIMED} · Dazed 1 round, 3 rounds if it is wet; a Huge one is Slowed instead.": {
        "hexes": {"dazed - 1", "dazed - 3", "slowed - 3"},
        "rounds": {1, 3},
    },
    f"{AIMED} · the mud stays 4 rounds (entering it: Burning 1).": {"hexes": {"burning 1 -"}, "rounds": {4}},
    "Boon · Quick · 1 · a friend · for 4 rounds their hits apply Dazed.": {"hexes": {"dazed - -"}},
    f"{AIMED} · its Burning rises to 3.": {"hexes": {"burning 3 -"}},
    "passive · a Burning creature that you touch gains two more stacks.": {"hexes": {"burning 2 -"}},
    "Heal · Quick · 1 · self · remove every hex, regain 1 RD Vigor, Dazed 2 rounds.": {
        "heal": {"1 rank_die"},
        "hexes": {"dazed - 2"},
        "rounds": {2},
    },
    "Heal · Action · 1 · touch · transfer 2 RD Vigor from you to it.": {"heal": {"2 rank_die"}},
    "Boon · Quick · 1 · self · horn weapons 1 RD, fire; rage adds +2 to your melee damage.": {
        "damage": {"1 rank_die: Fire", "+2 flat"}
    },
    "passive · you swim ignoring Reactions and Prone.": {},
    "Boon · Quick · 1 · self · Guard +RD; Rooted becomes Slowed instead.": {},
}
SPLIT = (
    "Damage · Action · 1 · Burst 1 vs Ward · Fire: 2 RD fire, half on a miss. Frost: if it is wet, Rooted."
)
SUMMON = (
    "Summon · Action · 2 · a straw man: Vigor 2 × level, Guard 7 + RB, Strike 1 RD crush, Speed 3; 2 rounds."
)
LINES = [*CASES, SPLIT, SUMMON]


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    entries = "".join(f"- **Trial {number}** · {line}\n" for number, line in enumerate(LINES))
    text = SAMPLE.replace("- **Warm Hands**", entries + "- **Warm Hands**")
    pack = api.compile_pack(api.load_books(write_files(tmp_path_factory.mktemp("effects"), {"PG": text})))
    return pack, lambda line: pack[f"abilities/elementalist/trial-{LINES.index(line)}"]


@pytest.mark.parametrize("line", CASES)
def test_what_is_stated_is_read_and_what_is_mentioned_is_not(trial, line):
    ability = trial[1](line)
    assert {aspect: found for aspect, found in as_labels(ability["effects"]).items() if found} == CASES[line]
    assert ability["effects"] and not ability["unread"]
    assert {effect["line"] for effect in ability["effects"]} == {ability["source"]["line"]}


def test_outcomes_options_and_conditions(trial):
    read = [[e[key] for key in ("kind", "on", "option", "condition")] for e in trial[1](SPLIT)["effects"]]
    assert read == [
        ["damage", "hit", "Fire", None],
        ["damage", "miss", "Fire", None],
        ["hex", "hit", "Frost", "if it is wet"],
    ]


def test_duration_is_no_target_and_hexes_have_backlinks(trial):
    pack, ability = trial
    wading = ability("Control · Action · 1 · 4 rounds · whoever wades in is Slowed.")
    assert wading["target"] is None
    assert wading["id"] in pack["hexes/slowed"]["backlinks"]


def test_summon_has_formulas(trial):
    pack, ability = trial
    [effect] = ability(SUMMON)["effects"]
    summon, inputs = pack[effect["summon"]], {"level": "levels/level-4"}
    assert [pack.evaluate(summon[key], inputs) for key in ("vigor", "guard")] == [8, 10]
    assert (summon["speed"], effect["duration"]["rounds"]) == (3, 2)
    assert as_labels(summon["effects"])["damage"] == {"1 rank_die: Physical"}


def test_sample_beast(tmp_path):
    [heron] = api.compile_pack(api.load_books(ROOT / "sources")).entities("beasts")
    [attack] = heron["attacks"]
    assert (attack["bonus"], attack["count"], attack["kinds"]) == (9, 2, ["Physical"])
    wingbeat, spear = heron["actions"]
    assert (wingbeat["action"], as_labels(wingbeat["effects"])["damage"]) == ("interrupt", {"6 flat"})
    assert (spear["phase"], as_labels(spear["effects"])["hexes"]) == (2, {"prone - -"})
    assert [phase["interrupts"] for phase in heron["phases"]] == [2, 2, 0]


def test_labelled_sample(real_pack):
    assert list(disagreements(real_pack)) == []


def test_real_beasts_are_whole(real_pack):
    for beast in real_pack.entities("beasts"):
        assert beast["attacks"] and beast["actions"] and beast["relics"], beast["id"]
        has = {key for key in ("window", "task", "resistances", "tether_points") if beast[key]}
        assert (
            has
            == {
                "tiers/novice": {"window"},
                "tiers/adept": {"task", "resistances"},
                "tiers/master": {"window", "task", "resistances"},
                "tiers/guru": {"tether_points"},
            }[beast["tier"]]
        )


def test_real_values_that_were_wrong(real_pack):
    for ability in real_pack.entities("abilities"):
        assert (
            not (ability["target"] or "").endswith("(bench)") and (ability["target"] or "")[1:] != " rounds"
        )
    assert real_pack["abilities/vanguard/unscheduled"]["limit"] == "once per round"
    flask, gadget = (real_pack[f"core_forms/artificer/{n}"] for n in ("conditional-flask", "gadget-system"))
    assert (flask["target"], flask["area"]["size"], flask["range"]) == (None, 1, 8)
    assert [gadget[key] for key in ("target", "area", "range", "defense")] == [None] * 4
    assert all(isinstance(f["value"], int) for f in real_pack.data["facts"] if f["quantity"] == "phase_vigor")
