"""A restated number agrees only where changing it would be reported."""

import pytest
from support import load, write_files

from terhia_lint.rules import run_rules

LANTERN = "A storm lantern lights the water within {} reaches of the boat that carries it."
BITE = "The beast drags its prey {} reaches under the water on a hit."


def book(tmp_path, sentence, *values):
    sections = (
        f"## Part {name}\n\n{sentence.format(value)}\n" for name, value in zip("ABC", values, strict=False)
    )
    return load(write_files(tmp_path, {"rules.md": "# Ferry\n\n" + "\n".join(sections)}))


@pytest.mark.parametrize(("sentence", "state", "reported"), [(LANTERN, "agrees", 1), (BITE, "unread", 0)])
def test_equal_numbers_agree_only_if_unequal_ones_are_reported(tmp_path, sentence, state, reported):
    assert [reading.state for reading in book(tmp_path, sentence, 4, 4).claims.readings] == [state, state]
    assert len(run_rules(book(tmp_path, sentence, 4, 6), ["restated-number"])) == reported


def test_a_sentence_with_three_numbers_is_a_stock_one(tmp_path):
    assert {reading.state for reading in book(tmp_path, LANTERN, 4, 5, 6).claims.readings} == {"unread"}


def test_a_count_links_to_its_items(tmp_path):
    rulebook = load(
        write_files(tmp_path, {"rules.md": "# Ferry\n\nThere are two winds: east, west, south.\n"})
    )
    (finding,) = run_rules(rulebook, ["stated-count"])
    assert [(each.span.column, each.message) for each in finding.related] == [
        (22, "item 1 of the list"),
        (28, "item 2 of the list"),
        (34, "item 3 of the list"),
    ]
