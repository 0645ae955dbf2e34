"""The places that give something its name: a heading, a row's label, a lead-in, or an option in an entry."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from terhia_lint.document.searching import texts_with
from terhia_lint.document.terms import opening_term
from terhia_lint.document.text import Text
from terhia_lint.language.words import keywords
from terhia_lint.references.mentions import bare
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

# option: marked words inside a text, followed by what they mean.
Form = Literal["heading", "row", "lead", "option"]

_LONGEST = 6  # words
# `Adept · Undertow`, `3. Ebb tide (rare).`, `Soaked / Chilled`
_PART = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|(?P<name>[^\W\d_](?:(?! [·/—-] |[.!?](?: |$))[^,:;·—()\[\]|])*)")
_AFTER_A_LABEL = (" — ", " - ", " · ")  # `Adept — the Undertow`
_EXPLAINED = re.compile(r"(?: \([^()]{1,24}\))?(?::| [·—-] )")
_GIVEN = re.compile(r"(?: \([^()]{1,240}\))?(?:\.|:| [·—-](?= )|$)")


class Definition(NamedTuple):
    text: Text
    start: int
    end: int
    form: Form
    mark: str  # "bold", "italic" or ""
    then: str = ""  # the punctuation that follows it, by which entries of one sort are known

    @property
    def written(self) -> str:
        return self.text.plain[self.start : self.end]

    @property
    def name(self) -> str:
        return bare(self.written)

    @property
    def shape(self) -> tuple[Form, str, str]:
        return self.form, self.mark, self.then

    @property
    def span(self) -> Span:
        return self.text.span(self.start, self.end)


def definitions_in(text: Text) -> list[Definition]:
    found: dict[int, Definition] = {}
    for start, end, form, mark in _labels(text):
        given = _GIVEN.match(text.folded, end - text.folded.endswith((".", ":"), 0, end))
        for part in _PART.finditer(text.folded, start, end):
            name, first = (part["name"] or "").rstrip(), part.start()
            if name.startswith("the ") and text.folded.endswith(_AFTER_A_LABEL, start, first):
                name, first = bare(name), first + len("the ")
            if name[:1].isupper() and len(name) > 1 and name.count(" ") < _LONGEST:
                then = given[0][-1:] if given else "?"
                found.setdefault(first, Definition(text, first, first + len(name), form, mark, then))
    return sorted(found.values(), key=lambda definition: definition.start)


def definitions_of(rulebook: Rulebook, name: str) -> list[Definition]:
    """The likeliest to be its own definition comes first; the others may repeat it, or be namesakes."""

    def rank(definition: Definition) -> tuple[bool, bool, int, bool]:
        return (
            not is_entry(rulebook, definition),
            is_in_setting(rulebook, definition.text),
            weakness(definition),
            # A chapter's title may list what its sections are called.
            definition.form == "heading" and bare(definition.text.section.title) != definition.name,
        )

    return sorted((each for each in definitions_holding(rulebook, name) if each.name == bare(name)), key=rank)


def definitions_holding(rulebook: Rulebook, name: str) -> Iterator[Definition]:
    name = bare(name)
    for book in rulebook.books:
        for text in texts_with(book.document, needle_of(name)):
            yield from (each for each in definitions_in(text) if name in each.name)


def is_in_setting(rulebook: Rulebook, text: Text) -> bool:
    spec = rulebook.profile.game.books.get(rulebook.by_path[text.path].name)
    return spec is not None and spec.setting


def is_distinctive(name: str) -> bool:
    """Two words are seldom put together by chance."""
    return len(keywords(name)) > 1


def spelt_as_defined(rulebook: Rulebook, typed: str) -> str:
    """A name that was typed in any case, as a definition has it. Unchanged if none does."""
    typed = bare(typed.replace("’", "'").strip())
    if not typed or definitions_of(rulebook, typed):
        return typed
    needle = re.compile(re.escape(needle_of(typed)), re.IGNORECASE)
    texts = (text for book in rulebook.books for text in texts_with(book.document, needle))
    names = (definition.name for text in texts for definition in definitions_in(text))
    return next((name for name in names if name.casefold() == typed.casefold()), typed)


def is_entry(rulebook: Rulebook, definition: Definition) -> bool:
    """Does the profile know it for an entry?"""
    by_name = rulebook.targets.entries_by_name
    entries = (*by_name.get(definition.written, ()), *by_name.get(definition.name, ()))
    return any(entry.anchor is definition.text for entry in entries)


def peers_of(definition: Definition) -> set[str]:
    """The names that are defined beside it, in the same way."""
    text, section = definition.text, definition.text.section
    if definition.form == "heading":
        texts = [s.heading for s in (section.parent.children if section.parent else ()) if s.heading]
    else:
        texts = (
            [row.cells[text.column] for row in text.row.table.rows if text.column < len(row.cells)]
            if text.row
            else section.texts
        )
    return {
        peer.name
        for other in texts
        for peer in definitions_in(other)
        if (peer.form, peer.mark) == (definition.form, definition.mark) and peer.name != definition.name
    }


def needle_of(name: str) -> str:
    """Part of the name that reads the same in `Text.folded`."""
    return max(re.findall(r"[^\Wx]+", name), key=len, default=name)


def weakness(definition: Definition) -> int:
    """A bold label with its meaning beside it defines a name more surely than a heading about it does."""
    text = definition.text
    if definition.form == "heading":
        return 1 if not text.section.title.partition(definition.written)[2].startswith(":") else 4
    if definition.form == "row":
        return 0 if definition.mark == "bold" else 2
    if definition.mark == "bold" and definition.then != "?":
        return 1 if definition.form == "lead" and definition.then in ("·", "—", "-") else 3
    return 4 if definition.then != "?" else 5


def _labels(text: Text) -> Iterator[tuple[int, int, Form, str]]:
    if text.kind == "heading":
        yield len(text.plain) - len(text.section.title), len(text.plain), "heading", ""
        return
    is_label = text.row is not None and text.column == _label_column(text)
    for kind, start, end, _, _ in text.marks:
        if kind not in ("bold", "italic") or text.kind == "header":
            continue
        if is_label and (kind == "bold" or start == 0):
            yield start, end, "row", kind
        elif start == 0 and not text.row:
            yield start, end, "lead", kind
        elif _EXPLAINED.match(text.folded, end - text.folded.endswith(":", 0, end)):
            yield start, end, "option", kind
    if is_label and not any(mark.kind in ("bold", "italic") for mark in text.marks):
        if text.plain.count(" ") < 2 * _LONGEST:
            yield 0, len(text.plain), "row", ""
    elif not text.lead and (term := opening_term(text)):
        yield term.start, term.start + len(term.name), "lead", ""


def _label_column(text: Text) -> int:
    """A table that is rolled on, or counted, has its names in the second column."""
    first = text.row.cells[0].plain if text.row else ""
    return int(not any(map(str.isalpha, first)))
