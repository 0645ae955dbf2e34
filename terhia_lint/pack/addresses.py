"""Where the pack says that things are. Nothing here depends on where the books lie."""

import os
from pathlib import Path

from terhia_lint.model.lasting_ids import lasting_ids
from terhia_lint.pack.records import Record
from terhia_lint.rulebook import Rulebook


class Addresses:
    def __init__(self, rulebook: Rulebook, revision: int = 1) -> None:
        self.ids = rulebook.ids
        # The first revision has no aliases, so it keeps the ids that a later one replaces.
        self.renamed = lasting_ids(rulebook.model, rulebook.ids) if revision > 1 else {}
        self.paths = _portable_paths(rulebook)

    def current(self, record_id: str) -> str:
        return self.renamed.get(record_id, record_id)

    def source(self, book: str, line: int) -> Record:
        return {"book": book, "path": self.paths[book], "line": line}


def _portable_paths(rulebook: Rulebook) -> dict[str, str]:
    """A profile's books go by their file names; others by their paths below the folder they share."""
    known = rulebook.profile.game.books
    others = {
        book.name: Path(os.path.abspath(book.file)) for book in rulebook.books if book.name not in known
    }
    paths = {book.name: book.file.name for book in rulebook.books}
    if len({file.anchor for file in others.values()}) == 1:
        shared = os.path.commonpath([file.parent for file in others.values()])
        paths |= {name: file.relative_to(shared).as_posix() for name, file in others.items()}
    return paths
