"""Building HTML so that text is escaped unless it is known to be markup."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import TypeAlias

from terhia_lint.language.words import plural


class Html(str):
    """Markup that this package wrote. Any other string is text."""


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str | int):
        return Html(escape(str(content), quote=False))
    return Html("".join(map(join, content or ())))


def start_tag(name: str, /, **attributes: str | int | None) -> Html:
    """`class_` is written `class`, and `data_rule` `data-rule`. An attribute that is None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Html(f"<{name}{written}>")


def tag(name: str, /, *content: Content, **attributes: str | int | None) -> Html:
    return Html(f"{start_tag(name, **attributes)}{join(content)}</{name}>")


def link(anchor: str, *content: Content, **attributes: str | int | None) -> Html:
    return tag("a", content, href=f"#{anchor}", **attributes)


def table(
    header: Iterable[Content],
    rows: Content,
    class_: str | None = None,
    columns: Mapping[int, str] | None = None,
) -> Html:
    """In a box that scrolls sideways where the screen is too narrow. `columns` has classes for the header."""
    heads = [
        tag("th", title, scope="col", class_=(columns or {}).get(at)) if title else tag("td")
        for at, title in enumerate(map(join, header))
    ]
    head = tag("thead", tag("tr", heads)) if heads else None
    return tag("div", tag("table", head, tag("tbody", rows), class_=class_), class_="scroll")


def figure(count: int, noun: str) -> Content:
    """A count in large type, for a card of totals."""
    number, _, counted = plural(count, noun).partition(" ")
    return tag("b", number), " ", counted


def view(anchor: str, *content: Content, class_: str = "", title: str | None = None) -> Html:
    """One screen of the report. The script shows one at a time, and titles the page by it."""
    return tag("div", content, id=anchor, class_=f"view {class_}".strip(), hidden="", data_title=title)
