"""`check --diff`: the fixes as a patch that `git apply` takes."""

import re
from collections.abc import Iterator
from difflib import unified_diff

from terhia_lint.document.book import Book
from terhia_lint.workflow.fixing import Change


def render(changes: list[Change]) -> bytes:
    return "".join(line for change in changes for line in _patch(change)).encode(errors="surrogateescape")


def _patch(change: Change) -> Iterator[str]:
    # A tab marks the end of a name that holds spaces.
    path = change.before.path + "\t" * (" " in change.before.path)
    for line in unified_diff(_lines(change.before), _lines(change.after), f"a/{path}", f"b/{path}", n=1):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _lines(book: Book) -> list[str]:
    source = book.document.source
    return re.findall(r"[^\n]*\n|[^\n]+", "\ufeff" * bool(source.bom) + source.text)
