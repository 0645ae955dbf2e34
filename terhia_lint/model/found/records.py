"""A labelled number of a table or an entry."""

import re
from functools import cache
from typing import NamedTuple

from terhia_lint.language.word_classes import FUNCTION_WORDS
from terhia_lint.model.lexicon.vocabulary import Label, label_of
from terhia_lint.model.passages import Group, Passage

_LONGEST_NAME = 6  # words
_GLOSS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_SERIAL = re.compile(r"^\d+\. ")
_ALTERNATIVES = re.compile(r", | / |; | or | — ")


ANY_LABEL = "#"  # a bonus, a multiplier or a die says what it is without one


class Subject(NamedTuple):
    title: str  # as the book writes it
    names: tuple[Label, ...]  # "Door, shutter" has two


class Found(NamedTuple):
    subject: Subject
    name: str  # the quantity, as the book writes it
    label: Label
    passage: Passage
    group: Group
    unit: str = ""  # the word after the number, where it is not the label
    column: Subject | None = None  # where the label is not the column's, which then narrows the subject
    is_unit: bool = False  # the label is only what the number counts, as "coins" is
    is_local: bool = False  # its subject is a plain word, which means it only within its section
    first: "Found | None" = None  # the plainest reading of the same number, which names its fact

    @property
    def head(self) -> str:
        """The label's own noun: that of "Toll per axle" is its first word, that of "Top speed" its last."""
        return _head(self.label)


@cache
def _head(label: Label) -> str:
    return next((label[at - 1] for at, word in enumerate(label) if at and word in FUNCTION_WORDS), label[-1])


@cache
def without_gloss(written: str) -> str:
    return _GLOSS.sub("", written).strip(" .:")


def subject_called(written: str) -> Subject | None:
    """None where the words are a sentence or a number, and no name."""
    title = without_gloss(_SERIAL.sub("", written)).rpartition(" · ")[2]
    names = tuple(
        name
        for part in _ALTERNATIVES.split(title)
        if part[:1].isalpha() and 0 < len(name := label_of(part)) <= _LONGEST_NAME
        if not FUNCTION_WORDS.issuperset(name) and all(word.isalpha() for word in name) and len(part) > 1
    )
    return Subject(title, names) if names and len(title.split()) <= 2 * _LONGEST_NAME else None
