"""A book names a companion's file at a version that the companion no longer has.

## Why it matters

The reader cannot tell which editions belong together. History may name older versions, and is left
alone: a version note, a ruling, "characters built under players-guide.md v0.6".
Updating the number is a safe fix where the sentence does nothing but name the companions. Where it says
more, that may hold for the old version alone, so only `review` offers the change.

## Example

    Companion to players-guide.md v0.8.

The Player's Guide opens with v0.9.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.searching import texts_with
from terhia_lint.document.text import Text
from terhia_lint.language.words import keywords
from terhia_lint.model.history import VERSION
from terhia_lint.rulebook import Rulebook

_FILE_NAME = re.compile(r"(?<![\w-])([\w-]++)(?:\.\w{2,8})?,? \(?$")
# `players-guide.md v0.8 (PG)`
_NAMED_FILE = re.compile(rf"(?<![\w-])[\w-]++(?:\.\w{{2,8}})?,? \(?{VERSION.pattern}\)?(?: \(\w+\))?")
_POINTING = keywords("companion accompanies requires needs use read see play beside alongside together")
_FILLING = keywords("book guide file rules volume module supplement current")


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
                    # A companion named at a later version than its own may itself be the stale one.
                    safe = _only_points(text, match.start()) and _order(match[1]) < _order(stated[0])
                    fix = Fix(span, stated[0], safe)
                    yield Diagnostic(
                        "error",
                        span,
                        f"{companion.name} is named at v{match[1]}, but it is at v{stated[0]}",
                        found=match[1],
                        expected=stated[0],
                        related=(Related(stated[1], f"{companion.name}'s own version"),),
                        fix=fix if safe else None,
                        proposal=None if safe else fix,
                    )


def _only_points(text: Text, index: int) -> bool:
    """No list could hold every way to speak of an old version, so the words that cannot are listed."""
    said = keywords(_NAMED_FILE.sub(" ", text.folded[slice(*text.sentence(index))])) - _FILLING
    return said <= _POINTING and bool(said or text.section.level <= 1)


def _order(version: str) -> list[int]:
    return [int(part[:9]) for part in re.findall(r"\d+", version)]
