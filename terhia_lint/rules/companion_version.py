"""A book names a companion's file at a version that the companion no longer has.

## Why it matters

The reader cannot tell which editions belong together. Version notes may name older versions, and are left
alone. Updating the number is a safe fix.

## Example

    Companion to players-guide.md v0.8.

The Player's Guide opens with v0.9.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.searching import texts_with
from terhia_lint.rulebook import Rulebook

_VERSION = re.compile(r"v(\d+(?:\.\d+)+)")
_FILE_NAME = re.compile(r"(?<![\w-])([\w-]++)(?:\.\w{2,8})?,? \(?$")
_PAST = re.compile(r"\b(?:was|were|had|previously|formerly|converted|replaces|supersedes)\b", re.IGNORECASE)


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    specs = rulebook.profile.table("books")
    companions = {
        name.rpartition(".")[0]: book
        for book in rulebook.books
        for name in (book.file.name, specs.get(book.name, {}).get("file", book.file.name))
        # A one-word name such as "rules" would match ordinary prose.
        if "-" in name or "_" in name
    }
    for book in rulebook.books:
        for text in texts_with(book.document, _VERSION) if len(rulebook.books) > 1 else ():
            dated_until = 0
            for match in _VERSION.finditer(text.folded):
                named = _FILE_NAME.search(text.folded, max(0, match.start() - 80), match.start())
                companion = companions.get(named[1]) if named else None
                if companion is None:
                    # A version of its own dates the rest of the sentence.
                    if not (named and "." in named[0]):
                        dated_until = text.sentence(match.start())[1]
                    continue
                stated = companion.version
                if companion is book or not stated or stated[0] == match[1] or match.start() < dated_until:
                    continue
                if not _PAST.search(text.folded, text.sentence(match.start())[0], match.start()):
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
