"""A book in mid-edit reads as it did before, and the cause is recorded."""

import pickle

import pytest

from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source

BOOK = """# Ferry

## 1. Boats

A barge carries 12 crates.

| Boat | Crew |
|---|---|
| Skiff | 2 |
| Barge | 6 |

```
toll = crates
```

## 2. Locks

1. Open the gate.
2. Wait 2 turns. <!-- timed -->

```{info}
wait = depth
```

See §1.
"""


def read(text):
    return parse(Source("rules.md", text))


def shape(document):
    return [(text.kind, text.section.number, text.plain) for text in document.texts]


def damage(document):
    return [(kind, span.line, list(lines)) for kind, span, lines in document.damage]


def inserted(book, number, *lines):
    old = book.split("\n")
    return "\n".join([*old[: number - 1], *lines, *old[number - 1 :]])


@pytest.mark.parametrize("base", [[], ["||||||| base", "| Raft | 1 |"]], ids=["merge", "diff3"])
@pytest.mark.parametrize("number", [3, 5, 7, 8, 9, 10, 12, 16, 18, 19])
def test_only_the_first_side_of_a_conflict_is_read(number, base):
    book = BOOK.format(info="")
    rest = [*base, "=======", "## 9. Other", "```", ">>>>>>> theirs"]
    document = read(inserted(inserted(book, number + 1, *rest), number, "<<<<<<< ours"))
    assert shape(document) == shape(read(book))
    assert damage(document) == [("merge-conflict", number, list(range(number, number + 2 + len(rest))))]


@pytest.mark.parametrize("info", ["", "text"])
@pytest.mark.parametrize("opener", ["```", "```text", "~~~", "````"])
@pytest.mark.parametrize("number", [2, 3, 5, 7, 16, 18, 25])
def test_a_stray_fence_is_read_as_absent(number, opener, info):
    book = BOOK.format(info=info)
    document = read(inserted(book, number, opener))
    assert shape(document) == shape(read(book))
    assert damage(document) == [("unclosed-fence", number, [number])]


def test_a_fence_that_lost_its_closer_is_the_one_reported():
    document = read(BOOK.format(info="").replace("crates\n```", "crates"))
    assert damage(document) == [("unclosed-fence", 12, [12])]
    assert [section.number for section in document.sections[2:]] == ["1", "2"]


@pytest.mark.parametrize("number", [2, 5, 7, 10, 16, 25])
def test_a_stray_comment_is_read_as_absent(number):
    book = BOOK.format(info="")
    document = read(inserted(book, number, "<!--"))
    assert shape(document) == shape(read(book))
    assert damage(document) == [("unclosed-comment", number, [number])]
    assert [comment.content for comment in document.comments] == [" timed "]


def test_an_unclosed_note_leaves_its_table_whole():
    book = BOOK.format(info="")
    for edited in (inserted(book, 10, "<!-- ask"), book.replace("| 2 |", "| 2 | <!-- ask")):
        assert shape(read(edited)) == shape(read(book))


@pytest.mark.parametrize(
    "text",
    [
        "```\nonly words",
        "Row. <!-- only words",
        "<!--\n## 1. Old\n\nIt cost 4.\n-->",
        "```\n## 1. Sample\n\n| a | b |\n```",
        "Row hard.  Bail fast.\nRow on.  Bail more.\nRest.  Sleep.",
        "`<table>` is a tag.",
        "```\nSkiff   2   4\nBarge   6   9\n```",
    ],
)
def test_nothing_is_recorded_where_nothing_is_lost(text):
    assert read(f"# Ferry\n\n{text}\n").damage == []


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("Boat    Crew\nSkiff   2\nBarge   6", "aligned-table"),
        ("Boat\tCrew\nSkiff\t2\nBarge\t6", "aligned-table"),
        ("Boat   Crew  Oars\n-----------------\nBarge  6     4", "aligned-table"),
        ("<table>\n<tr><td>Barge</td><td>6</td></tr>\n</table>", "html-table"),
    ],
)
def test_a_table_in_another_form_is_recorded_and_read_as_prose(table, kind):
    document = read(f"# Ferry\n\n{table}\n\nRow.\n")
    assert damage(document) == [(kind, 3, [3, 4, 5])]
    assert any("Barge 6" in text.plain for text in document.texts)


def test_a_document_survives_pickling():
    document = read(inserted(BOOK.format(info=""), 5, "```"))
    copy = pickle.loads(pickle.dumps(document))
    assert (shape(copy), copy.damage) == (shape(document), document.damage)
    assert [text.span() for text in copy.texts] == [text.span() for text in document.texts]
