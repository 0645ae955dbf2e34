import pytest
from support import ROOT, run

from terhia_lint.output.rule_docs import rules_manual
from terhia_lint.pack.entity_records import UNREAD_ENTRY
from terhia_lint.rules import rule_names


@pytest.mark.parametrize("rule", sorted({*rule_names(), UNREAD_ENTRY}))
def test_whatever_is_reported_can_be_explained(tmp_path, rule):
    headings = [line for line in run(tmp_path, "explain", rule).stdout.splitlines() if line.startswith("#")]
    assert headings == [f"# {rule}", "## Why it matters", "## Example"]


def test_without_a_name_it_lists_the_rules(tmp_path):
    lines = run(tmp_path, "explain").stdout.splitlines()
    assert [line.split()[0] for line in lines] == rule_names()
    assert all(line.endswith(".") for line in lines)


def test_a_misspelt_name_gets_the_nearest(tmp_path):
    result = run(tmp_path, "explain", "stale-valu")
    assert result.exit_code == 2
    assert "did you mean stale-value?" in result.stderr


def test_the_manual_is_current():
    assert (ROOT / "docs" / "rules.md").read_text("utf-8") == rules_manual(), "run `make docs`"
