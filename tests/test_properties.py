"""Properties that hold for any input. The examples are seeded, so every run tries the same ones."""

import re
from pathlib import Path

import mistune
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_forms import FORMS

from terhia_lint.document.book import Book
from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source, decode
from terhia_lint.model.entities.declared import declared_entities
from terhia_lint.profile import GENERIC, load_profile
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules import rule_names, run_rules

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def joined(parts, joint, least=1, most=8):
    return st.lists(parts, min_size=least, max_size=most).map(joint.join)


MARKUP = [
    *"*_`[]()|\\<>#-+•:=%&\t\u00a0\u0301 \n\n\n",
    *["**", "```", "<!--", "-->", "|---|", "\n| ", " | ", "\n- ", "\n1. ", "\n> ", "\n## ", "\r\n", "    "],
    *[
        "[[",
        "]]",
        "](a)",
        "&times;",
        "<br>",
        "[!note]",
        "[a]",
        "\n\n[a]: #b\n",
        "~~",
        "<del>",
        "</del>",
        "\n<<<<<<< a\n",
        "\n=======\n",
        "\n>>>>>>> b\n",
        "§",
        "(see Oars)",
        " 12 ",
        " Oars ",
        " 2d6 ",
        "é",
        "🎲",
    ],
]
noise = joined(st.sampled_from(MARKUP), "", most=60)

word = st.sampled_from(["oar", "Sail", "12", "2d6", "−3", "élan", "**bold**", "*lean*", "`code`", r"a\|b"])
phrase = joined(word, " ", most=4)
sentence = st.sampled_from(
    [
        "Boats are covered in §1.",
        "Storms are covered in §1.10 and §7–§8.",
        "A **barge** carries 3 × 4 = 12 crates.",
        "A *skiff* carries 5 − 2 = 4 crates.",
        "The pilot's fee is fixed (see Tolls).",
        "A cook has the following benefits:",
    ]
)


@st.composite
def table(draw, cell=phrase):
    width = draw(st.integers(2, 4))
    header, *rows = draw(st.lists(joined(cell, " | ", width, width), min_size=2, max_size=5))
    return "\n".join(f"| {row} |" for row in (header, " | ".join(["---"] * width), *rows))


heading = st.builds(lambda level, title: f"{'#' * level} {title}", st.integers(1, 4), phrase)
block = joined(sentence, " ") | joined(sentence.map("- {}".format), "\n", most=3) | table() | heading
book = joined(block, "\n\n").map("# Ferry\n\n## 1. Boats\n\n### 1.1 Oars\n\n{}\n".format)


def rulebook_of(saved):
    document = parse(decode(saved if isinstance(saved, bytes) else saved.encode(), "rules.md"))
    return Rulebook([Book("rules", Path("rules.md"), document)], load_profile(GENERIC))


@seeded
@given(noise | book)
def test_every_span_holds_its_token(text):
    document = parse(Source("rules.md", text))
    for each in document.texts:
        for token in re.finditer(r"\b(?:12|2d6|Oars|Sail)\b", each.plain):
            span = each.span(*token.span())
            assert document.lines[span.line - 1][span.column - 1 : span.end_column - 1] == token[0]


@seeded
@given(noise)
def test_any_text_is_checked_and_findings_lie_inside_it(text):
    rulebook = rulebook_of(text)
    lines = rulebook.books[0].document.lines
    assert all(entity.name for entity in declared_entities(rulebook.books, rulebook.profile))
    for finding in run_rules(rulebook, rule_names()):
        _, line, column, end_line, end_column = finding.span
        assert (1, 1) <= (line, column) <= (end_line, end_column)
        assert end_column <= len(lines[end_line - 1]) + 1


@seeded
@given(book, st.sampled_from(sorted(FORMS)))
def test_reformatting_changes_no_finding(text, form):
    def findings(saved):
        return [(each.rule, each.severity) for each in run_rules(rulebook_of(saved), rule_names())]

    assert findings(FORMS[form](text)) == findings(text)


def mistune_text(node):
    return node["raw"] if "raw" in node else "".join(map(mistune_text, node["children"]))


@seeded
@given(book)
def test_tables_and_headings_agree_with_mistune(text):
    nodes = mistune.create_markdown(renderer=None, plugins=["table"])(text)
    document = parse(Source("rules.md", text))
    tables = [node["children"] for node in nodes if node["type"] == "table"]
    assert [
        [[cell.plain for cell in cells] for cells in (each.header, *(row.cells for row in each.rows))]
        for each in document.tables
    ] == [
        [list(map(mistune_text, row["children"])) for row in (head, *body["children"])]
        for head, body in tables
    ]
    assert [(section.level, section.heading.plain) for section in document.sections[1:]] == [
        (node["attrs"]["level"], mistune_text(node)) for node in nodes if node["type"] == "heading"
    ]
