"""`impact`, for people and as JSON."""

import json
from collections.abc import Iterator
from itertools import groupby

from terhia_lint.language.words import plural
from terhia_lint.output.graph_formats import node_record
from terhia_lint.output.text_format import printable
from terhia_lint.workflow.graph import Node
from terhia_lint.workflow.impact import Dependent, Impact

SCHEMA_VERSION = 1
_TARGETS_SHOWN = 8
_CONTEXT = 44


def as_text(impact: Impact) -> str:
    return "\n".join(map(printable, _lines(impact)))


def as_json(impact: Impact) -> str:
    dependents = [
        {
            **place.token.span._asdict(),
            "book": place.within.book,
            "depth": place.depth,
            "relation": place.relation,
            "probable": place.probable,
            "text": place.token.written,
            "within": place.within.id,
            "depends_on": place.depends_on.id,
        }
        for place in impact.dependents
    ]
    targets = [node_record(node) for node in impact.targets]
    return json.dumps(
        {"schema_version": SCHEMA_VERSION, "targets": targets, "dependents": dependents}, indent=2
    )


def _lines(impact: Impact) -> Iterator[str]:
    # Only a printed fact can be changed, so the derived ones of the same name go unsaid.
    targets = [node for node in impact.targets if node.span] or impact.targets
    yield from map(_heading, targets[:_TARGETS_SHOWN])
    if len(targets) > _TARGETS_SHOWN:
        yield f"and {len(targets) - _TARGETS_SHOWN:,} more"
    for depth, places in groupby(impact.dependents, key=lambda place: place.depth):
        yield ""
        yield "Direct:" if depth == 1 else f"Transitive, {depth} steps away:"
        for line, same in groupby(places, key=_place):
            yield line
            if depth == 1:
                yield f"      {_excerpt(next(same))}"
    direct = sum(place.depth == 1 for place in impact.dependents)
    further = len(impact.dependents) - direct
    hint = " (--depth 1 lists only the direct ones)" if further else ""
    yield ""
    yield f"{plural(direct + further, 'place')} to reread: {direct:,} direct, {further:,} transitive{hint}"


def _heading(node: Node) -> str:
    title = (
        "" if node.title in node.label else f" = {node.title}" if node.kind == "fact" else f" {node.title}"
    )
    return node.label + title + (f"  ({node.span.path}:{node.span.line})" if node.span else "")


def _place(place: Dependent) -> str:
    value = f" ({place.token.written})" if place.relation == "restates" else ""
    link = (
        f"{place.within.label} {'probably ' * place.probable}{place.relation} {place.depends_on.label}{value}"
    )
    return f"  {place.token.span.path}:{place.token.span.line}: {link}"


def _excerpt(place: Dependent) -> str:
    """The words around the token; in a table, those of its row."""
    token, text = place.token, place.token.text
    cells = [cell.plain for cell in text.row.cells] if text.row else [text.plain]
    offset = sum(len(cell) + len(" | ") for cell in cells[: text.column]) if text.row else 0
    plain, start, end = (
        " | ".join(cells),
        max(0, offset + token.start - _CONTEXT),
        offset + token.end + _CONTEXT,
    )
    return "…" * (start > 0) + plain[start:end] + "…" * (end < len(plain))
