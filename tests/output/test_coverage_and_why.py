import json

import pytest
from support import findings, run

TOTAL = {"source": 3, "agrees": 1, "disagrees": 1, "historical": 1, "unread": 1}


def test_coverage_counts_by_book_and_section(ferry):
    result = run(ferry(), "coverage")
    assert result.exit_code == 0
    assert [" ".join(line.split()) for line in result.stdout.splitlines() if line] == [
        "source agrees disagrees historical unread read unguarded guarded",
        "rules 3 1 1 1 1 86% 1 83%",
        "1 Boats 2 0 0 0 0 100% 0 100%",
        "2 Fares 1 0 0 0 0 100% 0 100%",
        "3 Advice 0 1 1 1 1 75% 1 67%",
        "All books 3 1 1 1 1 86% 1 83%",
        "Most unguarded numbers:",
        "1 rules: 3 Advice",
    ]


def test_coverage_as_json_adds_up_and_matches_check(ferry):
    report = json.loads(run(ferry(), "coverage", "--format", "json").stdout)
    (book,) = report["books"]
    assert report["total"] == book["total"] == TOTAL
    assert {state: sum(section[state] for section in book["sections"]) for state in TOTAL} == TOTAL
    assert [(s["number"], s["title"], s["line"]) for s in book["sections"]][-1] == ("3", "Advice", 14)
    assert "unread" not in book
    assert json.loads(run(ferry(), "check", "--format", "json").stdout)["summary"]["numbers"] == TOTAL


def with_more_boats(folder):
    """Nothing repeats the seats of these two."""
    book = folder / "rules.md"
    book.write_text(book.read_text().replace("| Barge | 6 |", "| Barge | 6 |\n| Punt | 13 |\n| Yawl | 17 |"))
    return folder


def test_a_source_with_no_copy_is_unguarded_and_its_section_comes_first(ferry):
    folder = with_more_boats(ferry())
    report = json.loads(run(folder, "coverage", "--unguarded", "--format", "json").stdout)
    assert (report["guarded"], report["unguarded"]) == (5, 3)
    assert [(s["title"], s["unguarded"]) for s in report["most_unguarded"]] == [("Boats", 2), ("Advice", 1)]
    assert [number["text"] for number in report["books"][0]["unguarded_numbers"]] == ["13", "17", "11"]
    assert "rules.md:9:10: [13]" in run(folder, "coverage", "--unguarded").stdout
    assert "unguarded: nothing repeats it" in run(folder, "why", "rules.md:9").stdout


@pytest.mark.parametrize("written", ["| 2 |", "| 6 |", "| 13 |", "is 3", "has 2", "Bring 11"])
def test_a_number_is_guarded_exactly_when_its_change_is_noticed(ferry, written):
    folder = with_more_boats(ferry())
    book = folder / "rules.md"
    text = book.read_text()
    line = text[: text.index(written)].count("\n") + 1
    number = "".join(filter(str.isdigit, written))
    report = json.loads(run(folder, "coverage", "--unguarded", "--format", "json").stdout)
    unguarded = {(each["line"], each["text"]) for each in report["books"][0]["unguarded_numbers"]}
    known = [each["message"] for each in findings(folder)]
    book.write_text(text.replace(written, written.replace(number, "47")))
    is_noticed = [each["message"] for each in findings(folder)] != known
    assert is_noticed == ((line, number) not in unguarded)


def test_why_says_when_a_figure_agrees_only_by_rounding(ferry):
    folder = ferry("A Skiff earns 7 coins.\n\nA Skiff earns 6.8 coins.\n")
    book = folder / "rules.md"
    book.write_text(book.read_text().replace("The fare is 3.", "The fare is 3.4."))
    assert "only by rounding: 7 stands for 6.8" in run(folder, "why", "rules.md:22").stdout
    assert "only" not in run(folder, "why", "rules.md:24").stdout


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
