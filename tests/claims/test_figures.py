"""Numbers as books print them."""

from fractions import Fraction

import pytest

from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source
from terhia_lint.model.figures import stands_for, written_like
from terhia_lint.model.passages import Passage


def groups(words):
    text = parse(Source("rules.md", f"Take {words} here.\n")).texts[0]
    return list(Passage(text).groups.values())


def figure(words):
    (group,) = groups(words)
    (only,) = group.figures
    return only


@pytest.mark.parametrize(
    ("written", "value", "form"),
    [
        ("12", 12, "plain"),
        ("1,000", 1000, "plain"),
        ("1,250,000", 1_250_000, "plain"),
        ("0.1", Fraction(1, 10), "plain"),
        ("seven", 7, "plain"),
        ("Twenty-eight", 28, "plain"),
        ("half", Fraction(1, 2), "plain"),
        ("⅔", Fraction(2, 3), "plain"),
        ("+3", 3, "signed"),
        ("-3", -3, "signed"),
        ("−3", -3, "signed"),
        ("×1.5", Fraction(3, 2), "times"),
        ("55%", 55, "percent"),
        ("−10%", -10, "percent"),
        ("d8", Fraction(9, 2), "dice"),
        ("2d6+3", 10, "dice"),
        ("2d6 + 3", 10, "dice"),
        ("3d4 − 1", Fraction(13, 2), "dice"),
    ],
)
def test_one_number(written, value, form):
    found = figure(written)
    assert (found.written, found.value, found.form) == (written, value, form)


@pytest.mark.parametrize(
    ("written", "steps"),
    [
        ("2–4", [[2, 4]]),
        ("2-4", [[2, 4]]),
        ("5×8", [[5, 8]]),
        ("6 / 9 / 12", [[6], [9], [12]]),
        ("+1 / +2 / +4", [[1], [2], [4]]),
        ("1–2 / 3–5", [[1, 2], [3, 5]]),
        ("1,000 / 2,500", [[1000], [2500]]),
    ],
)
def test_ranges_sizes_and_ladders_are_one_group(written, steps):
    (group,) = groups(written)
    assert [[each.value for each in step] for step in group.steps] == steps


def test_a_comma_and_a_space_part_two_numbers():
    assert [group.first.value for group in groups("1, 200")] == [1, 200]


@pytest.mark.parametrize("written", ["v0.8", "1.2.3", "2026-03-14", "14 March 2026", "G47", "one", "9" * 16])
def test_what_is_no_figure(written):
    assert groups(written) == []


@pytest.mark.parametrize(
    ("written", "value", "agrees"),
    [
        ("7", "6.5", True),
        ("7", "7.5", True),
        ("7", "7.51", False),
        ("7.0", "7.04", True),
        ("7.0", "7.06", False),
        ("about 100", "110", True),
        ("about 100", "111", False),
        ("~100", "90", True),
        ("×1", "1.25", False),
        ("half", "0.51", False),
    ],
)
def test_a_figure_stands_for_its_rounding_interval(written, value, agrees):
    assert stands_for(figure(written), Fraction(value)) is agrees


@pytest.mark.parametrize(
    ("written", "value", "wanted"),
    [
        ("Eight", "21", "Twenty-one"),
        ("eight", "120", "120"),
        ("half", "1/3", "third"),
        ("½", "3/4", "¾"),
        ("1,000", "12500", "12,500"),
        ("4.0", "14/3", "4.7"),
        ("+2", "-1", "−1"),
        ("-2", "-3", "-3"),
        ("−2", "3", "+3"),
        ("×2", "1.5", "×1.5"),
        ("40%", "62.5", "63%"),
    ],
)
def test_a_correction_keeps_the_style_of_the_figure(written, value, wanted):
    assert written_like(figure(written), Fraction(value)) == wanted
