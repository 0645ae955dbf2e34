"""A run of text with the words around it, and the name of its place."""

from terhia_lint.document.text import Text
from terhia_lint.output.previews import place_of
from terhia_lint.report.anchors import Anchors
from terhia_lint.report.markup import Html, tag
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_CONTEXT = 70


def in_context(text: Text, start: int, end: int, reach: int = _CONTEXT) -> tuple[str, str, str]:
    """What comes before the run, the run, and what comes after. A cell is read with its row."""
    cells = text.row.cells if text.row else [text]
    at = cells.index(text)
    before = " | ".join([*(cell.plain for cell in cells[:at]), text.plain[:start]])
    after = " | ".join([text.plain[end:], *(cell.plain for cell in cells[at + 1 :])])
    return (
        "…" + before[-reach:].split(" ", 1)[-1] if len(before) > reach else before,
        text.plain[start:end],
        after[:reach].rsplit(" ", 1)[0] + "…" if len(after) > reach else after,
    )


def quotation(span: Span, anchors: Anchors, tone: str) -> Html | None:
    if not (run := anchors.run_at(span)):
        return None
    before, token, after = in_context(*run)
    return tag("blockquote", before, tag("mark", token, class_=tone), after)


def place_name(span: Span, rulebook: Rulebook, anchors: Anchors) -> str:
    run = anchors.run_at(span)
    return f"{place_of(rulebook, run[0]).label if run else span.path}, line {span.line}"
