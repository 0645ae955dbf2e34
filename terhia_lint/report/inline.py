"""One run of text as HTML, with spans laid over it that may overlap."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.report.markup import Html, start_tag

_MARK_TAGS = {"bold": "b", "italic": "i", "code": "code"}


class Overlay(NamedTuple):
    start: int
    end: int
    tag: str
    attributes: dict[str, str | int | None]
    # A link or a number: it stays in one piece and holds no other. Where two overlap, the first given wins.
    whole: bool = False


def render_text(text: Text, overlays: Iterable[Overlay]) -> Html:
    layers: list[Overlay] = []
    for overlay in overlays:
        if not overlay.whole or not any(other.whole and _overlap(overlay, other) for other in layers):
            layers.append(overlay)
    layers += [Overlay(m.start, m.end, _MARK_TAGS[m.kind], {}) for m in text.marks if m.kind in _MARK_TAGS]
    layers.sort(key=lambda layer: (not layer.whole, layer.start, -layer.end))
    edges = sorted({0, len(text.plain), *(edge for layer in layers for edge in layer[:2])})
    parts: list[str] = []
    opened: list[Overlay] = []
    for start, end in zip(edges, [*edges[1:], edges[-1] + 1], strict=True):
        wanted = [layer for layer in layers if layer.start <= start < layer.end]
        while opened != wanted[: len(opened)]:
            parts.append(f"</{opened.pop().tag}>")
        parts += [f"{_open(e, start)}</{e.tag}>" for e in layers if e.start == e.end == start and not e.whole]
        parts += [_open(layer, start) for layer in wanted[len(opened) :]]
        parts.append(escape(text.plain[start:end], quote=False))
        opened = wanted
    return Html("".join(parts))


def _overlap(a: Overlay, b: Overlay) -> bool:
    return a.start < b.end and b.start < a.end


def _open(layer: Overlay, at: int) -> str:
    """A layer that had to be cut keeps its id on its first piece."""
    return start_tag(
        layer.tag, **(layer.attributes if at == layer.start else layer.attributes | {"id": None})
    )
