"""Links that work here and would break in a clone, because git does not have their files."""

from collections.abc import Iterator
from pathlib import Path

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.loading.untracked import NOT_IN_GIT, Untracked
from terhia_lint.references.disk import Disk
from terhia_lint.references.links import Links, address_of
from terhia_lint.rulebook import Rulebook

RULE = "missing-target"


class _Clone(Disk):
    """The disk as a clone would have it."""

    def __init__(self, untracked: Untracked) -> None:
        super().__init__()
        self._untracked = untracked
        self._tracked_below: dict[str, list[str] | None] = {}

    def exists(self, path: str) -> bool:
        return super().exists(path) and not self._untracked.holds(Path(path))

    def files_below(self, root: str) -> list[str] | None:
        if root not in self._tracked_below:
            files = super().files_below(root)
            self._tracked_below[root] = files and [f for f in files if not self._untracked.holds(Path(f))]
        return self._tracked_below[root]


def links_to_untracked(rulebook: Rulebook, untracked: Untracked) -> Iterator[Diagnostic]:
    links = Links(rulebook.books)
    links.pages.disk = _Clone(untracked)
    for reference in rulebook.references:
        book, citation = rulebook.by_name[reference.book], reference.citation
        works_here = reference.status == "external" and citation.kind == "link" and citation.certain
        if works_here and links.page_of(book, citation) == "missing":
            message = f"{address_of(citation)[0]} {NOT_IN_GIT}"
            yield Diagnostic("error", citation.span, message, found=citation.key, rule=RULE)
