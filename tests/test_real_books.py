"""The checker on the real books."""

import shutil
from collections import Counter

import pytest
from support import FILE_OF, REAL_BOOKS, load, needs_shared, write_files

from terhia_lint.rules import rule_names, run_rules

pytestmark = needs_shared


@pytest.fixture(scope="module")
def rulebook():
    return load(REAL_BOOKS)


@pytest.fixture(scope="module")
def found(rulebook):
    return run_rules(rulebook, rule_names())


def of_rule(found, rule):
    return [finding for finding in found if finding.rule == rule]


def test_every_book_register_and_fact_table_is_found(rulebook, found):
    assert set(rulebook.by_name) == set(FILE_OF)
    assert {row.key.rstrip("0123456789") for row in rulebook.targets.rows} == {"G", "H", "GB", "CF", "D"}
    assert [finding for finding in found if finding.severity == "info"] == []
    assert of_rule(found, "missing-fact-table") == []


def test_one_reference_is_missing_and_nearly_all_resolve(rulebook, found):
    assert [(each.found, each.expected) for each in of_rule(found, "missing-target")] == [("§11.6", "§11.5")]
    statuses = Counter(reference.status for reference in rulebook.references)
    assert statuses["resolved"] > 0.9 * statuses.total()


def test_the_references_left_behind_by_renumbering(found):
    slips = {(each.found, each.expected) for each in of_rule(found, "wrong-target")}
    assert slips >= {("§10.3", "§10.2"), ("§10.5", "§10.4"), ("§11.5", "§11.3")}


def test_the_three_stale_cohesion_values(found):
    stale = [each for each in of_rule(found, "derived-value") if "Cohesion" in each.message]
    assert [(each.found, each.expected) for each in stale] == [("40", "60"), ("240", "360"), ("320", "480")]
    assert all(each.related and each.working for each in stale)


def test_most_numbers_are_read_and_few_are_disputed(rulebook):
    states = Counter(reading.state for reading in rulebook.claims.readings)
    assert states["unread"] < 0.27 * states.total()
    assert states["disagrees"] < 0.01 * states.total()


def test_a_changed_source_is_the_cause_of_its_stale_copies(rulebook, found, tmp_path):
    (vigor,) = (
        fact
        for fact in rulebook.claims.facts
        if fact.quantity == "line_vigor" and fact.figure and set(fact.scope.values()) == {"Master", "Boss"}
    )
    span, book = vigor.figure.span, rulebook.by_path[vigor.figure.span.path]
    lines = list(book.document.lines)
    line, changed = lines[span.line - 1], str(vigor.value + 70)
    lines[span.line - 1] = line[: span.column - 1] + changed + line[span.end_column - 1 :]
    books = shutil.copytree(REAL_BOOKS, tmp_path / "books", copy_function=shutil.copyfile)
    after = run_rules(load(write_files(books, {book.name: "\n".join(lines)})), ["stale-value"])
    copies = [each for each in after if each.expected == changed]
    assert len({each.span.path for each in copies}) > 1
    assert {each.cause.span[1:3] for each in copies} == {span[1:3]}


def test_the_guide_alone_has_one_note_for_each_book_it_cites_and_no_new_missing_target(tmp_path):
    alone = load(write_files(tmp_path, {"GMG": (REAL_BOOKS / FILE_OF["GMG"]).read_bytes()}))
    found = run_rules(alone, ["absent-book", "missing-target"])
    assert sorted(each.found for each in found) == ["Canon", "GB", "PG", "§11.6"]
