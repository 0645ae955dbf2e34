import json

import pytest
from support import FILE_OF, ROOT, run, write_files

SAMPLE = (ROOT / "sources" / FILE_OF["PG"]).read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("| 5 | Talent |", "| 5 | Talent · A second Adept ability |", ["one"]),
        ("| 3 | A second Novice ability |", "| 3 | Talent |", ["two"]),
        ("| 3 | A second Novice ability |", "| 3 | Any ability of the Novice pool |", []),
        ("| 3 | A second Novice ability |\n", "", []),
        ("vs Guard · Prone.", "vs Guard · Burning 4.", []),
        ("Slowed 2 rounds.", "Slowed 9 rounds, Burning 5.", ["5"]),
        ("Slowed 2 rounds.", "it never reaches Burning 5.", []),
    ],
)
def test_one_cause_gives_one_warning(tmp_path, old, new, found):
    assert old in SAMPLE
    write_files(tmp_path, {"PG": SAMPLE.replace(old, new)})
    report = json.loads(run(tmp_path, "check", "--select", "unplayable-entry", "--format", "json").stdout)
    assert [finding["found"] for finding in report["diagnostics"]] == found
