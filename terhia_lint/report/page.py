"""The whole page: its views, its data, and the style and script that are inlined into it."""

import json
import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from terhia_lint.errors import InputError
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.balance_view import balance_view
from terhia_lint.report.book_view import BookViews
from terhia_lint.report.changes_view import changes_view
from terhia_lint.report.citers import Citers
from terhia_lint.report.findings_view import findings_view
from terhia_lint.report.markup import Html, start_tag, tag, view
from terhia_lint.report.number_links import NumberLinks
from terhia_lint.report.overlays import Overlays
from terhia_lint.report.overview import overview
from terhia_lint.report.top_bar import books_view, search_view, top_bar
from terhia_lint.workflow.atomic import write_atomically
from terhia_lint.workflow.checking import Result

_ASSETS = Path(__file__).parent / "assets"
_STYLES = ("base.css", "overview.css", "lists.css", "balance.css", "book.css", "map.css")
_SCRIPTS = (
    "shared.js",
    "tips.js",
    "popups.js",
    "filters.js",
    "search.js",
    "map.js",
    "layout.js",
    "views.js",
    "navigation.js",
    "keys.js",
)


def write_report(result: Result, file: Path) -> None:
    if os.path.exists(file) and any(file.samefile(book.file) for book in result.rulebook.books):
        raise InputError("is one of the books; give --out another file", file)
    write_atomically(file, render_report(result).encode("utf-8", "replace"))


def render_report(result: Result) -> str:
    rulebook = result.rulebook
    anchors = Anchors(rulebook)
    numbers = NumberLinks(result, anchors)
    overlays = Overlays(result, anchors, numbers)
    citers = Citers(rulebook, anchors, numbers)
    screens = {
        "overview": overview(result, anchors, overlays),
        "findings": findings_view(result, anchors),
        "changes": changes_view(result, anchors),
        "balance": balance_view(rulebook, anchors),
        "search": search_view(),
    }
    tabs = [name for name, html in screens.items() if html and (name != "changes" or rulebook.since)]
    views = [*screens.values(), books_view(rulebook, anchors), view("map"), view("nowhere")]
    views += map(BookViews(rulebook, anchors, overlays, citers).render, rulebook.books)
    known = {"tips": overlays.tips, **citers.data(), **numbers.data()}
    data = json.dumps(known, ensure_ascii=False, separators=(",", ":"))
    style, script = _inline(_STYLES), _inline(_SCRIPTS)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    head = tag(
        "head",
        start_tag("meta", charset="utf-8"),
        start_tag("meta", http_equiv="Content-Security-Policy", content=policy),
        start_tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "terhia-lint report"),
        tag("style", style),
    )
    body = tag(
        "body",
        top_bar(tabs, rulebook, anchors),
        tag("main", views),
        tag("div", id="popup", role="dialog", aria_label="Details", tabindex=0, hidden=""),
        # Without a "<", no text of the books can end the element.
        tag("script", Html(data.replace("<", "\\u003c")), id="data", type="application/json"),
        tag("script", script, type="module"),
    )
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _inline(names: tuple[str, ...]) -> Html:
    return Html("\n".join((_ASSETS / name).read_text("utf-8") for name in names))


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
