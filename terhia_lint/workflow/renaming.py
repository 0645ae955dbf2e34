"""Changing a name at its definition and wherever the books mean it."""

import re

from terhia_lint.diagnostics import Fix
from terhia_lint.document.text import Excerpt
from terhia_lint.errors import InputError
from terhia_lint.references.mentions import bare
from terhia_lint.restructuring import stale_names_of
from terhia_lint.restructuring.definitions import (
    Definition,
    definitions_in,
    definitions_of,
    is_entry,
    spelt_as_defined,
)
from terhia_lint.restructuring.inflection import inflected
from terhia_lint.restructuring.mentions import mentions_of
from terhia_lint.restructuring.stale_names import renaming_edits
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.fixing import require_whole, with_fixes
from terhia_lint.workflow.restructuring import Note, Restructuring, with_citations_following

_NOT_IN_A_NAME = re.compile(r"[\x00-\x1f\x7f|*_`<>\[\]\\#~§]")
_LEFT_AS = {"history": "history", "ordinary": "an ordinary word", "namesake": "another thing's name"}


def rename(
    rulebook: Rulebook, old: str, new: str, *, at: tuple[str, int] | None = None, every_case: bool = False
) -> Restructuring:
    """`at` is the path and line of the definition, where several things have the name.

    With `every_case`, what looks like an ordinary word, or may be a namesake, is rewritten too.
    """
    require_whole(rulebook)
    old, new = (" ".join(name.replace("’", "'").split(" ")).strip() for name in (old, new))
    if not old:
        raise InputError("the name to change is empty")
    if not any(map(str.isalpha, new)) or _NOT_IN_A_NAME.search(new):
        raise InputError(f"{new!r} cannot be a name: it needs a letter, and no markup or line break")
    old, home, is_local = _thing(rulebook, old, new, at)
    if old == new:
        raise InputError(f'"{old}" is the name already', home.text.path, home.span.line)
    mentions = mentions_of(rulebook, old, home, local=is_local)
    places = [
        (words, "live" if every_case and sense in ("ordinary", "doubtful") else sense)
        for words, sense in mentions
    ]
    if home.name == bare(old):
        _require_free(rulebook, new, home)
        places.insert(0, (Excerpt(home.text, home.end - len(home.name), home.end), "live"))
    edits: list[Fix] = []
    work = Restructuring(rulebook, rulebook, [], [], [])
    for words, sense in places:
        own = renaming_edits(rulebook, words, old, new) if sense == "live" else ()
        edits += own
        if own:
            work.done.append(
                Note("place", words.span, f"{words.written} → {inflected(words.written, old, new)}")
            )
        elif sense in _LEFT_AS:
            work.left.append(Note(_LEFT_AS[sense], words.span, _in_context(words)))
        else:
            why = (
                "may be another thing's name"
                if sense == "doubtful"
                else "is split by markup, or is a page's name"
            )
            work.unsettled.append(Note("mention", words.span, f"{words.written} {why}: {_in_context(words)}"))
    work = work._replace(after=with_fixes(rulebook, edits))
    if not any(words.text.kind == "heading" and sense == "live" for words, sense in places):
        return work
    return with_citations_following(work, since_earlier=False)


def _thing(
    rulebook: Rulebook, old: str, new: str, at: tuple[str, int] | None
) -> tuple[str, Definition, bool]:
    """The old name as the books spell it, its definition, and whether a namesake has the better claim."""
    for renaming, _ in stale_names_of(rulebook) if at is None else ():
        if (bare(renaming.old).lower(), bare(renaming.new)) == (bare(old).lower(), bare(new)):
            return renaming.old, renaming.home, renaming.is_local
    found = definitions_of(rulebook, spelt_as_defined(rulebook, old))
    if at is not None:
        here = [each for each in found if (each.span.path, each.span.line) == at]
        if not here:
            raise InputError(f'does not define "{old}"', *at)
        return here[0].written, here[0], here[0].shape != found[0].shape
    # The author may have changed the definition already, and no earlier edition shows it.
    renamed = [each for each in definitions_of(rulebook, new) if each.then != "?"]
    if renamed and not any(each.then != "?" for each in found) and mentions_of(rulebook, old, renamed[0]):
        return old, renamed[0], False
    if not found:
        raise InputError(f'no heading, row label or lead-in defines "{old}"{_hint(rulebook, old)}')
    return found[0].written, found[0], False


def _require_free(rulebook: Rulebook, new: str, home: Definition) -> None:
    for other in definitions_of(rulebook, new):
        is_alike = other.shape == home.shape or (is_entry(rulebook, other) and is_entry(rulebook, home))
        if other.text is not home.text and is_alike:
            cause = f'"{new}" is already a name here, and the two could not be told apart again'
            raise InputError(cause, other.span.path, other.span.line)


def _hint(rulebook: Rulebook, name: str) -> str:
    from terhia_lint.language.words import nearest

    names = {d.name for book in rulebook.books for text in book.document.texts for d in definitions_in(text)}
    return f'; did you mean "{likely}"?' if (likely := nearest(name, sorted(names), 0.7)) else ""


def _in_context(words: Excerpt) -> str:
    plain, start, end = words.text.plain, max(0, words.start - 40), words.end + 30
    return "…" * (start > 0) + plain[start:end] + "…" * (end < len(plain))
