"""Each file in sites/ is a tree of pages, with its dead links marked as in a rule case."""

import re
from pathlib import Path

import pytest
from support import load, split_case, write_files

from terhia_lint.rules import run_rules

DEAD = re.compile(r" <!-- error: (.*?) -->")


@pytest.mark.parametrize("case", sorted(Path(__file__).with_name("sites").iterdir()), ids=lambda c: c.stem)
def test_only_the_dead_links_are_reported(case, tmp_path):
    text = case.read_text("utf-8")
    rulebook = load(write_files(tmp_path, split_case(DEAD.sub("", text))))
    assert [each.found for each in run_rules(rulebook, ["missing-target"])] == DEAD.findall(text)
