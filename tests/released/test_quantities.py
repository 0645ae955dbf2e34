"""The quantities of the released profile can still be extended, used in a formula and looked up."""

from released.stored import stored
from support import REAL_BOOKS, load, needs_shared, run, write_files

from terhia_lint import api

RELEASED = stored("quantities")


def test_every_quantity_keeps_its_key_and_its_dimensions(tmp_path):
    files = {"terhia-lint.toml": 'profile = "terhia"\n', "GMG": "# Guide\n"}
    quantities = load(write_files(tmp_path, files)).model.lexicon.quantities
    assert {key: list(quantities[key].by) for key in RELEASED["by"] if key in quantities} == RELEASED["by"]


def test_a_configuration_extends_a_quantity_and_works_from_it(tmp_path):
    config = (
        'profile = "terhia"\n[quantities.present_year]\nphrases = ["this year is #"]\n'
        '[quantities.next_year]\nformula = "present_year + 1"\nphrases = ["next year is #"]\n'
    )
    book = "# Guide\n\nThe present year is 310.\n\nThis year is 310.\n\nNext year is 312.\n"
    rulebook = load(write_files(tmp_path, {"terhia-lint.toml": config, "PG": book}))
    assert [(r.figure.written, r.expected) for r in rulebook.claims.disagreements] == [("312", "311")]


def test_a_formula_that_no_sentence_uses_can_be_looked_up(tmp_path):
    config = '[quantities.fare]\nphrases = ["fare #"]\n[quantities.return_fare]\nformula = "2 * fare"\n'
    write_files(tmp_path, {"terhia-lint.toml": config, "rules.md": "# Canal\n\nThe fare is 3.\n"})
    assert run(tmp_path, "impact", "return_fare").exit_code == 0
    pack = api.compile_pack(api.load_books(tmp_path, config=tmp_path / "terhia-lint.toml"))
    assert pack["facts/return-fare"]["value"] == 6


@needs_shared
def test_the_real_books_keep_their_fact_ids():
    pack = api.compile_pack(api.load_books(REAL_BOOKS, since="none"))
    # An id with `~` counts the claims that derived the same fact, and never named a fact of its own.
    assert [own for own in RELEASED["fact_ids"] if own not in pack and "~" not in own] == []
