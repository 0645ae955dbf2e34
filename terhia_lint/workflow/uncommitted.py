"""Links that work here and would break in a clone, because git does not have their files."""

import os
from collections.abc import Iterator
from urllib.parse import unquote

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.loading.untracked import Untracked
from terhia_lint.rulebook import Rulebook

RULE = "missing-target"


def links_to_untracked(rulebook: Rulebook, untracked: Untracked) -> Iterator[Diagnostic]:
    for book, citation, status, *_ in rulebook.references:
        if status != "external" or (citation.kind, citation.within) != ("link", "link"):
            continue
        page = unquote(citation.key.partition("#")[0].partition("?")[0])
        if not page or not citation.certain or page.startswith("/") or ":" in page:
            continue
        target = rulebook.by_name[book].file.parent / page
        there = [file for file in (target, target.parent / f"{target.name}.md") if os.path.exists(file)]
        if there and all(map(untracked.holds, there)):
            message = f"{page} is not in git, so this link would break in a clone; `git add` it"
            yield Diagnostic("error", citation.span, message, found=citation.key, rule=RULE)
