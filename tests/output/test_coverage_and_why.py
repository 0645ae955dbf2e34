import json

import pytest
from support import run

TOTAL = {"source": 3, "agrees": 1, "disagrees": 1, "historical": 1, "unread": 1}


def test_coverage_counts_by_book_and_section(ferry):
    result = run(ferry(), "coverage")
    assert result.exit_code == 0
    assert [" ".join(line.split()) for line in result.stdout.splitlines() if line] == [
        "source agrees disagrees historical unread read",
        "rules 3 1 1 1 1 86%",
        "1 Boats 2 0 0 0 0 100%",
        "2 Fares 1 0 0 0 0 100%",
        "3 Advice 0 1 1 1 1 75%",
        "All books 3 1 1 1 1 86%",
    ]


def test_coverage_as_json_adds_up_and_matches_check(ferry):
    report = json.loads(run(ferry(), "coverage", "--format", "json").stdout)
    (book,) = report["books"]
    assert report["total"] == book["total"] == TOTAL
    assert {state: sum(section[state] for section in book["sections"]) for state in TOTAL} == TOTAL
    assert [(s["number"], s["title"], s["line"]) for s in book["sections"]][-1] == ("3", "Advice", 14)
    assert "unread" not in book
    assert json.loads(run(ferry(), "check", "--format", "json").stdout)["summary"]["numbers"] == TOTAL


def test_coverage_lists_the_unread(ferry):
    last = run(ferry(), "coverage", "--unread").stdout.splitlines()[-1]
    assert last.startswith("rules.md:16:33: ") and last.endswith("Bring [11] ropes.")
    report = json.loads(run(ferry(), "coverage", "--unread", "--format", "json").stdout)
    assert report["books"][0]["unread"] == [
        {"path": "rules.md", "line": 16, "column": 33, "end_line": 16, "end_column": 35, "text": "11"}
    ]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        (8, ["source: it decides Seats, Barge", "used at rules.md:18:15: 20 disagrees"]),
        (
            16,
            [
                "agrees: Seats, Skiff is 2",
                "compared with rules.md:7:11: Seats, Skiff is 2",
                "unread: nothing says what it measures, so it was compared with nothing",
            ],
        ),
        (
            18,
            [
                'disagrees: This gives Takings for Barge as 20, but 6 × 3 is 18, by rules ("Boats", "Fares")',
                "= Takings, Barge: 6 × 3 = 18",
                "compared with rules.md:8:11: Seats, Barge is 6",
                "compared with rules.md:12:13: Fare is 3",
            ],
        ),
        (20, ["historical: it is an earlier value"]),
    ],
)
def test_why_explains_each_number_on_the_line(ferry, line, wanted):
    output = run(ferry(), "why", f"rules.md:{line}").stdout
    assert [each.strip() for each in output.splitlines() if each.startswith("  ")] == wanted


def test_why_takes_a_place_as_findings_print_it_or_a_short_name(ferry):
    for place in ("rules.md:18:15", "rules:18"):
        assert run(ferry(), "why", place).stdout.startswith("rules.md:18:15: A Barge earns [20] coins.\n")


def test_why_cuts_a_long_list_of_uses_short(ferry):
    output = run(ferry("The fare is 3.\n\n" * 10), "why", "rules.md:12").stdout
    assert output.count("used at") == 8
    assert output.endswith("and 3 more places\n")


@pytest.mark.parametrize(
    ("place", "status", "message"),
    [
        ("rules.md:14", 0, "no numbers here"),
        ("rules.md:99", 2, "has only"),
        ("rules.md", 2, "is not FILE:LINE"),
        ("other.md:1", 2, "is not one of the books"),
    ],
)
def test_why_with_nothing_to_explain(ferry, place, status, message):
    result = run(ferry(), "why", place)
    assert result.exit_code == status
    assert message in result.output
