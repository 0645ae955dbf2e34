import json

import pytest
from support import load, run, write_files

from terhia_lint.restructuring.inflection import inflected
from terhia_lint.workflow.renaming import rename

BOOK = """# Harbour

Changes in v0.2: the Skiff has two oars.

## Boats

| Boat | Oars |
|:--|:--|
| **Skiff** | 2 |
| **Barge** | 8 |

## Talents

- **Weather Eye** · Choose one. **Fair Wind** — row faster. **Flat Calm** — row safely.

## Tolls

A Skiff pays less than a Barge, and two Skiffs' tolls are one Barge's. The Skiff’s oars are short. NO SKIFFS!

A skiff of snow covers the quay. With a Fair Wind, pay nothing.
"""


def test_rename(tmp_path):
    write_files(tmp_path, {"rules.md": BOOK})
    assert "+| **Ice Ferry** | 2 |" in run(tmp_path, "rename", "skiff", "Ice Ferry", "--diff").stdout
    assert (tmp_path / "rules.md").read_text() == BOOK
    result = run(tmp_path, "rename", "Skiff", "Ice Ferry")
    text = (tmp_path / "rules.md").read_text()
    assert "An Ice Ferry pays less than a Barge, and two Ice Ferries' tolls" in text
    assert "The Ice Ferry’s oars are short. NO ICE FERRIES!" in text
    assert "Left as history:\n  rules.md:3:" in result.stdout
    assert "Left as an ordinary word:\n  rules.md:20:" in result.stdout
    assert text.lower().count("skiff") == 2
    assert result.exit_code == 0


def test_after_the_definition_was_changed_by_hand(tmp_path):
    write_files(tmp_path, {"rules.md": BOOK.replace("**Skiff**", "**Punt**")})
    run(tmp_path, "rename", "Skiff", "Punt", "--every-case")
    text = (tmp_path / "rules.md").read_text()
    assert "A Punt pays" in text
    assert "A punt of snow" in text


def test_a_heading_takes_its_anchors_along(tmp_path):
    text = "## Mudlark\n\nIt digs.\n\n## Play\n\nA [Mudlark](#mudlark) waits, and the Mudlark bites.\n"
    work = rename(load(write_files(tmp_path, {"rules.md": text})), "Mudlark", "Otter")
    assert "An [Otter](#otter) waits, and the Otter bites." in work.after.books[0].document.source.text
    assert [edit.span.line for edit in work.edits] == [1, 7]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Skif", "Punt", 'did you mean "Skiff"'),
        ("Skiff", "Barge", "already a name"),
        ("Skiff", "A|B", "cannot be"),
        ("", "Punt", "empty"),
    ],
)
def test_wrong_names(tmp_path, old, new, cause):
    result = run(write_files(tmp_path, {"rules.md": BOOK}), "rename", old, new)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert (tmp_path / "rules.md").read_text() == BOOK


@pytest.mark.parametrize(
    ("written", "old", "new", "right"),
    [
        ("Wands of Sparks", "Wand of Sparks", "Torch of Ice", "Torches of Ice"),
        ("Gang", "Gangs", "Companies", "Company"),
        ("Oarsmen", "Oarsman", "Thief", "Thieves"),
        ("reed wolves", "Reed Wolf", "Otter", "otters"),
    ],
)
def test_forms(written, old, new, right):
    assert inflected(written, old, new) == right


@pytest.mark.parametrize(("name", "lines"), [("fair wind", [20]), ("Barge", [18, 18])])
def test_impact_of_any_name(tmp_path, name, lines):
    result = run(
        write_files(tmp_path, {"rules.md": BOOK}), "impact", name, "--depth", "1", "--format", "json"
    )
    assert [place["line"] for place in json.loads(result.stdout)["dependents"]] == lines


def test_a_quantity_does_not_hide_the_name_that_it_shares(tmp_path):
    config = '[quantities]\nbarge = { name = "Barge", decided = "tolls", stated = ["barge pays #"] }\n'
    write_files(tmp_path, {"rules.md": BOOK + "\nA Barge pays 3.\n", "terhia-lint.toml": config})
    impact = json.loads(run(tmp_path, "impact", "Barge", "--depth", "1", "--format", "json").stdout)
    assert [target["kind"] for target in impact["targets"]] == ["fact", "entry"]
    assert 18 in [place["line"] for place in impact["dependents"]]


def test_a_compound_has_its_irregular_plural_and_an_order_is_no_mention(tmp_path):
    book = "# Crew\n\n| Hand | Pay |\n|-|-|\n| **Pikeman** | 2 |\n| **Brace** | 3 |\n\n# Play\n\n"
    write_files(tmp_path, {"rules.md": book + "Four Pikemen hold the deck. Brace for the wave.\n"})
    run(tmp_path, "rename", "Pikeman", "Marine")
    run(tmp_path, "rename", "Brace", "Stay")
    text = (tmp_path / "rules.md").read_text()
    assert "**Stay**" in text
    assert text.endswith("Four Marines hold the deck. Brace for the wave.\n")


def test_a_section_outranks_the_chapter_that_lists_it(tmp_path):
    book = "# Game\n\n## 1. Rowing, {0}, and Rest\n\n### 1.1 {0}\n\nYou may {0} twice.\n"
    write_files(tmp_path, {"rules.md": book.format("Haul")})
    run(tmp_path, "rename", "Haul", "Heave")
    assert (tmp_path / "rules.md").read_text() == book.format("Heave")
