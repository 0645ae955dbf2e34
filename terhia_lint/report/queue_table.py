"""The register rows that still await a ruling, book by book."""

from itertools import groupby

from terhia_lint.language.words import plural
from terhia_lint.output.previews import shorten
from terhia_lint.pack.queue import QueueRow, queue, setting_label
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Content, Html, link, table, tag
from terhia_lint.rulebook import Rulebook

_MOST_UNFOLDED = 20
_TITLE_LENGTH = 160


def queue_table(rulebook: Rulebook, anchors: Anchors) -> Content:
    if not rulebook.targets.rows:
        return None
    waiting = queue(rulebook, ["open"], (), None)
    setting = setting_label(rulebook)
    # By place, since two rows may wrongly share an id.
    anchor_at = {(row.book, row.texts[0].line): anchors.of_target[row] for row in rulebook.targets.rows}
    total = plural(len(rulebook.targets.rows), "register row")
    parts = [tag("h2", "Ratification queue"), tag("p", f"Open: {len(waiting)} of {total}.", class_="quiet")]
    for book, grouped in groupby(waiting, key=lambda row: row.book):
        rows = list(grouped)
        touching = f", {sum(row.touches_canon for row in rows)} touching {setting.lower()}" if setting else ""
        lines = (_row(row, anchor_at[book, row.line], setting) for row in rows)
        parts.append(
            tag(
                "details",
                tag("summary", tag("b", book), f" {len(rows)} open{touching}"),
                table([*filter(None, ("Row", "Rule", setting, "Status"))], lines),
                open="" if len(waiting) <= _MOST_UNFOLDED else None,
            )
        )
    return parts


def _row(row: QueueRow, anchor: str, setting: str) -> Html:
    touches = ["yes" if row.touches_canon else "no"] if setting else []
    cells = link(anchor, row.id), shorten(row.title, _TITLE_LENGTH), *touches, row.status
    return tag("tr", (tag("td", cell) for cell in cells))
