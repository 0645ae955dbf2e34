"""Every form of citation, read in a small set of books and resolved."""

import pytest
from support import load, write_files

BOOKS = {
    "Canon": "# Canon\n\n## Part I — Land\n\n## Part II — Sea\n\n## Part III — Sky\n\n"
    "## Part XI — Trade\n\n### XI.3 Coins\n\n## Appendix R — Rulings\n\n### R.8 Tides\n",
    "PG": "# Player's Guide\n\n## 1. Crew\n\n## 2. Gear\n\n## 5. Camps\n\n"
    "| # | Ruling |\n|---|---|\n| H1 | Pack light |\n| H2 | Sleep dry |\n",
    "GMG": "# Guide\n\n## 1. Boats\n\n### 1.1 Oars\n\n### 1.2 Sails\n\n### 1.3 Ropes\n\n### 1.10 Flags\n\n"
    "## 2. Checks\n\n(a) Map.\n\n(b) Prize.\n\n(c) Exit.\n\n"
    "## 6. Rivers\n\n### 6.1 Weirs\n\n1. Low.\n2. High.\n3. Broken.\n\n### 6.2 Locks\n\n### 6.3 Fords\n\n"
    "## 7. Register\n\n| # | Ruling |\n|---|---|\n"
    + "".join(f"| {row} | Agreed |\n" for row in ("G1", "G2", "G3", "G4", "D1")),
    "GB": "# Beasts\n\n## 1. Eels\n",
    "CF": "# Cultures\n\n## 4. Peoples\n\n### 4.3 Fen folk\n\n### 4.4 Hill folk\n",
}


@pytest.fixture
def references(tmp_path):
    def read(text, book="GMG"):
        books = BOOKS | {book: f"{BOOKS[book]}\n## Notes\n\n{text}\n"}
        return load(write_files(tmp_path, books)).references

    return read


def outcomes(references):
    return [reference.target.label if reference.target else reference.status for reference in references]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("See §1.2.", ["GMG §1.2"]),
        ("See § 1.2.", ["GMG §1.2"]),
        ("See **§1.2**.", ["GMG §1.2"]),
        ("See §1.10, not §1.1.", ["GMG §1.10", "GMG §1.1"]),
        ("See §1.20.", ["missing"]),
        ("See §1.1, §1.3 and §6.", ["GMG §1.1", "GMG §1.3", "GMG §6"]),
        ("See §§1.1, 1.3 and 6.", ["GMG §1.1", "GMG §1.3", "GMG §6"]),
        ("By §1.1, 2 oars are needed.", ["GMG §1.1"]),
        ("```\nBoat: [name] (§1.2)\n```", ["GMG §1.2"]),
        ("Type `§1.2` to cite it.", []),
    ],
)
def test_sections(references, text, wanted):
    assert outcomes(references(text)) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("§1.1–1.3", ["GMG §1.1", "GMG §1.2", "GMG §1.3"]),
        ("§1.1-§1.3", ["GMG §1.1", "GMG §1.2", "GMG §1.3"]),
        ("§1.1 – §1.3", ["GMG §1.1", "GMG §1.2", "GMG §1.3"]),
        ("§6.1–3", ["GMG §6.1", "GMG §6.2", "GMG §6.3"]),
        ("§1.1–3", ["GMG §1.1", "GMG §1.2", "GMG §1.3"]),
        ("§6.3–§7", ["GMG §6.3", "GMG §7"]),
        ("§6.3–7", ["GMG §6.3", "GMG §7"]),
        ("§§1–6", ["GMG §1", "GMG §2", "GMG §6"]),
        ("G1–G4", ["G1", "G2", "G3", "G4"]),
        ("G2–4", ["G2", "G3", "G4"]),
        ("G-rows 1–3", ["G1", "G2", "G3"]),
        ("Canon Parts I–III", ["Canon Part I", "Canon Part II", "Canon Part III"]),
    ],
)
def test_a_range_reaches_what_lies_inside_it(references, text, wanted):
    found = references(f"See {text}.")
    assert [target.label for each in found for target in (*each.between, each.target)] == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("See PG §1.", ["PG §1"]),
        ("See PG v0.7 §1.", ["PG §1"]),
        ("See the Player's Guide §1.", ["PG §1"]),
        ("See the Player’s Guide §1.", ["PG §1"]),
        ("See the PG's §1.", ["PG §1"]),
        ("It is in the Player's Guide (§1).", ["PG §1"]),
        ("See Terhia-Heroes-Grand-Beasts.md §1.", ["GB §1"]),
        ("See PG §1, §2 and §5.", ["PG §1", "PG §2", "PG §5"]),
        ("See PG §1 (the crew), §2.", ["PG §1", "PG §2"]),
        ("See PG §1 and GB §1.", ["PG §1", "GB §1"]),
        ("See PG §1. Then see §2.", ["PG §1", "GMG §2"]),
        ("See PG §6.", ["missing"]),
        ("| Topic | PG section |\n|---|---|\n| Gear | §2 |", ["PG §2"]),
        ("### PG changes\n\n- §2 gains a rope.", ["PG §2"]),
    ],
)
def test_which_book_is_meant(references, text, wanted):
    assert outcomes(references(text)) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("See §2 (c).", ["GMG §2", "GMG §2 (c)"]),
        ("See §2 a, c.", ["GMG §2", "GMG §2 (a)", "GMG §2 (c)"]),
        ("See §2 (a) and (b).", ["GMG §2", "GMG §2 (a)", "GMG §2 (b)"]),
        ("See §2 (z).", ["GMG §2", "missing"]),
        ("Run check (b).", ["GMG §2 (b)"]),
        ("Run check (z).", ["missing"]),
        ("Always check a rope.", []),
        ("See §6.1 #2.", ["GMG §6.1", "GMG §6.1 #2"]),
        ("See §6.1 item 3.", ["GMG §6.1", "GMG §6.1 #3"]),
        ("Mind the weir (§6.1, 3).", ["GMG §6.1", "GMG §6.1 #3"]),
        ("See §6.1 #9.", ["GMG §6.1", "missing"]),
        ("See §6.2 (a).", ["GMG §6.2", "unread"]),
    ],
)
def test_items(references, text, wanted):
    assert outcomes(references(text)) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("See G2, H1 and D1.", ["G2", "H1", "D1"]),
        ("See G-row 3.", ["G3"]),
        ("See G-rows 1, 2 and 4.", ["G1", "G2", "G4"]),
        ("See G9.", ["missing"]),
        ("Roll a D20.", ["unread"]),
        ("The BIG2 engine.", []),
    ],
)
def test_register_rows(references, text, wanted):
    assert outcomes(references(text)) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("See Canon Part II.", ["Canon Part II"]),
        ("See Parts I and III.", ["Canon Part I", "Canon Part III"]),
        ("See Canon XI.3.", ["Canon XI.3"]),
        ("See Canon R.8.", ["Canon R.8"]),
        ("See Appendix R.", ["Canon Appendix R"]),
        ("See Canon XI.4.", ["missing"]),
    ],
)
def test_the_setting_book(references, text, wanted):
    assert outcomes(references(text)) == wanted


def test_brackets_cite_only_in_the_book_that_declares_them(references):
    assert outcomes(references("They fish [4.3] and herd [4.4, 4].", "PG")) == ["CF §4.3", "CF §4.4", "CF §4"]
    assert outcomes(references("They fish [4.3].", "GMG")) == []


@pytest.mark.parametrize(
    "text",
    [
        "Chronicle §9",
        "the Chronicle GMG §1.1",
        "the Player's Manual §9",
        "notes.md §9",
        "HANDBOOK §9",
        "R3",
        "Canon D1",
        "[a page](https://example.com/#top)",
        "[[Another note]]",
    ],
)
def test_other_documents_are_external(references, text):
    assert outcomes(references(f"See {text}.")) == ["external"]


@pytest.mark.parametrize(
    ("link", "wanted"),
    [
        ("[sails](#12-sails)", "GMG §1.2"),
        ("[flags](#110-flags)", "GMG §1.10"),
        ("[gear](Terhia-Heroes-Players-Guide.md#2-gear)", "PG §2"),
        ("[the book](Terhia-Heroes-Players-Guide.md)", "PG"),
        ("[[Terhia-Heroes-Players-Guide#2. Gear]]", "PG §2"),
        ("[masts](#14-masts)", "missing"),
        ("[gone](gone.md)", "missing"),
    ],
)
def test_links(references, link, wanted):
    assert outcomes(references(f"See {link}.")) == [wanted]


def test_a_book_that_was_not_read_is_absent(tmp_path):
    rulebook = load(write_files(tmp_path, {"GMG": "# Guide\n\nSee PG §1, H1 and Canon Part I.\n"}))
    assert outcomes(rulebook.references) == ["absent"] * 3


def test_spans_count_code_points_of_the_saved_line(references):
    line = "| Él — **see** | *§1.1*–1.3 and G2 |"
    spans = [each.citation.span for each in references(f"| A | B |\n|---|---|\n{line}")]
    assert [line[span.column - 1 : span.end_column - 1] for span in spans] == ["§1.1", "1.3", "G2"]
