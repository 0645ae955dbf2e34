"""A wrong profile key ends in exit status 2 with its line, and no wrong value in a traceback."""

import json
import re

import pytest
from support import run, write_files

from terhia_lint.loading.coherence import check_coherence
from terhia_lint.loading.schemas import load_schema
from terhia_lint.profile import built_in, known_games, load_profile

SCHEMA = load_schema("configuration")
BOOK = """\
# Ferry

## Boats

| Boat | Seats | Levels | Hull |
|---|---|---|---|
| Skiff | 2 | 1–3 | Ash |
| Barge | 6 | 4–6 | Oak |

A Barge has 5 seats. At level 2 you get 2 seats. Winds: Calm, Gusty. Roll or be Windy for 2 rounds.

## Tricks

- **Feather** · Calm · Action · Glide.

Purse 9. Pay 2. Earn 1. Purse now 8. Takings 4.
"""
# The keys of every profile table, each on a line of its own.
WHOLE = """\
books.rules.file = "rules.md"
books.rules.title = "Ferry"
books.rules.aliases = ["Ferry Rules"]
books.rules.brackets = "rules"
books.rules.setting = false
citations.external = ["Atlas"]
citations.external-rows = ["R"]
registers.F.book = "rules"
registers.F.also-in = "rules"
entries.trick.book = "rules"
entries.trick.heading = "tricks"
entries.trick.lists = ["Builds"]
entries.trick.columns = ["Requires"]
terms.wind.lead = "Winds"
terms.wind.after = ["or be"]
terms.wind.before = ["rounds"]
terms.wind.ending = "y"
terms.wind.strangers = ["gale"]
terms.hull.from = ["rules: boats"]
terms.hull.field-of = "trick"
dimensions.level.numbered = "level"
dimensions.trick.entries = "trick"
dimensions.rival.column-of = "boat"
dimensions.boat.members = ["Raft"]
dimensions.boat.aliases = { scow = "Barge" }
dimensions.boat.others = ["<trick>"]
dimensions.boat.ranges = { of = "level", in = "levels" }
tables.boats.book = "rules"
tables.boats.heading = "boats"
tables.boats.has = ["Boat"]
tables.boats.members = "boat"
tables.boats.links = { hull = "Hull" }
tables.boats.columns = { Seats = "seats", Levels = ["levels"] }
tables.boats.rows = {}
quantities.seats.name = "Seats"
quantities.seats.phrases = ["# seats"]
quantities.seats.near = "!never"
quantities.seats.by = ["boat"]
quantities.seats.needs = ["boat"]
quantities.seats.close = ["boat"]
quantities.seats.round = 0.5
quantities.seats.unit = "aboard"
quantities.seats.changes = false
quantities.seats.probable = false
quantities.fare.decided = "rules: tricks"
quantities.fare.stated = ["pay #"]
quantities.fare.several = true
quantities.takings.formula = "seats(boat='Skiff') * fare"
quantities.takings.phrases = ["takings #"]
tallies.purse.name = "Purse"
tallies.purse.near = ""
tallies.purse.start = ["purse #"]
tallies.purse.add = ["earn #"]
tallies.purse.subtract = ["pay #"]
tallies.purse.total = ["purse now #"]
history.earlier = ["once"]
history.elsewhere = ["Atlas"]
history.hypothetical = ["perhaps"]
history.passing = ["spare"]
history.hedging = ["maybe"]
history.circumstances = ["upstream"]
history.neutral = ["indeed"]
history.settled = ["agreed"]
history.overruled = ["dropped"]
entities.boats.from = "table"
entities.boats.book = "rules"
entities.boats.heading = "boats"
entities.boats.containing = "Skiff"
entities.boats.columns = ["Seats"]
entities.boats.labels = ["Boat"]
entities.boats.name = "Boat"
entities.winds.from = "series"
entities.winds.after = "Winds:"
entities.winds.pattern = "{name}"
""".splitlines()
ODD_VALUES = ["0", "-1", "nan", "inf", "true", "2020-01-01", '""', '"?"', '"#"', '"<"', '"a b"', "[]", "[1]"]
ODD_VALUES += ['[""]', '["?"]', '["# @ !"]', '["# | ?"]', '[["a"]]', "{}", "{ a = 1 }", '{ a = "b" }']
ODD_VALUES += ['{ "?" = "?" }', '{ "" = "b" }', "{ a = [] }"]


def outcome(folder, lines, *command):
    write_files(folder, {"rules.md": BOOK, "terhia-lint.toml": "\n".join(lines)})
    return run(folder, *command or ["check"])


def test_the_whole_configuration_is_sound(tmp_path):
    assert "Seats for Barge as 5, but" in outcome(tmp_path, WHOLE).stdout


def test_every_key_is_described():
    for part in SCHEMA["properties"].values():
        keys = (part.get("additionalProperties") or part).get("properties", {})
        assert all(key["description"] for key in (part, *keys.values()))


@pytest.mark.parametrize("at", range(len(WHOLE)), ids=[line.partition(" ")[0] for line in WHOLE])
def test_each_key_misspelt_or_given_an_odd_value(tmp_path, at):
    key, _, value = WHOLE[at].partition(" = ")
    result = outcome(tmp_path, [*WHOLE[:at], f"{key}{key[-1]} = {value}", *WHOLE[at + 1 :]])
    assert (result.exit_code, f"terhia-lint.toml:{at + 1}: unknown key" in result.stderr) == (2, True)
    assert f"did you mean {key.rpartition('.')[2]}?" in result.stderr
    for odd in ODD_VALUES[at % 5 :: 5]:  # a fifth of them for each key, to stay quick
        result = outcome(tmp_path, [*WHOLE[:at], f"{key} = {odd}", *WHOLE[at + 1 :]])
        assert result.exit_code in (0, 1) or re.match(r"error: terhia-lint.toml:\d+: ", result.stderr), odd


@pytest.mark.parametrize(
    ("config", "line", "cause"),
    [
        ("\n[counts.a]", 2, "unknown key counts"),
        ('\n[[tables]]\nheading = "a"', 2, "each headed [tables.NAME]"),
        ('[tables]\nheading = "a"', 2, "put heading under [tables.NAME]"),
        ('[tables.a]\nmembers = "boat"', 1, "tables.a lacks the key heading or has or columns"),
        ('[tables.a]\nheading = "boats"\nbook = "Rules"', 3, "no book called Rules; did you mean rules?"),
        ("[tables.a]\ncolumns.Seats = 2", 2, "must be text in quotes or a list"),
        ('[books.""]', 1, "books has a blank key"),
        ('[quantities.a]\nname = " "', 2, "quantities.a.name cannot be blank"),
        ("[quantities.a]\nround = 0", 2, "must be more than 0"),
        ('[dimensions.boat]\n[quantities.a]\nby = [\n"baot",\n]', 4, "did you mean boat?"),
        ('[dimensions.boat]\n[quantities.a]\nphrases = ["<bot> #"]', 3, "did you mean boat?"),
        ('[quantities.a]\ndecided = "ruls: boats"', 2, "did you mean rules?"),
        ('[dimensions.a]\nranges = { of = "a" }', 2, "dimensions.a.ranges lacks the key in"),
        ('[dimensions.a]\nentries = "trick"', 2, "no kind of entry called trick; none is defined"),
        ('[terms.a]\nafter = ["or"]', 1, "terms.a lacks the key from or lead"),
        ('[entities.a]\nfrom = "tabel"', 2, "did you mean table?"),
        ('[entities.a]\nfrom = "list"\ncolumns = ["b"]', 3, 'cannot have columns with from = "list"'),
        ('\n[entities.a]\nfrom = "series"', 2, "entities.a lacks the key after"),
    ],
)
@pytest.mark.parametrize("command", ["check", "compile"])
def test_a_mistake_names_its_line_and_cure(tmp_path, command, config, line, cause):
    result = outcome(tmp_path, [config], command)
    assert (result.exit_code, f"terhia-lint.toml:{line}: " in result.stderr) == (2, True)
    assert cause in result.stderr


def test_a_built_in_table_is_extended_without_restating_it(tmp_path):
    config = ['profile = "terhia"', 'entries.ability.lists = ["Kits"]', 'terms.hex.after = ["or become"]']
    assert outcome(tmp_path, config, "check", "--fail-on", "never").exit_code == 0


def test_a_book_that_a_path_leaves_out_is_no_mistake(tmp_path):
    write_files(tmp_path, {"atlas.md": "# Atlas\n"})
    config = ['tables.ports = { book = "atlas", heading = "ports" }']
    assert json.loads(outcome(tmp_path, config, "check", "rules.md", "--format", "json").stdout)["summary"]


@pytest.mark.parametrize("game", known_games())
def test_built_in_profiles_are_coherent(game):
    profile = load_profile(game)
    check_coherence(built_in(game), profile, ())
