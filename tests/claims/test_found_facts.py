"""Facts that no profile declares, and the limits on the built-in profile."""

import shutil

from support import FILE_OF, REAL_BOOKS, findings, load, needs_shared, write_files

from terhia_lint.rules import run_rules

BOATS = (
    "# Canal\n\n## Boats\n\n| Boat | Seats | Hull |\n|:--|--:|--:|\n"
    "| Skiff | 2 | 40 |\n| Barge | 6 | 104 |\n\n"
)


def test_a_cell_becomes_a_named_fact_once_a_sentence_rests_on_it(tmp_path):
    rulebook = load(write_files(tmp_path, {"rules.md": BOATS + "A Barge has 6 seats.\n"}))
    assert list(rulebook.ids.facts.values()) == ["facts/seats/barge"]
    states = {(each.figure.span.line, each.figure.written): each.state for each in rulebook.claims.readings}
    assert (states[8, "6"], states[10, "6"], states[8, "104"]) == ("source", "agrees", "unread")


def test_a_pattern_that_fits_no_number_is_reported(tmp_path):
    config = '[quantities.fare]\nphrases = ["fare #", "passage #"]\n'
    rulebook = load(write_files(tmp_path, {"rules.md": "The fare is 3.\n", "terhia-lint.toml": config}))
    [note] = run_rules(rulebook, ["missing-fact-table"])
    assert note.severity == "info"
    assert '"passage #"' in note.message
    assert '"fare #"' not in note.message


def test_the_built_in_profile_has_at_most_300_patterns(tmp_path):
    files = {"terhia-lint.toml": 'profile = "terhia"\n', "GMG": "# Guide\n"}
    assert 0 < len(load(write_files(tmp_path, files)).model.lexicon.every_phrase) <= 300


@needs_shared
def test_a_new_table_in_the_real_books_is_guarded_at_once(tmp_path):
    books = shutil.copytree(REAL_BOOKS, tmp_path / "books", copy_function=shutil.copyfile)
    with (books / FILE_OF["GMG"]).open("a", encoding="utf-8") as book:
        book.write(
            "\n## 99. Sledges\n\n| Sledge | Vigor | Speed | Price |\n|:--|--:|--:|--:|\n"
            "| Pulk | 11 | 7 | 3 seals |\n| Komatik | 33 | 5 | 9 seals |\n\n"
            "A Pulk has 12 Vigor. The Komatik's Speed is 4. A Komatik costs 8 seals. A Pulk has Speed 7.\n"
        )
    new = [each for each in findings(books) if "Pulk" in each["message"] or "Komatik" in each["message"]]
    assert [(each["found"], each["expected"]) for each in new] == [("12", "11"), ("4", "5"), ("8", "9")]
