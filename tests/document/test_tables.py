"""Sound and broken tables, and the limits on size."""

import pytest

from terhia_lint.document import limits
from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source, read_source
from terhia_lint.errors import InputError

HEAD = "| A | B |\n|---|---|\n"


def read(text):
    return parse(Source("rules.md", text))


def grids(text):
    return [
        [[cell.plain for cell in cells] for cells in (table.header, *(row.cells for row in table.rows))]
        for table in read(text).tables
    ]


@pytest.mark.parametrize(
    ("text", "flaws"),
    [
        (HEAD + "| 1 | 2 |\n| 3 | 4 |", []),
        ("A | B\n:-: | -\n1 | 2\n3 | 4", []),
        ("> | A | B |\n> |\u00a0–\u00a0|—|\n> | 1 | 2 |\n> | 3 | 4 |", []),
        ("- List\n\n      | A | B |\n      |---|---|\n      | 1 | 2 |\n      | 3 | 4 |", []),
        (HEAD + "| 1 | 2 |\n<!-- x | y\nz -->\n| 3 | 4 | <!-- | -->", []),
        (HEAD + "| 1 | 2 |\n| 3 | 4 |\nProse follows.", []),
        (HEAD + "| 1 | 2 |\n| 3 | 4 |\nCall heads | tails.", []),
        (HEAD + "| 1 | 2 |\n| 3 | 4 |\n|---|---|", []),
        (HEAD + "| 1 | 2 |\n\n| 3 | 4 |", ["blank-line"]),
        (HEAD + "| 1 | 2\n|\n| 3\n| 4 |", ["broken-cell"] * 2),
        ("| A | B | |---|---| | 1 | 2 | | 3 | 4 |", ["one-line"]),
    ],
)
def test_one_table_in_many_forms(text, flaws):
    assert grids(text) == [[["A", "B"], ["1", "2"], ["3", "4"]]]
    assert [flaw.kind for flaw in read(text).tables[0].flaws] == flaws


@pytest.mark.parametrize(
    ("cell", "plain"), [(r"a \| b", "a | b"), ("`a | b`", "a | b"), (r"`a \| b`", "a | b"), ("[[a|b]]", "b")]
)
def test_pipes_inside_a_cell(cell, plain):
    assert grids(f"{HEAD}| {cell} | 2 |")[0][1] == [plain, "2"]


def test_no_cell_is_added_or_dropped():
    assert grids(HEAD + "| 1 |\n| 1 | 2 | 3 |")[0][1:] == [["1"], ["1", "2", "3"]]


def test_tables_that_run_together_are_split():
    assert grids(HEAD + "| 1 | 2 |\n| C |\n|---|\n| 3 |") == [[["A", "B"], ["1", "2"]], [["C"], ["3"]]]


def test_a_headerless_table_keeps_its_first_row():
    assert grids("Tides.\n| 1 | 2 |\n| 3 | 4 |") == [[[], ["1", "2"], ["3", "4"]]]


def test_a_broken_cell_keeps_its_places():
    cell = read(HEAD + "| 1 | one\n\n  and 22 |").tables[0].rows[0].cells[1]
    assert (cell.plain, cell.span(8, 10)[1:]) == ("one and 22", (5, 7, 5, 9))


@pytest.mark.parametrize(
    ("make", "limit", "name"),
    [
        (lambda size: HEAD + "| 1 | 2 |\n" * size, limits.MAX_TABLE_ROWS, "table size limit"),
        (
            lambda size: "| a " * size + "|\n" + "|-" * size + "|",
            limits.MAX_TABLE_COLUMNS,
            "table size limit",
        ),
        (lambda size: "> " * size + "a", limits.MAX_NESTING, "nesting limit"),
        (lambda size: "".join("  " * n + "- a\n" for n in range(size)), limits.MAX_NESTING, "nesting limit"),
    ],
)
def test_a_limit_is_reached_and_not_passed(make, limit, name):
    assert read(make(limit)).texts
    with pytest.raises(InputError, match=rf"rules\.md:1: .*{name} of {limit:,}"):
        read(make(limit + 1))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("\n" + HEAD + "| 1 | 2 |\n" * 100_000, "20,000 rows"),
        ("\n" + ("|a" * 400 + "|\n") * 700, "250,000 cells"),
        ("\n" + "| `a` " * 100_000 + "|", "500 columns"),
        ("\n" + "- " * 100_000 + "a", "50 levels"),
    ],
    ids=["rows", "cells", "columns", "nesting"],
)
def test_far_past_a_limit(text, limit):
    with pytest.raises(InputError, match=rf"rules\.md:2: .*{limit}"):
        read(text)


def test_the_file_size_limit(tmp_path):
    file = tmp_path / "rules.md"
    with file.open("wb") as stream:
        stream.truncate(50_000_000)
    with pytest.raises(InputError, match="file size limit of 20 MB"):
        read_source(file, "rules.md")


def test_a_struck_row_keeps_only_its_id():
    assert grids(HEAD + "| ~~R12~~ | ~~R13~~ |\n| ~~5~~ | 6 |")[0][1:] == [["R12", ""], ["", "6"]]
