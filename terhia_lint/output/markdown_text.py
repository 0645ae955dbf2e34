"""The books' words, written into Markdown so that they stay words."""

import re

from terhia_lint.output.text_format import printable

# Inline markup, mathematics, template tags, and what would make a bare address a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~${}]|:(?=//)|(?<=www)\.", re.IGNORECASE)


def escaped(text: str) -> str:
    """For use within a line, after its start."""
    return _MARKUP.sub(r"\\\g<0>", printable(" ".join(text.split())))
