"""Inline markup, and the way back from plain text to the source."""

import pytest

from terhia_lint.document.text import Text


def text(raw):
    return Text(
        "rules.md", "paragraph", [(number, 0, line) for number, line in enumerate(raw.split("\n"), 1)]
    )


@pytest.mark.parametrize(
    ("raw", "folded"),
    [
        ("**Speed** _six_ ***far*** ~~old~~ ==new==", "Speed six far new"),
        ("2*3 and 4 * 5, snake_case, Name ____", "2*3 and 4 * 5, snake_case, Name ____"),
        ("*one _two* three", "one _two three"),
        (r"\+2 and 1\. and a \| b", "+2 and 1. and a | b"),
        ("a `x  * y` [b](c.md) ![d](e.png) [[f|g]] [[h]]", "a × * y b d g h"),
        ("1&nbsp;000 &times;<br>2\u00a0 \t3", "1 000 × 2 3"),
        ("−2, 1–3, 4--6 --- “it’s”", '-2, 1-3, 4-6 — "it\'s"'),
        ("2 x 3, x2, 4x, a box", "2 × 3, ×2, 4×, a box"),
        ("e\u0301lan, di\ufb00er, soft\u00adly", "élan, differ, softly"),
        ("Â§2 Ã— 3 â€“ 4", "§2 × 3 - 4"),
        ("Six[^1] squares ^block-1", "Six squares"),
        ("Resting {#rest}", "Resting"),
        ("a == b", "a == b"),
        ("2*3 and 4*5", "2*3 and 4*5"),
        ("10<sup>2</sup>, H<sub>2</sub>O, 1<sup>st</sup>", "10², H₂O, 1st"),
        ("~~**5**~~ 4, <del>§2</del> §3 <S>or *6*</S> oars", "4, §3 oars"),
        ("~5 to ~7", "~5 to ~7"),
    ],
)
def test_markup_is_taken_out(raw, folded):
    assert text(raw).folded == folded


@pytest.mark.parametrize(
    ("raw", "token", "place"),
    [
        ("**Cost** _is_ 12", "12", (1, 15, 1, 17)),
        ("Cost\nis **12**", "12", (2, 6, 2, 8)),
        ("Cost 2\nd6", "2 d6", (1, 6, 2, 3)),
        ("🎲 cafe\u0301 3", "café", (1, 3, 1, 8)),
        ("Cost ~~15~~ 12", "12", (1, 13, 1, 15)),
        ("2 &times; 3", "×", (1, 3, 1, 10)),
    ],
)
def test_a_span_covers_the_token_as_saved(raw, token, place):
    start = text(raw).plain.index(token)
    assert text(raw).span(start, start + len(token))[1:] == place


def test_marks_and_lead():
    entry = text("**Dash.** Move *twice*, as [here](#move).")
    assert entry.lead == "Dash"
    assert [(mark.kind, entry.plain[mark.start : mark.end], mark.target) for mark in entry.marks] == [
        ("bold", "Dash.", ""),
        ("italic", "twice", ""),
        ("link", "here", "#move"),
    ]


def test_sentence():
    paragraph = text("Roll 2.5 dice. Roll Wits vs. Guard, e.g. Nine. Stop.")
    assert paragraph.plain[slice(*paragraph.sentence(30))] == "Roll Wits vs. Guard, e.g. Nine."


def test_an_endless_sentence_is_cut_to_a_window():
    start, end = text("word " * 10_000).sentence(25_000)
    assert start < 25_000 < end < start + 5_000
