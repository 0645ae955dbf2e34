"""`what-if` on the sample edition, against making the edit and running `check`."""

import json
import shutil

import pytest
from support import SAMPLE, load, run

from terhia_lint.balance import assess, assess_supposing
from terhia_lint.document.parser import parse
from terhia_lint.loading.config import Config
from terhia_lint.rulebook import Edition, Rulebook
from terhia_lint.workflow.checking import check_rulebook
from terhia_lint.workflow.graph import build_graph
from terhia_lint.workflow.lookup import look_up
from terhia_lint.workflow.trial import lines_of, try_out
from terhia_lint.workflow.trial_values import read_settings, source_named


@pytest.fixture(scope="module")
def sample():
    return load(SAMPLE)


def inputs_of(rulebook):
    """The printed numbers that the calibration's figures and the targets rest on."""
    sections = {
        inner
        for title in ("GMG: calibration", "GMG: rank mismatch")
        for section in rulebook.model.passage_index.sections(title)
        for inner in section.walk()
    }
    facts = [
        f for each in rulebook.claims.readings if each.figure.text.section in sections for f in each.facts
    ]
    facts += [outcome.fact for target in assess(rulebook) for outcome in target.outcomes]
    facts += rulebook.model.facts.printed["budget"]
    sources = [source for fact in facts for source in fact.sources() if source in rulebook.ids.facts]
    return list({source.figure: source for source in sources}.values())


def edited_by_hand(rulebook, span, written):
    book = rulebook.by_path[span.path]
    lines = book.document.source.text.split("\n")
    line = lines[span.line - 1]
    lines[span.line - 1] = line[: span.column - 1] + written + line[span.end_column - 1 :]
    new = book._replace(document=parse(book.document.source._replace(text="\n".join(lines))))
    books = [new if each is book else each for each in rulebook.books]
    return Rulebook(books, rulebook.profile, Edition("HEAD", rulebook.books))


def test_it_agrees_with_the_edit_and_a_check_for_every_input(sample):
    standing = {each.fingerprint for each in check_rulebook(sample, Config()).diagnostics}
    misses = rewrites = 0
    for fact in inputs_of(sample):
        dice = fact.figure.dice
        value = f"{dice[0]}d{dice[1] + 2}" if dice else str(int(fact.value) + 3)
        (setting,) = read_settings([f"{sample.ids.facts[fact]}={value}"], sample)
        trial = try_out(sample, Config(), [setting])
        checked = check_rulebook(edited_by_hand(sample, fact.figure.span, setting.value.written), Config())
        new = [d for d in checked.diagnostics if d.severity != "info" and d.fingerprint not in standing]
        missed = [each for each in new if each.rule == "missed-target"]
        assert lines_of(trial.findings) == lines_of([each for each in new if each not in missed]), fact
        assert len(missed) == bool(trial.missed), fact
        supposed = assess_supposing(sample, {fact.figure: setting.value.figure})
        assert any(target.verdict == "missed" for target in supposed) == bool(missed), fact
        misses, rewrites = misses + len(missed), rewrites + bool(trial.findings)
    assert misses
    assert rewrites > 8


@pytest.mark.parametrize(
    "name", ["Vigor Master Boss", "master boss vigor", "fact:Rank Die, Adept", "threat Boss"]
)
def test_names_are_those_that_impact_takes(sample, name):
    assert source_named(name, sample)[0] in look_up(name, sample, build_graph(sample))


def test_apply_rewrites_the_copies_and_leaves_older_faults_alone(sample, tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "books")
    report = json.loads(run(folder, "what-if", "Vigor Master Boss=475", "--apply", "--format", "json").stdout)
    before, after = (
        [(d.rule, d.span.line, d.found) for d in check_rulebook(books, Config()).diagnostics]
        for books in (sample, load(folder))
    )
    assert before
    left = [each["line"] for each in report["applied"]["left"]]
    assert [fault for fault in after if fault in before] == before
    assert {fault[1] for fault in after if fault not in before} == set(left)
    assert report["applied"]["lines_rewritten"] > 2
    assert "G2 | Master Boss Vigor 475" in next(folder.glob("*Masters*")).read_text("utf-8")
