"""What can be told from the file itself, without a browser."""

import shutil
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FILE_OF, REAL_BOOKS, SAMPLE, load, needs_shared, run, write_files

from terhia_lint.document.text import Text
from terhia_lint.loading.config import Config
from terhia_lint.report.inline import Overlay, render_text
from terhia_lint.report.page import render_report
from terhia_lint.workflow.checking import check_rulebook


class Parsed(HTMLParser):
    """Fails on tags that do not nest."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.open, self.text = [], [], ""
        self.feed(html)
        assert not self.open

    def handle_starttag(self, tag, attrs):
        assert tag != "a" or "a" not in self.open
        self.elements.append((tag, dict(attrs)))
        if tag not in ("meta", "input"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        if self.open[-1:] not in (["script"], ["style"]):
            self.text += data

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.elements if attribute in attributes]


def report_of(folder):
    return render_report(check_rulebook(load(folder), Config()))


@pytest.mark.parametrize("books", [SAMPLE, pytest.param(REAL_BOOKS, marks=needs_shared)])
def test_the_page_is_small_and_whole_and_every_link_lands(books):
    html = report_of(books)
    page = Parsed(html)
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    inner = {href[1:].partition("?")[0] for href in page.values("href") if href.startswith("#")}
    assert inner <= set(ids)
    assert not page.values("src")
    assert len(html.encode()) < 5_000_000


def test_every_text_and_every_number_of_the_books_is_shown():
    rulebook = load(SAMPLE)
    page = Parsed(report_of(SAMPLE))
    assert [t for book in rulebook.books for t in book.document.texts if t.plain not in page.text] == []
    numbers = [a["class"] for _, a in page.elements if a.get("class", "")[:2] == "n " and "data-tip" in a]
    assert numbers == [f"n {reading.state}" for reading in rulebook.claims.readings]


def test_the_books_html_and_addresses_stay_text(tmp_path):
    text = (
        '# 1. <script>alert(1)</script> "x\n\n<img src=y onerror=alert(2)>\n\n'
        "&lt;/script>&lt;img src=x onerror=alert(1)> See §1.\n\n"
        "[a](javascript:alert(1)) [b](data:text/html,x) [c](JaVaScRiPt:x) ![d](https://example.com/d.png)\n"
        '[e](https://example.com/"onclick="x) <a href="javascript:x">f</a>\n'
    )
    page = Parsed(report_of(write_files(tmp_path, {"it's & co.md": text})))
    tags = [tag for tag, _ in page.elements]
    assert (tags.count("script"), tags.count("img")) == (2, 0)
    assert not [name for _, attributes in page.elements for name in attributes if name.startswith("on")]
    assert [href for href in page.values("href") if href[0] != "#"] == ['https://example.com/"onclick="x']
    assert "<img src=x onerror=alert(1)>" in page.text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<!-- terhia-lint: nonsense -->\n",
        "#\n\n#\n\n[](#nowhere)\n",
        "1. a\n   - b\n     - c\n   - d\n\n   more\n\n   - e\n2. See §7\n",
        "| a | b |\n|--|--|\n| 1 |\n| 1 | 2 | 3 |\n",
    ],
)
def test_odd_books_still_make_a_page(tmp_path, text):
    page = Parsed(report_of(write_files(tmp_path, {"rules.md": text})))
    assert "book-rules" in page.values("id")


@settings(max_examples=200, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 15), st.integers(0, 15), st.booleans()), max_size=6))
def test_overlapping_spans_nest_and_keep_the_text(spans):
    text = Text("", "paragraph", [(1, 0, "a **b *c* <** & `d` efg")])
    overlays = [
        Overlay(min(a, b), max(a, b), "a" if whole else "span", {} if whole else {"id": at}, whole)
        for at, (a, b, whole) in enumerate(spans)
    ]
    page = Parsed(render_text(text, overlays))
    assert page.text == text.plain
    assert sorted(page.values("id")) == [str(o.attributes["id"]) for o in overlays if not o.whole]


def test_a_setting_books_own_references_are_links(tmp_path):
    text = (
        "# Part I — Rivers\n\nSee Part II, and the lost Part IX.\n\n# Part II — Tolls\n\nAsk at the lock.\n"
    )
    page = Parsed(report_of(write_files(tmp_path, {"Canon": text})))
    links = [a["href"] for tag, a in page.elements if tag == "a" and a.get("class") == "ref"]
    assert links == ["#canon-part-ii"]


def test_quotes_and_column_alignment_are_kept(tmp_path):
    text = "Plain.\n\n> Row hard.\n\n| a | b | c |\n|:--|:-:|--:|\n| x | y | z |\n"
    html = report_of(write_files(tmp_path, {"rules.md": text}))
    elements = Parsed(html[html.index("<article") : html.index("</article>")] + "</article>").elements
    assert [a.get("class") for tag, a in elements if tag in ("th", "td")] == [None, "centred", "right"] * 2
    assert "Row hard.</p></blockquote>" in html
    assert "Plain.</p><blockquote>" in html


def test_a_tile_shows_words_that_its_label_has_too(tmp_path):
    html = report_of(write_files(tmp_path, {"rules.md": "# Boats\n\n## Oars and rowlocks\n\nTake 4 oars.\n"}))
    assert 'rowlocks: 1 of 1 number unguarded">Oars and rowlocks</a>' in html


def test_a_rounded_figure_says_so(tmp_path):
    guide = (SAMPLE / FILE_OF["GMG"]).read_text("utf-8").replace("| 48 / 120 /", "| 50 / 120 /")
    html = report_of(write_files(tmp_path, {"GMG": guide.replace("kiln | 60", "kiln | 62")}))
    assert "agrees with its source, rounded" in html
    assert "62 stands for 62.5" in html


def test_the_command_writes_the_same_page_every_time(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "books")
    assert run(tmp_path, "report", "books").exit_code == 0
    assert run(tmp_path, "report", "books", "--out", "site/index.html").stdout == "Wrote site/index.html\n"
    assert (tmp_path / "report.html").read_bytes() == (tmp_path / "site/index.html").read_bytes()


def test_the_command_will_not_overwrite_a_book(tmp_path):
    write_files(tmp_path, {"GB": "# Beasts\n"})
    result = run(tmp_path, "report", "--out", FILE_OF["GB"])
    assert result.exit_code == 2
    assert "is one of the books" in result.stderr
    assert (tmp_path / FILE_OF["GB"]).read_text() == "# Beasts\n"
