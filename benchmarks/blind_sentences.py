"""Sentences that were written without sight of the checker, put into the books that they were written for."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from terhia_lint.document.parser import parse
from terhia_lint.language.numbers import NUMERAL, ORDINALS, WORD_VALUES, read_number
from terhia_lint.loading import load_rulebook
from terhia_lint.loading.config import load_config
from terhia_lint.rulebook import Rulebook

SETS = Path(__file__).parent / "sentences"
_MARKED = re.compile("⟦(.*?)⟧")


class Case(NamedTuple):
    book: str
    line: int  # the sentence goes at its end
    text: str  # with its right number in ⟦ ⟧
    wrong: str  # empty where the number restates no rule
    form: str

    @property
    def right(self):
        return _MARKED.search(self.text)[1]

    def written(self, wrong):
        return _MARKED.sub(self.wrong if wrong and self.wrong else self.right, self.text)


def read_cases(file):
    rows = map(json.loads, Path(file).read_text("utf-8").splitlines())
    return [Case(row["book"], row["line"], row["text"], row.get("wrong", ""), row["form"]) for row in rows]


def read_books(folder):
    return load_rulebook([Path(folder)], load_config(None), "none")


class Edition:
    """The books with a set's sentences in them, with their right numbers or their wrong ones."""

    def __init__(self, rulebook, cases, wrong):
        self._hosts = {}
        books = []
        for book in rulebook.books:
            source = book.document.source
            lines = source.text.split("\n")
            for case in cases:
                if case.book == book.name:
                    self._hosts[book.path, case.line] = case, len(lines[case.line - 1])
                    lines[case.line - 1] += f" {case.written(wrong)}"
            text = "\n".join(lines)
            books.append(
                book if text == source.text else book._replace(document=parse(source._replace(text=text)))
            )
        self.rulebook = Rulebook(books, rulebook.profile)

    def case_at(self, span):
        """The case whose sentence holds a place, and whether that is its marked number."""
        case, length = self._hosts.get((span.path, span.line), (None, 0))
        if case is None or span.column <= length:
            return None, False
        return case, span.column <= length + 2 + case.text.index("⟦") < span.end_column


def value_of(written):
    """Of a case's marked number, without its sign. None for one such as "twice"."""
    word = written.lower().lstrip("+−-")
    if word in ORDINALS:
        return ORDINALS.index(word) + 1
    word = re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", word)
    return read_number(word).value if word in WORD_VALUES or re.fullmatch(NUMERAL, word) else None
