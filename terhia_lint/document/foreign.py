"""What is written in a page for a program to read: LaTeX, template tags, attribute lists and script."""

import re

from terhia_lint.document.inline import Mark, Markup

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){0,400}+\}"
_MATHS = re.compile(
    r"\$\$[^$]{1,2000}+\$\$|\$(?!\s)[^$]{1,400}+(?<![\s\\])\$(?!\d)|\\\((?=[^()]{0,80}\\[a-z]{2}).{1,400}?\\\)"
)
_LOOKS_LIKE_MATHS = re.compile(r"\\[A-Za-z]|[\^{]|\w_\w|^\$\$")
_SIGNS = {"times": "×", "cdot": "×", "div": "÷", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥"}
_COMMAND = re.compile(rf"\\([A-Za-z]{{2,30}}+)\*?(?:\[[^\[\]]{{0,80}}+\])?(?:{_BRACES})++")
_STYLES = ("textbf", "textit", "textsc", "emph", "underline")
_TEMPLATE = re.compile(r"\{%.{1,400}?%\}|\{\{[<%#].{1,400}?\}\}|\{\{ ?\w+\.[^{}]{1,200}\}\}", re.DOTALL)
_ATTRIBUTES = re.compile(r"\{(?::|(?= ?(?:#[^\s{}]|\.[A-Za-z])))[^{}<>\n]{1,300}+\}")
_ID = re.compile(r"(?<=[{:\s])(?:#|id=[\"']?)([^\"'\s{}]+)")
SCRIPT_LANGUAGES = frozenset(
    """bash c console cpp cs csharp css dataview dataviewjs diff dot go html ini java javascript js json jsx
    latex leaflet lua math mermaid powershell py python r ruby rust scss sh shell sql tex toml ts tsx
    typescript xml yaml yml zsh""".split()  # noqa: SIM905
)


def read_foreign(raw: str, start: int, limit: int, found: Markup | None) -> int:
    """Where the foreign text that begins at `start` ends, or 0 if none does. It is added to `found`."""
    if raw[start] == "{" and (attributes := _ATTRIBUTES.match(raw, start, limit)):
        name = _ID.search(raw, *attributes.span())
        # `{#3}` inside a sentence may be the game's own notation.
        if name and name[1].isdigit() and attributes.end() < len(raw):
            return 0
        if found:
            found.edits.append((*attributes.span(), ""))
            found.marks.extend([Mark("anchor", start, start, name[1], name.start(1))] if name else [])
        return attributes.end()
    if raw[start] == "{":
        match = _TEMPLATE.match(raw, start, limit)
    elif match := _MATHS.match(raw, start, limit):
        match = match if _LOOKS_LIKE_MATHS.search(match[0]) else None
    else:
        match = _COMMAND.match(raw, start, limit)
    if match and found:
        _note(match, found)
    return match.end() if match else 0


def _note(match: re.Match[str], found: Markup) -> None:
    start, end = match.span()
    command = match[1] if match.re is _COMMAND else ""
    if sign := _SIGNS.get(match[0].strip("$\\")):
        found.edits.append((start, end, sign))
    elif command in _STYLES and match[0].count("{") == 1:
        found.edits.extend(((start, start + match[0].index("{") + 1, ""), (end - 1, end, "")))
    else:
        found.edits.extend(((start, start, ""), (end, end, "")))
        found.marks.append(Mark("foreign", start, end))
        if command in ("label", "hypertarget"):
            at = match[0].index("{") + 1
            found.marks.append(Mark("anchor", start, start, match[0][at:].partition("}")[0], start + at))
