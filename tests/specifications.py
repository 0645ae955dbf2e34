"""The examples of the CommonMark and GFM specifications, and what a reader sees in their HTML."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it.common.html_blocks import block_names
from markdown_it.common.utils import unescapeAll
from support import SHARED

from terhia_lint.document.parser import parse
from terhia_lint.document.source import Source

FOLDER = SHARED / "corpus" / "markdown"
EXAMPLE = re.compile(r"^`{32} example(.*)\n((?s:.*?))^\.\n((?s:.*?))^`{32}$", re.MULTILINE)
BREAKS = {"br", "pre", *block_names}
QUOTES = str.maketrans("‘’“”", "''\"\"")
# Without headings, a file is taken for plain text.
PREAMBLE = "# Book\n\n## Chapter\n\n"


def examples(name):
    text = (FOLDER / f"{name}-spec.txt").read_text("utf-8").replace("→", "\t")
    return {number: (match[2], match[3]) for number, match in enumerate(EXAMPLE.finditer(text), 1)}


def spaced(text):
    return " ".join(text.translate(QUOTES).split())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text = ""
        self.headings, self.tables, self.links = [], [], []
        self.opened = {}
        self.feed(html)
        self.close()

    def handle_data(self, data):
        if not self.opened.keys() & {"script", "style"}:
            self.text += data

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.text += (attributes.get("alt") or "") if tag not in BREAKS else " "
        self.opened[tag] = len(self.text), attributes
        if tag == "table":
            self.tables.append([])
        elif tag == "tr" and self.tables:
            self.tables[-1].append([])

    def handle_endtag(self, tag):
        start, attributes = self.opened.pop(tag, (len(self.text), {}))
        inside = spaced(self.text[start:])
        if re.fullmatch("h[1-6]", tag):
            self.headings.append((int(tag[1]), inside))
        elif tag in ("td", "th") and self.tables and self.tables[-1]:
            self.tables[-1][-1].append(inside)
        elif tag == "a" and "href" in attributes:
            self.links.append((inside, unquote(attributes["href"]).removeprefix("mailto:")))
        self.text += " " if tag in BREAKS else ""


def expected(html):
    page = Page(re.sub("<!---?>", "", html))  # empty comments, which html.parser does not know
    return {"headings": page.headings, "tables": page.tables, "links": page.links, "text": spaced(page.text)}


def found(markdown):
    document = parse(Source("example.md", PREAMBLE + markdown))
    texts = document.texts[2:]
    return {
        "headings": [(section.level, section.heading.plain) for section in document.sections[3:]],
        "tables": [
            [[cell.plain for cell in cells] for cells in (table.header, *(row.cells for row in table.rows))]
            for table in document.tables
        ],
        "links": [
            (spaced(text.plain[mark.start : mark.end]), destination(text, mark))
            for text in texts
            for mark in text.marked("link")
        ],
        "text": spaced(" ".join(text.plain for text in texts)),
    }


def destination(text, mark):
    """Only a Markdown link's target, and no autolink's, may hold escapes."""
    automatic = text.plain[mark.start : mark.end] == mark.target
    return unquote(mark.target if automatic else unescapeAll(mark.target)).removeprefix("mailto:")
