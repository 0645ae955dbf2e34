"""A book names a companion's file at a version that the companion no longer has.

## Why it matters

The reader cannot tell which editions belong together. History may name older versions, and is left
alone: a version note, a ruling, "characters built under players-guide.md v0.6".
Updating the number is a safe fix.

## Example

    Companion to players-guide.md v0.8.

The Player's Guide opens with v0.9.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.searching import texts_with
from terhia_lint.model.history import VERSION
from terhia_lint.rulebook import Rulebook

_FILE_NAME = re.compile(r"(?<![\w-])([\w-]++)(?:\.\w{2,8})?,? \(?$")


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    specs = rulebook.profile.game.books
    companions = {
        name.rpartition(".")[0]: book
        for book in rulebook.books
        for name in (book.file.name, specs[book.name].file if book.name in specs else "")
        # A one-word name such as "rules" would match ordinary prose.
        if "-" in name or "_" in name
    }
    history = rulebook.model.history
    for book in rulebook.books if len(rulebook.books) > 1 else ():
        for text in texts_with(book.document, VERSION):
            for match in VERSION.finditer(text.folded):
                named = _FILE_NAME.search(text.folded, max(0, match.start() - 80), match.start())
                companion = companions.get(named[1]) if named else None
                if companion is None or companion is book or not (stated := companion.version):
                    continue
                if stated[0] != match[1] and not history.kind_at(text, match.start()):
                    span = text.span(*match.span(1))
                    yield Diagnostic(
                        "error",
                        span,
                        f"{companion.name} is named at v{match[1]}, but it is at v{stated[0]}",
                        found=match[1],
                        expected=stated[0],
                        related=(Related(stated[1], f"{companion.name}'s own version"),),
                        fix=Fix(span, stated[0], safe=True),
                    )
