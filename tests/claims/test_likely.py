"""The likelihood reader, on the sample books. Their values are not those that its weights were fitted to."""

import json
import re
import shutil

import pytest
from edited import load_editions
from support import FILE_OF, SAMPLE, findings, run
from versions import commit

from terhia_lint.games.terhia.weights import read_weights
from terhia_lint.language.numbers import WORD_VALUES
from terhia_lint.rules import rule_names, run_rules

BOOKS = {file.name: file.read_text("utf-8") for file in SAMPLE.glob("*.md")}
GMG = FILE_OF["GMG"]
HOST = "A Boss spends an Interrupt after someone else's turn, to strike or to step."
GUESSED = "Nobody tires of reminding the table that a Master Boss soaks up 350 damage."


def with_sentence(sentence):
    return BOOKS | {GMG: BOOKS[GMG].replace(HOST, f"{HOST} {sentence}")}


def on_host(folder, before, after):
    rulebook = load_editions(folder, before, after)
    return [
        finding
        for finding in run_rules(rulebook, rule_names())
        if HOST in rulebook.by_path[finding.span.path].document.lines[finding.span.line - 1]
    ]


@pytest.mark.parametrize(
    ("sentence", "wrong", "right"),
    [
        ("Nobody tires of reminding the table that a Master Boss soaks up {} damage.", "350", "380"),
        ("The pool that a Master Boss starts a fight with is {} Vigor, however it is dressed.", "400", "380"),
        ("Spoiling the place is a matter of one check at DC {}.", "15", "14"),
        ("Budget {} TP for a Boss, as §2.3 asks.", "6", "7"),
        ("A pair of Adept Elites brings {} Vigor to the map.", "120", "128"),
        ("A character becomes a Master at the {} level.", "eighth", "seventh"),
        ("A character becomes a Master at the {} level.", "8th", "7th"),
    ],
)
def test_a_new_sentence_is_held_to_what_it_most_likely_restates(tmp_path, sentence, wrong, right):
    [finding] = on_host(tmp_path, BOOKS, with_sentence(sentence.format(wrong)))
    assert (finding.severity, finding.found, finding.expected, finding.fix) == ("warning", wrong, right, None)
    assert finding.related
    assert on_host(tmp_path, BOOKS, with_sentence(sentence.format(right))) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Some tables give a Master Boss 400 Vigor.",
        "The siege ends at 40 days.",
        "A wounded Master Boss has 300 Vigor.",
        "A common mistake is to give a Master Boss 500 Vigor.",
        "A Master Boss is 30 Vigor short of its second phase.",
        "A Master Boss used to have 300 Vigor.",
        "Going from level 4 to level 7 takes 12 Proofs.",
        "If the die shows a 6, the blow goes wide.",
    ],
)
def test_a_number_that_restates_nothing_is_left_alone(tmp_path, sentence):
    assert on_host(tmp_path, BOOKS, with_sentence(sentence)) == []


def test_the_paragraphs_rule_is_applied_to_the_sentences_own_number(tmp_path):
    rule = "A dazed Boss recovers half of its lost Vigor."
    example = rule + " One that has lost 60 thus gets back {}."
    [finding] = on_host(tmp_path, with_sentence(rule), with_sentence(example.format(40)))
    assert (finding.severity, finding.expected) == ("warning", "30")
    assert finding.message.endswith("says half, and 60 × 0.5 is 30")
    assert on_host(tmp_path, with_sentence(rule), with_sentence(example.format(30))) == []


def test_a_plain_statement_is_still_an_error_with_a_fix(tmp_path):
    [finding] = on_host(tmp_path, BOOKS, with_sentence("A Master Boss has 400 Vigor."))
    assert (finding.severity, finding.fix.replacement) == ("error", "380")


def test_a_sentence_that_the_earlier_edition_had_is_not_guessed_at(tmp_path):
    before = with_sentence(GUESSED)
    after = before | {GMG: before[GMG].replace(GUESSED, f"{GUESSED} Keep count aloud.")}
    assert on_host(tmp_path, before, after) == []


def test_what_it_cleared_stays_clear_after_the_commit(tmp_path):
    books = with_sentence("Going from level 4 to level 7 takes 12 Proofs.")
    assert on_host(tmp_path, books, books) == []


def test_a_guess_reaches_the_check_and_never_the_pack(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "books")
    commit(folder, {})
    (folder / GMG).write_text(with_sentence(GUESSED)[GMG], "utf-8")
    assert "350" in [finding["found"] for finding in findings(folder)]
    packs = []
    for out in ("before", "after"):
        run(folder, "compile", "--out", tmp_path / out)
        packs.append((tmp_path / out / "rules-pack.json").read_bytes())
        commit(folder, {})
    assert packs[0] == packs[1]


def test_why_shows_the_guess_that_check_reports(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "books")
    commit(folder, {})
    (folder / GMG).write_text(with_sentence(GUESSED)[GMG], "utf-8")
    [line] = [finding["line"] for finding in findings(folder) if finding["found"] == "350"]
    assert "disagrees" in run(folder, "why", f"GMG:{line}").stdout
    assert "disagrees" not in run(folder, "why", f"GMG:{line}", "--since", "none").stdout


def test_the_weights_hold_no_value_of_the_game():
    weights = json.loads(read_weights())
    keys = [*weights["nothing"], *(word for words in weights["kinds"].values() for word in words)]
    words = {word for key in keys if not key.startswith("(") for word in re.findall(r"\w+", key)}
    assert len(words) > 500
    assert [word for word in words if word in WORD_VALUES or any(map(str.isdigit, word))] == []
