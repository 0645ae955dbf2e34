"""What `check` prints for people."""

from support import run, write_files


def underlined(output, mark="^"):
    """The text above the first underline, and the whole excerpt."""
    lines = output.splitlines()
    at = next(index for index, line in enumerate(lines) if line.endswith(mark) and line.strip()[0] == "|")
    return lines[at - 1][lines[at].index(mark) : len(lines[at])], lines[at - 1]


def test_a_finding_shows_its_line_its_inputs_and_the_working(ferry):
    result = run(ferry(), "check")
    assert result.exit_code == 1
    assert result.stdout.split("\n\n")[0].splitlines() == [
        "error[derived-value]: This gives Takings for Barge as 20, but 6 × 3 is 18, "
        'by rules ("Boats", "Fares")',
        "  --> rules.md:18:15",
        "   18 | A Barge earns 20 coins.",
        "      |               ^^",
        "  ::: rules.md:8:11: Seats, Barge is 6",
        "    8 | | Barge | 6 |",
        "      |           -",
        "  ::: rules.md:12:13: Fare is 3",
        "   12 | The fare is 3.",
        "      |             -",
        "    = Takings, Barge: 6 × 3 = 18",
        "    = write: 18",
    ]


def test_the_summary_says_what_was_read_and_verified(ferry):
    assert run(ferry(), "check").stdout.split("\n\n")[-1].splitlines()[:6] == [
        "Read 1 file (generic profile):",
        "  rules  rules.md",
        "Not compared with an earlier edition: the books are in no git repository",
        "References: 1 resolved",
        "Numbers: 3 source, 1 agrees, 1 disagrees, 1 historical, 1 unread",
        "1 error, 0 warnings, 0 infos",
    ]


def test_stale_copies_are_grouped_under_their_source(ferry):
    output = run(ferry("A Barge has 5 seats.\n\nA Skiff has 7 seats.\n"), "check").stdout
    headings = [line for line in output.splitlines() if "error[" in line or "places follow" in line]
    assert headings == [
        "Seats, Barge is 6: 2 places follow",
        "    error[derived-value]: This gives Takings for Barge as 20, but 6 × 3 is 18, "
        'by rules ("Boats", "Fares")',
        '    error[stale-value]: This gives Seats for Barge as 5, but rules ("Boats") says 6',
        'error[stale-value]: This gives Seats for Skiff as 7, but rules ("Boats") says 2',
    ]
    assert output.count("| Barge | 6 |") == 1


def test_a_long_line_is_trimmed_round_the_token(tmp_path):
    line = "Row on. " * 120 + "See §9 now. " + "Row back. " * 100
    output = run(write_files(tmp_path, {"rules.md": f"# Rules\n\n## 1. Oars\n\n{line}\n"}), "check").stdout
    token, excerpt = underlined(output)
    assert token == "§9"
    assert excerpt.startswith("    5 | …") and excerpt.endswith("…")
    assert len(excerpt) <= 110


def test_the_underline_allows_for_wide_characters(tmp_path):
    output = run(write_files(tmp_path, {"rules.md": "# Rules\n\n## 1. Oars\n\n渡し §9\n"}), "check").stdout
    assert "    5 | 渡し §9\n      |      ^^\n" in output


def test_piped_output_has_no_colour_and_none_of_the_books_control_characters(tmp_path):
    book = "# Rules\n\n## 1. Oars\n\nRow\x07\ton, and see §9.\n"
    output = run(write_files(tmp_path, {"rules.md": book}), "check").stdout
    assert underlined(output)[0] == "§9"
    assert output.replace("\n", "").isprintable()
