"""Headings, paragraphs, lists, fences and comments."""

import pytest

from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source
from terhia_lint.document.structure import ListBlock

LONG = "A paragraph that was copied from a web page keeps all of its words on one line, " * 2 + "like this."


def read(text):
    return parse(Source("rules.md", text))


def texts(text):
    return [(each.kind, each.plain) for each in read(text).texts]


def headings(text):
    return [(section.level, section.number, section.title) for section in read(text).sections[1:]]


@pytest.mark.parametrize(
    "heading",
    [
        "## 1. Moving",
        "## 1. Moving ##",
        "##\u00a01. Moving",
        "## **1\\. Moving** {#moving}",
        "1. Moving\n---------",
        "**1. Moving**",
        "1. Moving",
        "## 1. Moving <!-- draft -->",
    ],
)
def test_forms_of_a_heading(heading):
    assert headings(f"{heading}\n\nWalk six squares.\n") == [(2, "1", "Moving")]


def test_plain_text_headings_nest_by_number():
    text = "Ferry Rules\n\n1. Boats\n\nThey float.\n\n1.1 Skiffs\n\nSmall.\n\nOars and sails\n\nBoth work.\n"
    assert headings(text) == [
        (1, "", "Ferry Rules"),
        (2, "1", "Boats"),
        (3, "1.1", "Skiffs"),
        (4, "", "Oars and sails"),
    ]


def test_a_section_number_allows_a_longer_title():
    title = "Oars + sails, and what a crew of more than four may do with both at level 5"
    assert headings(f"Boats float.\n\n1.2 {title}\n\nRow.\n") == [(3, "1.2", title)]


def test_a_scraped_heading_needs_no_blank_lines():
    assert headings(f"{LONG}\nResting\n{LONG}\n") == [(2, "", "Resting")]


@pytest.mark.parametrize(
    "line", ["Roll twice.", "You gain:", "Speed 6", "Cost = Rank", "40 Gold Coins", "Oar · Sail"]
)
def test_short_lines_that_are_no_headings(line):
    assert headings(f"Boats float.\n\n{line}\n\nThey sink.\n") == []


def test_with_markdown_headings_a_short_line_is_a_paragraph():
    assert len(headings("# Rules\n\n## Boats\n\nSkiffs\n\n**Barges**\n\nThey float.\n")) == 2


def test_scraped_text_has_one_paragraph_a_line():
    assert texts(f"{LONG}\nIt is short.\n• Row\n{LONG}\n") == [
        ("paragraph", LONG),
        ("paragraph", "It is short."),
        ("item", "Row"),
        ("paragraph", LONG),
    ]


@pytest.mark.parametrize(
    "rest", ["and then sinks.", "+ 3 hull.", "- 3 hull.", "12. Then it sinks.", "1. Then it sinks."]
)
def test_wrapped_text_runs_on(rest):
    first = "A boat that strikes a rock at speed loses 2d6"
    assert texts(f"{first}\n{rest}\n") == [("paragraph", f"{first} {rest}")]


@pytest.mark.parametrize("second", ["1.", "2.", "5."])
def test_long_items_stay_items(second):
    item = "Push the boat out from the landing stage"
    assert texts(f"1. {item}\n{second} {item}\n") == [("item", item)] * 2


def test_lists():
    blocks = read("• Row\n  ◦ Hard\n\n•Bail\n3. Sink\n4. Swim\n").sections[0].blocks
    assert all(isinstance(block, ListBlock) for block in blocks)
    assert [[(item.text.plain, item.number, item.depth) for item in block.items] for block in blocks] == [
        [("Row", None, 0), ("Hard", None, 1), ("Bail", None, 0)],
        [("Sink", 3, 0), ("Swim", 4, 0)],
    ]


def test_code_is_not_structure():
    assert texts("# Rules\n\n```\n# one <!-- two -->\n```\n\n    **three**\n\n> ~~~\n> four\n\nFive.") == [
        ("heading", "Rules"),
        ("code", "# one <!-- two -->"),
        ("code", "**three**"),
        ("code", "four"),
        ("paragraph", "Five."),
    ]


def test_indented_plain_text_is_prose():
    assert texts("    Boats float.\n") == [("paragraph", "Boats float.")]


def test_comments_are_kept_apart():
    document = read("<!-- a -->     Row <!-- b\n# c\n--> hard. %% d %%\n\n`<!-- e -->` and <!-- f\n")
    assert [text.plain for text in document.texts] == ["Row hard.", "<!-- e --> and <!-- f"]
    assert [(comment.content, comment.span[1:]) for comment in document.comments] == [
        (" a ", (1, 1, 1, 11)),
        (" b\n# c\n", (1, 20, 3, 4)),
        (" d ", (3, 11, 3, 18)),
    ]


def test_front_matter_callout_marks_and_link_definitions_are_not_text():
    document = read("---\ntitle: 5\n---\n> [!tip]- Oars\n> Row hard.\n\n[map]: <data:image/png;base64,AA>\n")
    assert [(text.line, text.plain) for text in document.texts] == [(4, "Oars"), (5, "Row hard.")]


def test_an_opening_rule_is_not_front_matter():
    assert texts("---\n# Rules\n\nRow hard.\n\n---\n") == [("heading", "Rules"), ("paragraph", "Row hard.")]


@pytest.mark.parametrize(
    ("printed", "numbers"), [("111", [1, 2, 3]), ("124", [1, 2, 4]), ("122", [1, 2, 2]), ("34", [3, 4])]
)
def test_list_numbers(printed, numbers):
    (block,) = read("".join(f"{digit}. Row.\n" for digit in printed)).sections[0].blocks
    assert [item.number for item in block.items] == numbers


def test_one_sentence_a_line_is_not_scraped_text():
    sentences = [LONG, "It is short.", "So is this.", LONG]
    assert texts("# Rules\n\n" + "\n".join(sentences))[1:] == [("paragraph", " ".join(sentences))]


def test_the_target_of_a_reference_link_stands_at_its_definition():
    (text,) = read("See [the locks][Locks] and [locks].\n\n> [locks]:\n>   <#2-locks>\n").texts
    assert text.plain == "See the locks and locks."
    assert [text.raw_span(m.target_at, m.target_at + len(m.target))[1:] for m in text.marks] == [
        (4, 6, 4, 14)
    ] * 2
