import re
import tempfile
from pathlib import Path

import pytest
from edited import load_editions
from hypothesis import given, settings
from hypothesis import strategies as st
from support import REAL_BOOKS, load, needs_shared, run, write_files
from versions import commit

from terhia_lint.errors import InputError
from terhia_lint.rules import run_rules
from terhia_lint.workflow.fixing import with_fixes
from terhia_lint.workflow.renumbering import renumber, renumber_section

BOOK = """# Boats

## Contents

1. Oars (and rowers)
2. Sails

## 1. Oars

### 1.1 Stroke

Pull together, and rest as §1.2 says.

### Feathering

Turn the blade.

### 1.2 Resting

Ship the oars.

## 2. Keels

A keel steadies the hull.

## 2. Sails

### 2.1 Reefing

Shorten the canvas; all of §2 applies, and [reefing](#21-reefing) most.
"""


def test_without_git(tmp_path):
    write_files(tmp_path, {"rules.md": BOOK.replace("\n", "\r\n")})
    preview = run(tmp_path, "renumber", "--diff")
    assert "+### 1.2 Feathering" in preview.stdout
    assert "### Feathering" in (tmp_path / "rules.md").read_text()
    assert run(tmp_path, "renumber").exit_code == 0
    text = (tmp_path / "rules.md").read_bytes().decode()
    assert "1. Oars (and rowers)\r\n2. Keels\r\n3. Sails\r\n" in text
    assert "rest as §1.3 says" in text
    assert "all of §3 applies, and [reefing](#31-reefing)" in text
    assert text.count("\n") == text.count("\r\n")
    assert run(tmp_path, "renumber").stdout == "Nothing to rewrite.\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## 0. A|## 1. B|### 1.0 C|### 1.2 D", "## 0. A|## 1. B|### 1.0 C|### 1.1 D"),
        (
            "## 1. A|### 1.1 B|### 2.2 C|#### 2.2.1 D|## 2. E",
            "## 1. A|### 1.1 B|### 1.2 C|#### 1.2.1 D|## 2. E",
        ),
        ("## 1. A|## 1.1 B|## 3. C|## 3.2 D", "## 1. A|## 1.1 B|## 2. C|## 2.1 D"),
        ("## 1.0 A|### 1.1 B|## 3.0 C|### 3.1 D", "## 1.0 A|### 1.1 B|## 2.0 C|### 2.1 D"),
        ("# Part I|## 1. A|## 1. B|# Part III|## 2. C", "# Part I|## 1. A|## 2. B|# Part II|## 3. C"),
        ("# Part I|## 1. A|## 2. B|# Part II|## 1. C", None),
        ("## Chapter 2: A|### 2.1 B|## Chapter 1: C", "## Chapter 1: A|### 1.1 B|## Chapter 2: C"),
        (
            "## Appendix A|### A.1 B|## Appendix C|### C.1 D",
            "## Appendix A|### A.1 B|## Appendix B|### B.1 D",
        ),
        ("## Appendix M|### M.2 B|## Appendix G", None),
        ("## 100. A|## 101. B|## 200. C|## 201. D", None),
        ("## 1. A|### 1.01 B|### 1.03 C", "## 1. A|### 1.01 B|### 1.02 C"),
        ("## 1. A|### 1.x B|### 1.1 C", "## 1. A|### 1.1 B|### 1.2 C"),
        ("## Foreword|## 1. A|### 1.1 B|### Example|### 1.2 C|## 2. D|## Afterword", None),
        ("## 1. A|## B|### C|## 2. D|### 2.1 E", "## 1. A|## 2. B|### 2.1 C|## 3. D|### 3.1 E"),
        ("## 1. A|### 1.1 B|#### 1. C|#### 2. D|### 1.2 E|#### 1. F", None),
        ("## 5. A|### 5.1 B", None),
        ("## 1. A|## 3. B|## 6. C|## 9. D", None),
    ],
)
def test_schemes_of_numbering(tmp_path, before, after):
    work = renumber(load(write_files(tmp_path, {"rules.md": before.replace("|", "\n\nWords.\n\n")})))
    assert work.after.books[0].document.source.text.replace("\n\nWords.\n\n", "|") == (after or before)


def test_a_citation_of_two_headings_is_left_to_the_author(tmp_path):
    write_files(
        tmp_path, {"rules.md": "## 1. Oars\n\nRead §2.\n\n## 2. Keels\n\nOne.\n\n## 2. Sails\n\nTwo.\n"}
    )
    result = run(tmp_path, "renumber")
    assert result.exit_code == 1
    assert "rules.md:3: §2 may mean any" in result.stdout


def test_no_book_changes_when_one_is_read_only(tmp_path):
    write_files(tmp_path, {"rules.md": BOOK})
    (tmp_path / "rules.md").chmod(0o444)
    assert run(tmp_path, "renumber").exit_code == 2
    assert (tmp_path / "rules.md").read_text() == BOOK


def test_one_section_as_edits(tmp_path):
    rulebook = load(
        write_files(tmp_path, {"rules.md": "## 1. Oars\n\nSee §2.1.\n\n## 2. Sails\n\n### 2.1 Reefs\n"})
    )
    sails = next(t for t in rulebook.targets.sections.values() if t.key == "2")
    edits = renumber_section(rulebook, sails.section, "7").edits
    assert [(edit.span.line, edit.replacement) for edit in edits] == [(3, "7"), (5, "7"), (7, "7")]
    with pytest.raises(InputError, match="already"):
        renumber_section(rulebook, sails.section, "1")


@needs_shared
def test_the_real_books_are_in_order():
    assert renumber(load(REAL_BOOKS)).edits == []


NAMES = """Anchors Buoys Cables Docks Eddies Floods Gulls Hulls Inlets Jetties Knots Locks Masts Nets Oars
Piers Quays Reefs Sails Tides""".split()  # noqa: SIM905
CITED = re.compile(r"(\w+) matter: (?:§([\d.]*\d)|\[here\]\(#([\w-]+)\))")
HEADING = re.compile(r"^#{2,3} (?:([\d.]*\d)\.? )?(\w+)$", re.MULTILINE)


@st.composite
def restructurings(draw):
    """A book, and what it is after sections have been inserted, removed and moved with no number changed."""
    names = iter(NAMES)
    sizes = draw(st.lists(st.integers(1, 3), min_size=2, max_size=3))
    book = [
        [(f"{c}.", next(names)), *((f"{c}.{s}", next(names)) for s in range(1, size + 1))]
        for c, size in enumerate(sizes, 1)
    ]
    headings = [heading for chapter in book for heading in chapter]

    def cite(number, name):
        anchor = f"{number.replace('.', '')}-{name.lower()}"
        return f"{name} matter: " + (
            f"[here](#{anchor})" if draw(st.booleans()) else f"§{number.rstrip('.')}"
        )

    bodies = {
        name: f"{name} {name[::-1]} {name * 2}. {cite(*draw(st.sampled_from(headings)))}."
        for _, name in headings
    }

    def text():
        return "# Boats\n\n" + "".join(
            f"{'###' if at else '##'} {f'{number} {name}'.strip()}\n\n{bodies.get(name, name * 3)}\n\n"
            for chapter in book
            for at, (number, name) in enumerate(chapter)
        )

    before = text()
    for step in draw(
        st.lists(st.sampled_from(["insert", "remove", "move", "chapter"]), min_size=1, max_size=4)
    ):
        chapter, other = (draw(st.sampled_from(book)) for _ in range(2))
        if step == "chapter":
            book.remove(chapter)
            book.insert(draw(st.integers(0, len(book))), chapter)
        elif step == "insert":
            number = draw(st.sampled_from([f"{chapter[0][0]}{n}" for n in "129x"]))
            chapter.insert(draw(st.integers(1, len(chapter))), (number, next(names)))
        elif len(chapter) > 1:
            section = chapter.pop(draw(st.integers(1, len(chapter) - 1)))
            if step == "move":
                other.insert(draw(st.integers(1, len(other))), section)
    return before, text()


@settings(max_examples=100, deadline=None)
@given(restructurings(), st.booleans())
def test_every_citation_reaches_its_section_or_is_reported(books, has_past):
    before, after = ({"rules.md": text} for text in books)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rulebook = load_editions(folder, before, after) if has_past else load(write_files(folder, after))
        work = renumber(rulebook)
        document = work.after.books[0].document
        assert with_fixes(rulebook, work.edits).books[0].document.lines == document.lines
        assert not run_rules(work.after, ["duplicate-number", "skipped-number"])
        headings = HEADING.findall(document.source.text)
        titles = dict(headings)
        titles |= {f"{number.replace('.', '')}-{title.lower()}": title for number, title in headings}
        reported = {note.span.line for note in work.unsettled}
        for line, words in enumerate(document.lines, 1):
            for meant, number, anchor in CITED.findall(words):
                if meant in titles.values():
                    assert titles.get(number or anchor) == meant
                    assert line not in reported
                elif has_past:
                    assert line in reported
                elif anchor:
                    assert line in {d.span.line for d in run_rules(work.after, ["missing-target"])}
                elif not any(n == number for n, _ in HEADING.findall(books[1])):
                    # With no past, a new section under the old number cannot be told from the old one.
                    assert line in reported
        if has_past:
            assert {d.span.line for d in run_rules(work.after, ["moved-target"])} == reported


def test_a_section_in_brackets_follows(tmp_path):
    book = "# Game\n\n## 1. Turns\n\nTest nerve (section {}).\n\n{}## {}. Nerve\n\nRoll.\n"
    commit(tmp_path, {"rules.md": book.format(2, "", 2)})
    write_files(tmp_path, {"rules.md": book.format(2, "## Fights\n\nHit.\n\n", 2)})
    run(tmp_path, "renumber")
    assert (tmp_path / "rules.md").read_text() == book.format(3, "## 2. Fights\n\nHit.\n\n", 3)
