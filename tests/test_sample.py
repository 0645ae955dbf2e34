"""The sample edition in sources/."""

import shutil

from support import FILE_OF, SAMPLE, findings, run


def test_it_has_exactly_its_three_deliberate_faults():
    assert [(f["rule"], f["severity"], f["path"], f["found"], f["expected"]) for f in findings(SAMPLE)] == [
        ("missing-target", "error", FILE_OF["GMG"], "§2.5", "§2.4"),
        ("derived-value", "error", FILE_OF["GMG"], "180", "210"),
        ("stale-value", "error", FILE_OF["GB"], "126", "132"),
    ]


def test_it_is_clean_once_each_is_given_its_expected_value(tmp_path):
    books = shutil.copytree(SAMPLE, tmp_path / "books")
    for finding in findings(books):
        file = books / finding["path"]
        lines = file.read_text("utf-8").split("\n")
        line = lines[finding["line"] - 1]
        before, after = line[: finding["column"] - 1], line[finding["end_column"] - 1 :]
        lines[finding["line"] - 1] = before + finding["expected"] + after
        file.write_text("\n".join(lines), "utf-8")
    assert run(books, "check", "--fail-on", "warning").exit_code == 0
