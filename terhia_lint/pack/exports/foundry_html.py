"""A section's blocks as the HTML of a journal page."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from itertools import pairwise

from terhia_lint.language.dice import DICE
from terhia_lint.pack.records import Record

_TAGS = {"bold": "strong", "italic": "em", "code": "code"}
# Foundry acts on `@Name[…]` and `[[…]]` wherever they stand in one text node; a <wbr> ends the node.
_ENRICHER = re.compile(r"@(?=\w+\[)|\[(?=\[)")
# Not beside a bracket or an `@`, where the book's own signs could join the roll's.
_DICE = re.compile(rf"(?<![\w\[@/.-])({DICE.replace('[-+]', '[-+−]')})(?![\w\[\]])", re.ASCII)


def text_html(text: str) -> str:
    return _ENRICHER.sub(r"\g<0><wbr>", escape(text, quote=False))


def rollable_html(text: str) -> str:
    """With each `2d6 + 1` as an inline roll, which shows as written."""
    pieces = _DICE.split(text)
    return "".join(
        f"[[/r {_formula(piece)}]]{{{piece}}}" if index % 2 else text_html(piece)
        for index, piece in enumerate(pieces)
    )


def _formula(dice: str) -> str:
    return dice.replace(" ", "").replace("−", "-")


def page_html(section: Record, tables: Mapping[str, Record], uuids: Mapping[str, str]) -> str:
    parts = []
    for block in section["blocks"]:
        if block["type"] == "paragraph":
            parts.append(f"<p>{_inline(block['text'], block['marks'], uuids)}</p>")
        elif block["type"] == "code":
            parts.append(f"<pre>{text_html(block['text'])}</pre>")
        elif block["type"] == "list":
            parts.append(_list(block["items"], uuids))
        elif block["table"] in tables:
            parts.append(_table(tables[block["table"]], uuids))
    return "\n".join(parts)


def _inline(text: str, marks: Iterable[Record], uuids: Mapping[str, str]) -> str:
    links = [mark for mark in marks if mark.get("target") in uuids or mark["kind"] == "url"]
    styles = [mark for mark in marks if mark["kind"] in _TAGS]
    edges = {0, len(text), *(mark[end] for mark in (*links, *styles) for end in ("start", "end"))}
    parts = []
    for start, end in pairwise(sorted(edges)):
        html = (
            text_html(text[start:end])
            if _is_literal(start, links, styles)
            else rollable_html(text[start:end])
        )
        link = next((mark for mark in links if mark["start"] <= start < mark["end"]), {})
        if link.get("target") in uuids:
            label = escape(text[start:end], quote=False).translate(str.maketrans("{}[]", "()()"))
            html = f"@UUID[{uuids[link['target']]}]{{{label}}}"
        elif link.get("url", "").startswith(("http://", "https://")):
            html = f'<a href="{escape(link["url"])}">{html}</a>'
        for tag in (_TAGS[mark["kind"]] for mark in styles if mark["start"] <= start < mark["end"]):
            html = f"<{tag}>{html}</{tag}>"
        parts.append(html)
    return "".join(parts)


def _is_literal(index: int, links: list[Record], styles: list[Record]) -> bool:
    marks = [*links, *(mark for mark in styles if mark["kind"] == "code")]
    return any(mark["start"] <= index < mark["end"] for mark in marks)


def _list(items: list[Record], uuids: Mapping[str, str]) -> str:
    parts: list[str] = []
    open_lists: list[str] = []
    for item in items:
        while len(open_lists) > max(item["depth"], 0) + 1:
            parts.append(f"</li></{open_lists.pop()}>")
        if len(open_lists) > max(item["depth"], 0):
            parts.append("</li>")
        else:
            open_lists.append("ul" if item["number"] is None else "ol")
            parts.append("<ul>" if item["number"] is None else f'<ol start="{item["number"]}">')
        parts.append(f"<li>{_inline(item['text'], item['marks'], uuids)}")
    return "".join([*parts, *(f"</li></{tag}>" for tag in reversed(open_lists))])


def _table(table: Record, uuids: Mapping[str, str]) -> str:
    def cells(row: Record) -> str:
        return "".join(
            f"<td>{_inline(text, [mark for mark in row['marks'] if mark.get('cell') == index], uuids)}</td>"
            for index, text in enumerate(row["cells"])
        )

    header = "".join(f"<th>{text_html(column)}</th>" for column in table["columns"])
    rows = "".join(f"<tr>{cells(row)}</tr>" for row in table["rows"])
    return f"<table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"
