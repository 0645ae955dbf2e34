"""A book: a document under the short name that other books cite it by."""

import re
from pathlib import Path
from typing import NamedTuple

from terhia_lint.document.structure import Document
from terhia_lint.spans import Span

_VERSION = re.compile(r"\b(?:v|[Vv]ersion )(\d+(?:\.\d+)+)")


class Book(NamedTuple):
    name: str
    file: Path
    document: Document

    @property
    def path(self) -> str:
        """The file as messages name it."""
        return self.document.path

    @property
    def version(self) -> tuple[str, Span] | None:
        """The first version that the title or the opening paragraph states."""
        for text in self.document.texts[:2]:
            if match := _VERSION.search(text.folded):
                return match[1], text.span(*match.span(1))
        return None
