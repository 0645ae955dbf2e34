"""Formulas, worked on a small game as a user would declare them."""

import re
from fractions import Fraction

import pytest
from support import load, run, write_files

BOOK = """\
# Ferry

## Fleet

| Boat | Seats | Crew | Ram |
|:--|--:|--:|--:|
| Skiff | 2 | 1–2 | d4 |
| Cutter | 4 | 3–5 | 2d6 |
| Barge | 9 | 6–8 | d20 |

## Advice

A Cutter scores 1.
"""
CONFIG = """\
[tables.boats]
members = "boat"
columns = { Seats = "seats", Crew = "crew", Ram = "ram" }

[quantities]
seats.by = ["boat"]
crew.by = ["boat"]
ram.by = ["boat"]

[quantities.score]
by = ["boat"]
phrases = ["scores #"]
"""


def game(folder, formula):
    return write_files(folder, {"rules.md": BOOK, "terhia-lint.toml": f'{CONFIG}formula = "{formula}"\n'})


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("seats + 2 * 3", 10),
        ("(seats − 1) × 3 ÷ 2", Fraction(9, 2)),
        ("seats / 3", Fraction(4, 3)),
        ("seats * (0.1 + 0.2)", Fraction(6, 5)),
        ("-seats", -4),
        ("floor(seats / 3) + 10 * ceil(seats / 3)", 21),
        ("min(seats, 3) + max(seats, 5, 6)", 9),
        ("seats(boat='Barge')", 9),
        ("seats(boat=previous)", 2),
        ("seats(boat=last)", 9),
        ("7 if boat == 'Cutter' else 8", 7),
        ("7 if boat in ('Skiff', 'Barge') else 8", 8),
        ("7 if seats > 3 and seats <= 4 else 8", 7),
        ("first(none, seats)", 4),
        ("10 * low(crew) + high(crew)", 35),
        ("ram", 7),
        ("sides(ram(boat='Skiff'))", 4),
        ("sum(seats, boat)", 15),
        ("mean(seats, boat)", 5),
        ("10 * count(boat) + index(boat)", 32),
        ("listed('fleet', 'rows')", 3),
        ("chance(ram(boat='Barge'), 16)", Fraction(1, 4)),
        ("chance(ram(boat='Barge'), 30)", Fraction(1, 20)),
        ("chance(ram(boat='Barge'), -5)", Fraction(19, 20)),
    ],
)
def test_a_formula_is_worked_exactly(tmp_path, formula, value):
    claim = load(game(tmp_path, formula)).claims.readings[-1]
    assert [fact.value for fact in claim.facts] == [value]


@pytest.mark.parametrize("formula", ["none", "seats / 0", "seats(boat='Raft')", "listed('docks', 'rows')"])
def test_a_formula_without_a_value_leaves_its_claim_unread(tmp_path, formula):
    assert load(game(tmp_path, formula)).claims.readings[-1].state == "unread"


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("seats *", "is not arithmetic"),
        ("seets * 2", "there is no quantity called seets; did you mean seats?"),
        ("score + 1", "depends on its own result"),
        ("seats ** 2", "may use only numbers, names"),
        ("seats.real", "may use only numbers, names"),
        ("1 < seats < 5", "may use only numbers, names"),
        ("sqrt(seats)", "there is no function called sqrt"),
        ("min(seats)", "min() takes 2 or more arguments"),
        ("sum(seats, 3)", "the last argument of sum() is a dimension"),
        ("listed('fleet', 'boats')", "listed() counts one of rows, items"),
        ("1e99", "is not a number that a formula can use"),
        pytest.param("1 + " * 130 + "1", "limit of 500 characters", id="long"),
        pytest.param("-" * 70 + "1", "limit of 60 nested operations", id="deep"),
    ],
)
def test_a_bad_formula_is_refused_with_its_place_and_cause(tmp_path, formula, cause):
    result = run(game(tmp_path, formula), "check")
    assert result.exit_code == 2
    assert re.search(r"terhia-lint.toml:\d+: quantities.score", result.stderr)
    assert cause in result.stderr
