import subprocess
import sys
from random import Random

import pytest
from support import FILE_OF, ROOT, write_files

from terhia_lint import api

sys.path.append(str(ROOT / "examples"))
from character_builder import Character
from one_round import Round, enemy_named

SAMPLE = (ROOT / "sources" / FILE_OF["PG"]).read_text("utf-8")
INPUTS = {"class": "classes/hexblade", "level": "levels/level-5", "armor": "armors/heavy", "shield": 1}
INPUTS |= {"attributes/poise": 15, "attributes/reserve": 9}
SHEET = (
    "Vigor",
    "Guard",
    "Ward",
    "Strain",
    "Attack",
    "Speed",
    "Initiative",
    "Crit Chance",
    "Crit Rate",
    "Tempo",
)


@pytest.fixture(scope="module")
def sample():
    return api.compile_pack(api.load_books(ROOT / "sources"))


def changed(folder, old, new):
    assert old in SAMPLE
    return api.compile_pack(api.load_books(write_files(folder, {"PG": SAMPLE.replace(old, new)})))


def test_formulas(sample):
    values = {
        name: sample.evaluate(f"formulas/{name}", INPUTS) for name in ("vigor", "guard", "ward", "attack")
    }
    assert values == {"vigor": 13 + 4 * 5, "guard": 9 + 2 + 4 + 3 + 3 + 1, "ward": 9 - 1 + 3, "attack": 2 + 3}
    assert sample.evaluate("formulas/guard", INPUTS | {"armor": None, "shield": 0}) == 15


@pytest.mark.parametrize(
    ("old", "new", "guard"),
    [
        ("| 9 + Poise modifier", "| 11 + Poise modifier", 24),
        ("9 + Poise modifier + Armor", "9 + Reserve modifier + Armor", 19),
        ("(score − 10) ÷ 2", "(score − 6) ÷ 3", 23),
        ("heavy +4", "heavy +6", 24),
    ],
)
def test_formula_follows_the_book(tmp_path, old, new, guard):
    assert changed(tmp_path, old, new).evaluate("formulas/guard", INPUTS) == guard


def test_sum_with_an_unknown_word_is_unread(tmp_path):
    pack = changed(tmp_path, "+ Armor + Shield", "+ Armor + half your Luck")
    assert pack["formulas/guard"]["unread"] == ["expression"]
    with pytest.raises(api.InputError, match="could not be read"):
        pack.evaluate("formulas/guard", INPUTS)


@pytest.mark.parametrize(
    ("formula", "inputs", "cause"),
    [
        ("formulas/luck", INPUTS, "no record with the id formulas/luck"),
        ("formulas/ward", {}, "needs the input attributes/reserve"),
        ("formulas/ward", INPUTS | {"attributes/reserve": "high"}, "a number is needed"),
        ("formulas/ward", INPUTS | {"level": 5}, "no record with the id 5"),
        ({"op": "juggle"}, INPUTS, "not a whole expression tree"),
    ],
)
def test_bad_input(sample, formula, inputs, cause):
    with pytest.raises(api.InputError, match=cause):
        sample.evaluate(formula, inputs)


@pytest.mark.parametrize(("books", "count"), [("sample", 2 * 12), ("real_pack", 12 * 16)])
def test_every_class_builds_and_fights_at_every_level(request, books, count):
    pack = request.getfixturevalue(books)
    heroes = [
        Character(pack, kind, level) for kind in pack.entities("classes") for level in pack.entities("levels")
    ]
    assert len(heroes) == count
    enemies = [pack.entities("stat_blocks")[0], *pack.entities("beasts")]
    for number, hero in enumerate(heroes):
        assert all(isinstance(hero.sheet()[name], int) for name in SHEET)
        assert max(hero.scores.values()) <= hero.rank["attribute_cap"]
        if hero.level is pack.entities("levels")[-1]:
            assert len(hero.abilities) == sum(pick["count"] for pick in hero.kind["picks"])
        enemy = enemy_named(pack, enemies[number % len(enemies)]["name"])
        assert "Vigor" in list(Round(hero, enemy, Random(number)).play())[-1]


# Worked out from the Player's Guide v0.9 by a model. Scores are the key attribute, Poise and Reserve.
@pytest.mark.parametrize(
    ("kind", "level", "scores", "shield", "talents", "marks", "picks", "sheet"),
    [
        ("hexblade", 1, (16, 16, 14), True, "", 0, 2, (14, 21, 14, 8, 5, 5, 5, 20, 2, 1)),
        (
            "elementalist",
            9,
            (20, 8, 14),
            False,
            "tough deep-reserve",
            6,
            8,
            (79, 16, 19, 16, 11, 6, -1, 20, 2, 2),
        ),
        (
            "artificer",
            16,
            (22, 13, 15),
            True,
            "keen brutal fleet sure",
            8,
            11,
            (127, 22, 22, 16, 14, 7, 1, 19, 3, 3),
        ),
    ],
)
def test_worked_characters(real_pack, kind, level, scores, shield, talents, marks, picks, sheet):
    own = real_pack[f"classes/{kind}"]
    hero = Character(
        real_pack,
        own,
        real_pack[f"levels/level-{level}"],
        dict(zip((own["key"], "attributes/poise", "attributes/reserve"), scores, strict=True)),
        shield=shield,
        talents=[real_pack[f"talents/{name}"] for name in talents.split()],
        marks=marks,
        prefers="formulas/ward",
    )
    assert tuple(map(hero.sheet().get, SHEET)) == sheet
    assert len(hero.abilities) == picks


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        (["character_builder.py", "Hexblade", "5", "--shield"], "Vigor 43, Guard 22"),
        (["one_round.py", "Elementalist", "7", "Master Brute", "--seed", "3"], "8 + 8 against Guard 16: hit"),
    ],
)
def test_examples_run(tmp_path, sample, line, printed):
    command = [sys.executable, ROOT / "examples" / line[0], sample.save(tmp_path), *line[1:]]
    assert printed in subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
