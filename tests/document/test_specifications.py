"""Headings, tables, links and visible text agree with the HTML of the specifications' examples."""

import pytest
from specifications import FOLDER, examples, expected, found
from support import ROOT

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared is absent")

# The kinds are those of docs/files.md. The GFM specification repeats most of CommonMark's examples,
# which are listed under their CommonMark numbers.
DIFFERENCES = {
    "HTML blocks": {
        "commonmark": [
            *(150, 151, 155, 156, 158, 159, 161, 162, 163, 164, 165, 166, 173, 175, 179, 180),
            *(182, 184, 188, 191),
        ],
        "gfm": [653],
    },
    "HTML tables": {"commonmark": [148, 149, 160, 192, 193]},
    "Comments": {"commonmark": [185], "gfm": [645, 646]},
    "Struck text": {"commonmark": [167, 169, 170], "gfm": [491]},
    "Dashes": {"commonmark": [55, 87, 106]},
    "Multiplication": {"commonmark": [358]},
    "No-break spaces": {"commonmark": [355]},
    "Wrapped numbers": {"commonmark": [307]},
    "Wiki links": {"commonmark": [550, 561, 592]},
    "Bare addresses": {"gfm": range(621, 632)},
    "Uneven tables": {"gfm": [202, 203, 204]},
}


def listed():
    sources = {name: examples(name) for name in ("commonmark", "gfm")}
    return {
        sources[name][number][0]
        for places in DIFFERENCES.values()
        for name, numbers in places.items()
        for number in numbers
    }


@pytest.mark.parametrize("name", ["commonmark", "gfm"])
def test_only_the_listed_examples_differ(name):
    deliberate, cases = listed(), examples(name)
    assert len(cases) > 600
    differing = {number for number, (markdown, html) in cases.items() if found(markdown) != expected(html)}
    assert {number for number in differing if cases[number][0] not in deliberate} == set()
    assert {number for places in DIFFERENCES.values() for number in places.get(name, ())} <= differing


def test_each_kind_of_difference_is_documented():
    manual = (ROOT / "docs" / "files.md").read_text("utf-8")
    assert [kind for kind in DIFFERENCES if f"\n| {kind} |" not in manual] == []
