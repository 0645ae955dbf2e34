"""Lists, terms and the kinds that a configuration declares."""

import pytest
from support import load, write_files

from terhia_lint.errors import InputError
from terhia_lint.model.entities.declared import declared_entities

RULES = """\
# Ferry

## Boats

| Boat | Price | Draught |
|---|---|---|
| Skiff | 1,200 | −0.5 |
| Barge | ask | 2 |

The tide runs:

| 0 | Slack |
| 3 | Flood |

## Crew

The trades are as follows: Pilot, Rower (port, starboard) and Cook. Each is paid daily.

Wind 1 (d4) a breath · 2 (d6) a breeze. Wind blows from the west.

Orders:

- **Row.** Move one reach.
- Bail: lose one water.
  - Twice in a storm.

The waters are:

Shoal. Only skiffs enter.

Deep: Any boat enters. Race: Drift one reach.

That is all of them.

Toll: 2 coins.

## Ports

### Ebbing

Berths: 4
"""


def read(tmp_path, settings, kind="things"):
    configuration = f"[entities.things]\n{settings}" if settings else ""
    rulebook = load(write_files(tmp_path, {"rules.md": RULES, "terhia-lint.toml": configuration}))
    return {
        entity.name: {label: printed.value for label, printed in entity.fields["values"].items()}
        for entity in declared_entities(rulebook.books, rulebook.profile)
        if entity.kind == kind
    }


def test_any_book_has_lists_and_terms(tmp_path):
    assert list(read(tmp_path, "", "lists")) == ["Orders"]
    terms = read(tmp_path, "", "terms")
    assert list(terms) == ["Row", "Bail", "Shoal", "Deep", "Race", "Toll", "Berths"]
    assert terms["Deep"] == {"definition": "Any boat enters."}


def test_table_rows_hold_numbers_as_numbers(tmp_path):
    assert read(tmp_path, 'from = "table"\ncolumns = ["Price"]') == {
        "Skiff": {"Boat": "Skiff", "Price": 1200, "Draught": -0.5},
        "Barge": {"Boat": "Barge", "Price": "ask", "Draught": 2},
    }


def test_a_headerless_table_is_given_labels(tmp_path):
    settings = 'from = "table"\nafter = "tide runs"\nlabels = ["Hour", "Tide"]\nname = "Tide"'
    assert read(tmp_path, settings) == {
        "Slack": {"Hour": 0, "Tide": "Slack"},
        "Flood": {"Hour": 3, "Tide": "Flood"},
    }


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ('from = "table"\ncontaining = "flood"', ["0", "3"]),
        ('from = "list"\nheading = "crew"', ["Row", "Bail"]),
        ('from = "terms"\nafter = "the waters are"', ["Shoal", "Deep", "Race"]),
        ('from = "series"\nafter = "The trades are"', ["Pilot", "Rower (port, starboard)", "Cook"]),
        ('from = "list"\nbook = "another"', []),
    ],
)
def test_kinds_are_found_by_name_and_shape(tmp_path, settings, names):
    assert list(read(tmp_path, settings)) == names


def test_a_pattern_labels_the_parts(tmp_path):
    settings = 'from = "series"\nafter = "Wind"\npattern = "{force} ({die}) {name}"'
    assert read(tmp_path, settings) == {
        "a breath": {"force": 1, "die": "d4"},
        "a breeze": {"force": 2, "die": "d6"},
    }


def test_a_subsection_has_its_labelled_values(tmp_path):
    assert read(tmp_path, 'from = "sections"\nheading = "Ports"') == {"Ebbing": {"Berths": 4}}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('heading = "Crew"', "from"),
        ('from = "table"\ncolums = ["Price"]', "columns"),
        ('from = "table"\ncolumns = "Price"', "columns"),
        ('from = "series"', "after"),
        ('from = "list"\npattern = "no labels"', "pattern"),
    ],
)
def test_a_wrong_declaration_is_refused(tmp_path, settings, cause):
    with pytest.raises(InputError, match=f"terhia-lint.toml.*{cause}"):
        read(tmp_path, settings)
