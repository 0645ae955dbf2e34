"""`check --diff`: the fixes as a patch that `git apply` takes, in each book's own bytes."""

import os
import re
from collections.abc import Iterator
from difflib import diff_bytes, unified_diff

from terhia_lint.workflow.fixing import Change, saved_bytes

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")


def render(changes: list[Change]) -> bytes:
    return b"".join(line for change in changes for line in _patch(change))


def _patch(change: Change) -> Iterator[bytes]:
    # A tab marks the end of a name that holds spaces.
    path = os.fsencode(change.before.path + "\t" * (" " in change.before.path))
    before, after = (_LINE.findall(saved_bytes(book)) for book in change)
    for line in diff_bytes(unified_diff, before, after, b"a/" + path, b"b/" + path, n=1):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
