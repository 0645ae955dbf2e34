"""The bar of tabs, and the views that only lead elsewhere: Search and the list of books."""

from collections.abc import Iterable

from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Html, link, start_tag, tag, view
from terhia_lint.rulebook import Rulebook

_MOST_TABS = 6  # of books: no more fit across a phone


def top_bar(screens: Iterable[str], rulebook: Rulebook, anchors: Anchors) -> Html:
    books = rulebook.targets.books.values()
    tabs = [link(anchors.of_target[book], book.book, title=book.title or None) for book in books]
    if len(tabs) > _MOST_TABS:
        tabs = [link("books", f"All {len(tabs):,} books")]
    return tag(
        "header",
        tag("b", "terhia-lint"),
        tag("nav", (link(screen, screen.capitalize()) for screen in screens), aria_label="Report"),
        tag("nav", tabs, aria_label="Books"),
        tag("button", "◐", id="theme", type="button", aria_label="Switch between light and dark"),
    )


def books_view(rulebook: Rulebook, anchors: Anchors) -> Html:
    books = rulebook.targets.books.values()
    entries = (tag("li", link(anchors.of_target[book], book.book), " ", book.title) for book in books)
    return view("books", tag("h1", "Books"), tag("ul", entries))


def search_view() -> Html:
    box = start_tag("input", type="search", name="q", autocomplete="off")
    label = tag("label", "Words, a section's number or a row's id", box)
    return view(
        "search",
        tag("h1", "Search"),
        tag("form", label, role="search", class_="fields"),
        tag("p", role="status", class_="quiet"),
        tag("ol", class_="results"),
    )
