"""What the HTML tags in a text do to it."""

import re

from markdown_it.common.html_blocks import block_names

from terhia_lint.document.inline import Mark, MarkKind, Markup

_NAME = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_ANCHOR = re.compile(r"\s(?:name|id)\s*=\s*[\"']?([^\"'<>\s]+)", re.IGNORECASE)
_HREF = re.compile(r"\shref\s*=\s*[\"']?((?<=[\"'])[^\"']*|[^\"'<>\s]+)", re.IGNORECASE)
_STYLES: dict[str, MarkKind] = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "code": "code"}
_UNREAD = ("del", "s", "strike", "script", "style")
_BREAKS = frozenset(("br", *block_names))
# Digits that are raised or lowered are no part of the number before them.
_SHIFTED = {
    "sup": dict(zip("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", strict=True)),
    "sub": dict(zip("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋", strict=True)),
}


def read_tags(raw: str, tags: list[tuple[int, int]], found: Markup) -> None:
    """Add to `found` the effect of the tags at these places in `raw`."""
    opened: dict[str, tuple[int, int]] = {}
    for start, end in tags:
        tag = _NAME.match(raw, start)
        name = tag[2].lower() if tag else ""
        found.edits.append((start, end, " " if name in _BREAKS else ""))
        if tag and not tag[1]:
            opened[name] = start, end
            for anchor in _ANCHOR.finditer(raw, start, end):
                found.marks.append(Mark("anchor", start, start, anchor[1], anchor.start(1)))
        elif name in opened:
            before, inside = opened.pop(name)
            if name in _UNREAD:
                found.edits.append((before, end, ""))
            elif name in _STYLES:
                found.marks.append(Mark(_STYLES[name], inside, start))
            elif shifted := _SHIFTED.get(name):
                places = (at for at in range(inside, start) if raw[at] in shifted)
                found.edits.extend((at, at + 1, shifted[raw[at]]) for at in places)
            elif name == "a" and (href := _HREF.search(raw, before, inside)):
                found.marks.append(Mark("link", inside, start, href[1], href.start(1)))
