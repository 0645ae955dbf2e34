"""Moves, and changes grouped by their cause."""

import json

import pytest
from markdown_it import MarkdownIt
from pack_support import TEXTS, compiled, edited
from support import run, write_files

from terhia_lint.pack.diff import diff_packs
from terhia_lint.pack.revisions import first_revision

RULES = """# Ferry

## Contents

1. Boats
2. Crew
3. Storms

## 1. Boats

| Boat | Hull | Oars |
|---|---|---|
| Skiff | 120 | 2 |
| Barge | 300 | 2 |

### 1.1 Repairs

A wright mends the 120 Hull of a skiff in a day. See §2.1 for the pay.

### 1.2 Cargo

A crate takes 2 places on deck. A Soaked crate spoils.

## 2. Crew

### 2.1 Wages

Each hand draws 2 coins at dusk. A Soaked hand sulks.

### 2.2 Mutiny

Unpaid hands vote at dawn, and the loudest wins.

## 3. Storms

Roll for the wind each watch, as §2.2 says of votes.
"""
PORTS = "# Ports\n\n## 1. Docks\n\nEvery dock charges a toll by the mast.\n"
MUTINY = "### 2.2 Mutiny\n\nUnpaid hands vote at dawn, and the loudest wins.\n\n"


def diff(folder, *edits, ports=PORTS, form="json"):
    rules = RULES
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in rules, old
        rules = rules.replace(old, new)
    write_files(folder / "old", {"rules.md": RULES, "ports.md": PORTS})
    write_files(folder / "new", {"rules.md": rules, "ports.md": ports})
    result = run(folder, "diff", "old", "new", "--format", form)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if form == "json" else result.stdout


def grouped(output):
    return {f"{one['change']} {one['summary']}": len(one["followed"]) for one in output["decisions"]}


def test_new_chapter_accounts_for_the_numbers_after_it(tmp_path):
    output = diff(
        tmp_path,
        *("## 3. Storms", "## 4. Storms", "## 2. Crew", "## 2. Sails\n\nCanvas tears.\n\n## 3. Crew"),
        *(
            "# 2.1",
            "# 3.1",
            "# 2.2",
            "# 3.2",
            "§2.",
            "§3.",
            "2. Crew\n3. Storms",
            "2. Sails\n3. Crew\n4. Storms",
        ),
    )
    assert grouped(output) == {"added rules: Sails": 5}
    assert output["summary"]["moved"] == 4


def test_reordering_is_one_move(tmp_path):
    first = MUTINY.replace("2.2", "2.1") + "### 2.2 Wages"
    output = diff(tmp_path, MUTINY, "", "### 2.1 Wages", first)
    assert grouped(output) == {"moved rules: Mutiny §2.2 → §2.1, now first": 1}


def test_move_to_another_chapter(tmp_path):
    output = diff(tmp_path, MUTINY, "", "## 2. Crew", MUTINY.replace("2.2", "1.3") + "## 2. Crew")
    assert grouped(output) == {"moved rules: Mutiny §2.2 → §1.3, now under Boats": 0}


def test_move_to_another_book_accounts_for_its_citations(tmp_path):
    ports = f"{PORTS}\n{MUTINY.replace('2.2', '1.1')}"
    output = diff(tmp_path, MUTINY, "", "as §2.2", "as ports §1.1", ports=ports)
    assert grouped(output) == {"moved Mutiny: rules §2.2 → ports §1.1": 1}
    move = output["decisions"][0]
    assert [move["field"], move["old"]["book"], move["new"]["number"]] == ["book", "rules", "1.1"]


def test_copy_follows_its_value(tmp_path):
    assert list(grouped(diff(tmp_path, "120", "150")).values()) == [1]


def test_equal_small_steps_are_separate_decisions(tmp_path):
    output = diff(tmp_path, "| 2 |", "| 3 |", "2 places", "3 places", "2 coins", "3 coins")
    assert list(grouped(output).values()) == [0, 0, 0, 0]


def test_new_words_beside_a_copy_are_not_folded_away(tmp_path):
    decisions = grouped(diff(tmp_path, "120", "150", "for the pay", "for the bribe"))
    assert [count for summary, count in decisions.items() if "bribe" in summary] == [0]
    assert sum(decisions.values()) == 1


def test_name_without_a_record(tmp_path):
    assert list(grouped(diff(tmp_path, "Soaked", "Drenched")).values()) == [1]


def test_change_in_a_long_stretch_is_not_cut_off(tmp_path):
    long = "Unpaid {} vote {} at dawn {} " + "y" * 60 + " {} " + "z" * 60 + " {}, and"
    write_files(tmp_path / "old", {"rules.md": f"# Ferry\n\n{long.format(1, 1, 1, 777, 1)}\n"})
    write_files(tmp_path / "new", {"rules.md": f"# Ferry\n\n{long.format(1, 1, 1, 888, 1)}\n"})
    output = run(tmp_path, "diff", "old", "new", "--format", "markdown").stdout
    assert " 777 " in output
    assert " 888 " in output


def test_markdown_folds_what_followed_and_keeps_text(tmp_path):
    words = r"\<b\>x\</b\> \[a\](b) \*c\* www.example.invalid $d$"
    output = diff(tmp_path, "120", "150", "loudest", words, form="markdown")
    html = MarkdownIt().render(output)
    assert sum(line.startswith("- ") for line in output.splitlines()) == 2
    assert html.index("<details>") < html.index("wright") < html.index("</details>")
    assert "&lt;b&gt;x&lt;/b&gt; [a](b) *c* www.example.invalid $d$" in html


def test_entry_rewritten_as_it_is_renamed(tmp_path):
    mention = ("Lay a role over", "Mind *Oiled* when you lay a role over")
    write_files(tmp_path / "old", edited(*mention))
    write_files(tmp_path / "new", edited(*mention, "Oiled", "Greased", "you never squeak", "no door holds"))
    decisions = grouped(json.loads(run(tmp_path, "diff", "old", "new", "--format", "json").stdout))
    assert decisions["renamed Tinker: Oiled → Greased"] == 1
    assert not any(summary.startswith(("added", "removed")) for summary in decisions)


@pytest.mark.parametrize("backwards", [False, True])
def test_packs_of_two_revisions(tmp_path, backwards):
    old, new = compiled(tmp_path / "old", TEXTS), compiled(tmp_path / "new", TEXTS)
    old = first_revision(old)
    old["entities"]["abilities"][0]["range"] = 99  # as an earlier release misread it
    fact = next(fact for fact in new["facts"] if not fact["derived"] and "~" not in fact["id"])
    new["aliases"][fact["id"]] = "facts/lasting"
    fact.update(id="facts/lasting", value=987, text="987")
    changes = diff_packs(*((new, old) if backwards else (old, new)))
    assert [(change.change, change.kind) for change in changes] == [("changed", "facts")]
