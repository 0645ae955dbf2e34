"""Text becomes tokens: stems, punctuation, and `#` for each number."""

import re
from itertools import chain

from terhia_lint.language.numbers import FRACTIONS, NUMERAL, WORD_VALUES, Printed, read_number
from terhia_lint.language.sentences import ABBREVIATIONS, SENTENCE_ENDS
from terhia_lint.language.words import stem

NUMBER = "#"
VERSION = "v#"
CLAUSE_ENDS = SENTENCE_ENDS | {";", "·"}
SEGMENT_ENDS = CLAUSE_ENDS | {",", "(", ")", "—", ":"}
# A number's start and end in the text, and what it says.
Numeral = tuple[int, int, Printed]

_DROPPED = frozenset(("a", "an", "the", "their", "its", "your", "'s"))
# "One" is far more often a pronoun or an article than a figure.
_NUMBER_WORDS = frozenset(word for word in (*WORD_VALUES, *FRACTIONS) if word.isalpha()) - {"one"}
_PIECE = re.compile(
    r"(?P<version>v\d+(?:\.\d+)+)|\d+(?:\.\d+){2,}|\d{4}-\d\d-\d\d"
    rf"|(?<![\w#])(?<!\w\.)(?P<numeral>{NUMERAL})(?!\w|\.\d)"
    r"|(?P<word>[A-Za-z]{3,5}ty-(?:one|two|three|four|five|six|seven|eight|nine)\b|[^\W\d_]\w*|'s\b)"
    r"|-(?=[^\W\d])|(?<=[a-z]{3})-(?=\d)|(?P<mark>[^\w\s\"'#])|\d+"
)
_DIGIT = re.compile("[0-9½⅓⅔¼¾]")
_NUMBER_BYTES = frozenset(word.encode() for word in _NUMBER_WORDS)
# For `bytes.translate`: letters become lower case, and all else a space.
LOWER_LETTERS = bytes(code | 32 if chr(code).isalpha() and code < 128 else 32 for code in range(256))
_SPACED_DICE = re.compile(r"d(?<=\dd)\d{1,4} [-+] \d")


class _Chunks(dict[str, tuple[str, ...]]):
    """The tokens of each run of characters between spaces. Books repeat nearly all of theirs."""

    def __init__(self) -> None:
        self.numerals: dict[str, list[Numeral]] = {}

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        word = chunk.rstrip(",.;:)")
        marks = tuple(chunk[len(word) :])
        if (short := word.lstrip("(") + ".") in ABBREVIATIONS and marks[:1] == (".",):
            self[chunk] = tokens = ("(",) * word.startswith("(") + (short.replace(".", ""), *marks[1:])
        elif word.isalpha() and (lower := word.lower()) not in _NUMBER_WORDS:
            self[chunk] = tokens = marks if lower in _DROPPED else (stem(lower), *marks)
        elif marks and word:
            self[chunk] = tokens = self[word] + marks
            if word in self.numerals:
                self.numerals[chunk] = self.numerals[word]
        else:
            self[chunk] = tokens = self._read(chunk)
        return tokens

    def _read(self, chunk: str) -> tuple[str, ...]:
        tokens = []
        for piece in _PIECE.finditer(chunk):
            kind, written = piece.lastgroup, piece[0]
            if kind == "numeral" or (kind == "word" and written.lower().partition("-")[0] in _NUMBER_WORDS):
                self.numerals.setdefault(chunk, []).append(
                    (*piece.span(), read_number(written.replace("\u00a0", " ")))
                )
                tokens.append(NUMBER)
            elif kind and written.lower() not in _DROPPED:
                tokens.append(VERSION if kind == "version" else stem(written))
        return tuple(tokens)


_CHUNKS = _Chunks()


def may_have_numbers(text: str) -> bool:
    """A quick test that spares most cells of plain words from being tokenised."""
    if _DIGIT.search(text):
        return True
    return not _NUMBER_BYTES.isdisjoint(text.encode("ascii", "replace").translate(LOWER_LETTERS).split())


def tokenise(text: str) -> list[str]:
    return list(chain.from_iterable(map(_CHUNKS.__getitem__, text.split(" "))))


def read_tokens(text: str) -> tuple[list[str], list[Numeral]]:
    """The tokens, and the numbers that their `#` stand for."""
    if " + " in text or " - " in text:
        # `2d6 + 4` is one number, so it must be one chunk.
        text = _SPACED_DICE.sub(lambda dice: dice[0].replace(" ", "\u00a0"), text)
    chunks = text.split(" ")
    tokens = list(chain.from_iterable(map(_CHUNKS.__getitem__, chunks)))
    numerals: list[Numeral] = []
    if NUMBER in tokens:
        known, padded, position = _CHUNKS.numerals, f" {text} ", 0
        for chunk in filter(known.__contains__, chunks):
            position = padded.index(f" {chunk} ", position)
            for start, end, printed in known[chunk]:
                numerals.append((position + start, position + end, printed))
            position += len(chunk) + 1
    return tokens, numerals
