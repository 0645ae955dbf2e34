"""A game term, such as a condition or a kind of damage, is not in the list that defines its kind.

## Why it matters

A word from another game, or from an earlier draft, has no rule behind it. A term is looked for where only a
term can stand: after words such as "check or", among other terms of its kind, or in an entry's type field.
A term used many times is one warning, with its other uses as related places. The profile names the kinds
under `[terms]`.

## Example

    Will check or Petrified.

The table of conditions has no Petrified.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.document.searching import search, texts_with
from terhia_lint.document.structure import Document
from terhia_lint.document.text import Text
from terhia_lint.language.words import nearest
from terhia_lint.profile.records import TermSpec
from terhia_lint.references.conventions import conventions_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_TERM = re.compile(r"[A-Z][a-z]+")
_LIST = re.compile(r"[A-Z][a-z]+(?:, [A-Z][a-z]+){3,40}+(?![\w-])")
_Use = tuple[Text, int, int]


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    specs = rulebook.profile.game.terms
    setting = conventions_of(rulebook.profile).setting
    documents = [book.document for book in rulebook.books if specs and book.name not in setting]
    lists = [listed for document in documents for listed in search(document, _LIST)]
    for kind, spec in specs.items():
        terms, place = _definition(rulebook, spec, documents)
        if place is None:
            continue
        uses = (
            _in_field(rulebook, spec)
            if spec.field_of
            else [*_in_slots(documents, spec), *_in_lists(lists, terms)]
        )
        unknown: dict[str, list[Span]] = {}
        for text, start, end in uses:
            word = text.plain[start:end]
            if word.capitalize() not in terms and (spec.field_of or not _is_defined(rulebook, word)):
                unknown.setdefault(word, []).append(text.span(start, end))
        for word, spans in unknown.items():
            first, *others = dict.fromkeys(spans)
            likely = nearest(word.capitalize(), terms, 0.75)
            yield Diagnostic(
                "warning",
                first,
                f"{word} is not in the list that defines each {kind}"
                + f"; the nearest is {likely}" * bool(likely),
                found=word,
                expected=likely,
                related=(Related(place, "the list"), *(Related(span, "also used here") for span in others)),
            )


def _definition(
    rulebook: Rulebook, spec: TermSpec, documents: list[Document]
) -> tuple[list[str], Span | None]:
    """The terms, from the row labels of the named tables or from the list after a lead-in."""
    if spec.lead:
        for text in (text for document in documents for text in texts_with(document, f"{spec.lead}: ")):
            if (at := text.folded.find(f"{spec.lead}: ")) >= 0:
                start = at + len(spec.lead) + 2
                listed = re.sub(r"\([^()]*\)", "", text.folded[start : text.sentence(start)[1]])
                return _TERM.findall(listed), text.span(at, start - 2)
        return [], None
    passage_index = rulebook.model.passage_index
    sections = [section for place in spec.places for section in passage_index.sections(place)]
    cells = [row.cells[0] for section in sections for table in section.tables for row in table.rows]
    terms = [term for cell in cells for term in _TERM.findall(re.sub(r"\([^()]*\)", "", cell.plain))]
    return terms, sections[0].heading.span() if cells and sections[0].heading else None


def _in_slots(documents: list[Document], spec: TermSpec) -> Iterator[_Use]:
    word = rf"([A-Z][a-z]+{re.escape(spec.ending)})\b(?![-'])"
    patterns = [rf"{re.escape(lead)} {word}" for lead in spec.after]
    if spec.before:
        units = "|".join(map(re.escape, spec.before))
        patterns.append(rf"([A-Z](?<=[a-z,:;·] .){word.removeprefix('([A-Z]')} \d+ (?:{units})\b")
    for document in documents:
        for pattern in patterns:
            yield from search(document, re.compile(pattern), 1)
        for text, start, end in search(document, _after_dice(spec.dice), 1) if spec.strangers else ():
            if text.plain[start:end].lower() in spec.strangers:
                yield text, start, end


def _after_dice(words: tuple[str, ...]) -> re.Pattern[str]:
    """It opens with a set of characters, which lets the search skip ahead."""
    initials = "".join(re.escape(word[0]) for word in words)
    rests = "".join(f"(?<={re.escape(word[0])}){re.escape(word[1:])}|" for word in words)
    return re.compile(rf"[{initials}0-9](?:{rests}(?<=[d+][0-9])[0-9]*) (?=([A-Za-z]+))")


def _in_lists(lists: list[_Use], terms: list[str]) -> Iterator[_Use]:
    for text, start, end in lists:
        words = list(_TERM.finditer(text.folded, start, end))
        if sum(word[0] in terms for word in words) >= max(3, len(words) - 1):
            yield from ((text, *word.span()) for word in words)


def _in_field(rulebook: Rulebook, spec: TermSpec) -> Iterator[_Use]:
    """`**Name** · Damage / Control · Action · …`: the field after the name, when more fields follow."""
    field = re.compile(r"(?: \[[^\]]*\])? · ([A-Z][a-z]+(?: / [A-Z][a-z]+)*) · (?=[A-Z(p])")
    for entry in rulebook.targets.entries:
        text = entry.anchor if entry.attributes["kind"] == spec.field_of else None
        if text and (match := field.match(text.folded, len(text.lead))):
            yield from ((text, *word.span()) for word in _TERM.finditer(text.folded, *match.span(1)))


def _is_defined(rulebook: Rulebook, word: str) -> bool:
    """A word that the books print in bold has a rule of its own, of whatever kind."""
    return word[0].isupper() and any(
        any(
            mark.kind == "bold" and text.plain[mark.start : mark.end].rstrip(".:") == word
            for mark in text.marks
        )
        for book in rulebook.books
        for text in texts_with(book.document, word)
    )
