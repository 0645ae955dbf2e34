"""How the books write a name: with a capital, as names are, or in small letters like any word."""

import re
from collections.abc import Iterator
from functools import cached_property

from terhia_lint.document.searching import texts_with
from terhia_lint.document.text import Excerpt
from terhia_lint.restructuring.definitions import Definition, definitions_in, needle_of, peers_of
from terhia_lint.restructuring.inflection import forms, pattern_of
from terhia_lint.rulebook import Rulebook

_OPENING = re.compile(r"""(?:^|[.!?]["')]? |^\W+|^\(?\w{1,3}[.)] )["(]?$""")
_PEERS_ASKED = 8


class Usage:
    def __init__(self, rulebook: Rulebook, name: str, home: Definition) -> None:
        self._rulebook, self._home = rulebook, home
        self.places = [
            words
            for words in _places(rulebook, name)
            if not (words.text is home.text and home.start <= words.start < home.end)
        ]
        self.capitalised, self.in_small_letters = _tally(self.places)

    @cached_property
    def is_a_topic(self) -> bool:
        """A heading or a lead-in that is an everyday word, which says what follows and names nothing."""
        home = self._home
        titles = home.form == "heading" or (home.form == "lead" and home.then in ".:")
        return titles and self.in_small_letters > 2 * self.capitalised and not self._peers_are_names

    @cached_property
    def is_written_small(self) -> bool:
        """Do the books write names of this sort without a capital?"""
        capitalised, small = self._of_peers
        return 10 * self.capitalised <= self.in_small_letters and 10 * capitalised < small

    @property
    def _peers_are_names(self) -> bool:
        capitalised, small = self._of_peers
        return capitalised > small

    @cached_property
    def _of_peers(self) -> tuple[int, int]:
        """How many of the names beside it are mostly capitalised, and how many mostly not."""
        peers = sorted(peers_of(self._home))[:_PEERS_ASKED]
        tallies = [_tally(list(_places(self._rulebook, peer))) for peer in peers]
        return sum(0 < big >= small / 4 for big, small in tallies), sum(
            small > 4 * big for big, small in tallies
        )


def is_marked(words: Excerpt) -> bool:
    """Are these words, and no others but an article, in italics or bold, or a link?"""
    text, start, end = words
    return any(
        mark.kind in ("italic", "bold", "link", "wikilink")
        and text.plain[mark.start : start].lower() in ("", "the ")
        and text.plain[end : mark.end] in ("", ".", ":", "'s")
        for mark in text.marks_at(start)
    )


def opens_sentence(words: Excerpt) -> bool:
    return bool(_OPENING.search(words.text.plain, max(0, words.start - 8), words.start))


def _places(rulebook: Rulebook, name: str) -> Iterator[Excerpt]:
    pattern = pattern_of(name)
    # Plain letters are far quicker to look for than the name in any case.
    roots = {needle_of(form) for form in forms(name)}
    needles = {spelling for root in roots for spelling in (root, root.lower(), root.title(), root.upper())}
    for book in rulebook.books:
        holders = {text for needle in needles for text in texts_with(book.document, needle)}
        for text in sorted(holders, key=lambda text: (text.line, text.column)):
            yield from (Excerpt(text, *match.span()) for match in pattern.finditer(text.plain))


def _tally(places: list[Excerpt]) -> tuple[int, int]:
    """Only the places where the writer had a choice count."""
    small = sum(words.written.islower() for words in places)
    capitalised = sum(
        not (words.written.islower() or opens_sentence(words) or words.text.kind in ("heading", "header"))
        and not any(d.start <= words.start < d.end for d in definitions_in(words.text))
        for words in places
    )
    return capitalised, small
