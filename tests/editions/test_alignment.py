"""What each part of the earlier edition has become."""

from edited import load_editions

from terhia_lint.editions import alignment_of

OARS = "## {} Oars\n\nEach rower pulls one oar, and a broken oar slows the boat.\n\n"
SAILS = "## {} Sails\n\nA sail needs wind, a mast and somebody to mind the sheet.\n\n"
LOCKS = "## {} Locks\n\nThe keeper opens the gates at dawn and shuts them at dusk.\n\n"


def aligned(folder, before, after):
    before, after = ({"rules.md": side} if isinstance(side, str) else side for side in (before, after))
    rulebook = load_editions(folder, before, after)
    return alignment_of(rulebook), [book.document for book in rulebook.since.books]


def sections(folder, before, after):
    alignment, documents = aligned(folder, before, after)
    olds = [section for document in documents for section in document.sections if section.heading]
    return {old.title: (new := alignment.section(old)) and f"{new.number} {new.title}" for old in olds}


def test_sections_follow_a_renumbering(tmp_path):
    before = OARS.format("1.") + SAILS.format("2.")
    after = LOCKS.format("1.") + SAILS.format("2.") + OARS.format("3.")
    assert sections(tmp_path, before, after) == {"Oars": "3 Oars", "Sails": "2 Sails"}


def test_a_section_that_takes_a_removed_ones_number_is_not_it(tmp_path):
    before = OARS.format("1.") + SAILS.format("2.")
    assert sections(tmp_path, before, OARS.format("1.") + LOCKS.format("2.")) == {
        "Oars": "1 Oars",
        "Sails": None,
    }


def test_a_section_is_known_when_retitled_reworded_and_moved_at_once(tmp_path):
    before = OARS.format("1.") + SAILS.format("2.")
    after = (
        SAILS.format("1.") + "## 2. Rowing\n\nEach rower pulls one long oar, and a lost oar slows the boat.\n"
    )
    assert sections(tmp_path, before, after) == {"Oars": "2 Rowing", "Sails": "1 Sails"}


def test_a_section_moves_to_another_book(tmp_path):
    before = {"a.md": OARS.format("1.") + SAILS.format("2."), "b.md": LOCKS.format("1.")}
    after = {"a.md": OARS.format("1."), "b.md": SAILS.format("1.") + LOCKS.format("2.")}
    alignment, (first, _) = aligned(tmp_path, before, after)
    assert alignment.section(first.find_sections("Sails")[0]).heading.path.endswith("b.md")


def test_sections_of_one_title_stay_with_their_parents(tmp_path):
    skiff, barge = (f"## {hull}\n\n### Crew\n\nSee the roll.\n\n" for hull in ("Skiff", "Barge"))
    alignment, (old,) = aligned(tmp_path, skiff + barge, barge + skiff)
    assert [alignment.section(crew).parent.title for crew in old.find_sections("Crew")] == ["Skiff", "Barge"]


def test_cells_follow_their_row_and_column(tmp_path):
    before = "| Hull | Toll | Crew |\n|-|-|-|\n| Skiff | 5 | 2 |\n| Barge | 9 | 8 |\n"
    after = "| Hull | Crew | Toll |\n|-|-|-|\n| Raft | 1 | 1 |\n| Barge | 8 | 12 |\n| Skiff | 2 | 5 |\n"
    alignment, (old,) = aligned(tmp_path, before, after)
    skiff, barge = old.tables[0].rows
    assert [alignment.row(row).line for row in (skiff, barge)] == [5, 4]
    assert [(a.plain, b.plain) for a, b in alignment.edited] == [("9", "12")]
    assert [text.plain for text in alignment.added] == ["Raft", "1", "1"]
    assert alignment.earlier_row(alignment.row(barge)) is barge


def test_renumbered_rows_follow_their_words(tmp_path):
    head = "| # | Ruling |\n|-|-|\n"
    before = head + "| R1 | Rafts pay nothing |\n| R2 | Keepers may refuse a drunk pilot |\n"
    after = (
        head
        + "| R1 | Ferries go first |\n| R2 | Rafts pay nothing |\n| R3 | Keepers may refuse a drunk pilot |\n"
    )
    alignment, (old,) = aligned(tmp_path, before, after)
    assert [alignment.row(row).cells[0].plain for row in old.tables[0].rows] == ["R2", "R3"]


def test_an_unchanged_book_is_its_own_counterpart(tmp_path):
    before = {"a.md": OARS.format("1."), "b.md": LOCKS.format("1.")}
    alignment, (_, same) = aligned(tmp_path, before, before | {"a.md": SAILS.format("1.")})
    assert all(alignment.text(text) is text is alignment.earlier_text(text) for text in same.texts)
    assert [text.plain for text in alignment.removed][:1] == ["1. Oars"]
