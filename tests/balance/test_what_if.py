"""The `what-if` command."""

import json
import re

import pytest
from sieges import sieges
from support import ROOT, findings, run, write_files


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path, sieges())


def report(folder, *arguments):
    result = run(folder, "what-if", *arguments, "--format", "json")
    return result.exit_code, json.loads(result.stdout)


def test_the_manuals_example_is_what_it_prints_and_nothing_is_edited(folder):
    manual = (ROOT / "docs" / "balance.md").read_text("utf-8")
    change, printed = re.search(r'\$ terhia-lint what-if "(.*?)"\n(.*?)```', manual, re.DOTALL).groups()
    result = run(folder, "what-if", change)
    assert (result.exit_code, result.stdout) == (1, printed)
    assert (folder / "rules.md").read_text("utf-8") == sieges()["rules.md"]


def test_several_changes_and_dice(folder):
    status, result = report(folder, "Walls Keep=120", "walls tower=105", "Ram die=2d6", "rules.md")
    assert status == 0
    assert [change["after"] for change in result["changes"]] == ["120", "105", "2d6"]
    assert [(each["name"], each["before"], each["after"]) for each in result["targets"][:1]] == [
        ("Days of a siege, Keep", 6, 5.7143)
    ]


def test_newly_missed_targets_come_first_and_old_misses_do_not_fail(tmp_path):
    folder = write_files(tmp_path, sieges(keep="150", verdict="✓"))
    assert report(folder, "Walls Keep=160")[0] == 0
    status, result = report(folder, "Walls Keep=160", "Walls Tower=30")
    assert status == 1
    assert [(each["scope"], each["newly_missed"]) for each in result["targets"]] == [
        ({"fort": "Tower"}, True),
        ({"fort": "Keep"}, False),
    ]


@pytest.mark.parametrize(
    ("changes", "keeping"),
    [
        (["Walls Keep=1..100000"], [[60, 90]]),
        (["Walls Keep=1..100000", "Walls Tower=60"], [[60, 90]]),
        (["Walls Keep=1..999", "Blows=2", "Walls Tower=40"], [[40, 60]]),
        (["Ram die=2d2..2d12"], [["2d4", "2d4"]]),
        (["Walls Keep=200..300"], []),
    ],
)
def test_ranges(folder, changes, keeping):
    status, result = report(folder, *changes)
    assert [[each["low"], each["high"]] for each in result["ranges"] if each["keeps_targets"]] == keeping
    assert status == (not keeping)


@pytest.mark.parametrize(("walls", "status"), [(59, 1), (60, 0), (90, 0), (91, 1)])
def test_the_ends_of_a_range_agree_with_single_values_and_with_check(folder, walls, status):
    assert report(folder, f"Walls Keep={walls}")[0] == status
    write_files(folder, sieges(keep=str(walls)))
    assert any(each["rule"] == "missed-target" for each in findings(folder)) == bool(status)


def test_a_range_in_words(folder):
    printed = run(folder, "what-if", "Walls Keep=40..200").stdout
    assert "at 91, Days of a siege, Keep is 6.1, but the target is 4–6" in printed
    assert printed.endswith("Every target is kept by 60..90.\n")


def test_apply_writes_the_change_and_its_fixes(folder):
    assert run(folder, "what-if", "Walls Keep=60", "--apply").exit_code == 0
    fixed = sieges(keep="60", result="Tower 75 / 15 = 5; Keep 60 / 15 = 4")
    assert (folder / "rules.md").read_text("utf-8") == fixed["rules.md"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Days of a siege Keep=5"], 'is derived; change an input: "Walls, Keep" or "Blows" or "Ram die"'),
        (["Walls=5"], 'may mean "Walls, Tower" or "Walls, Keep"'),
        (["Wals Keep=5"], 'did you mean "Walls, Keep"?'),
        (["Walls Keep=lots"], "takes a number"),
        (["Walls Keep=2d6"], "takes a number"),
        (["Ram die=7"], "takes dice"),
        (["Ram die=d4..3d6"], "changes two"),
        (["Walls Keep=9..3"], "runs downward"),
        (["Walls Keep="], "is no change"),
        (["Walls Keep=1", "Keep Walls=2"], "given twice"),
        (["Walls Keep=1..5", "Blows=1..5"], "only one change can be a range"),
        (["Walls Keep=1..5", "--apply"], "not a range"),
        (["Walls", "Keep"], "NAME=VALUE"),
    ],
)
def test_wrong_changes(folder, arguments, cause):
    result = run(folder, "what-if", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
