"""A profile's way of naming books and register rows, compiled for the citation reader."""

import re
from typing import NamedTuple

from terhia_lint.profile import Profile

OUTSIDE = ""  # stands for any document that is not one of the set
_NOTHING = "(?!)"


class Conventions(NamedTuple):
    book_of: dict[str, str]  # every name a document goes by
    names: re.Pattern[str]
    names_or_files: re.Pattern[str]  # slower: any file name too
    rows: re.Pattern[str]
    registers: dict[str, str | None]  # row prefix → its book, where the profile says
    shared_prefixes: dict[str, str]  # row prefix → another book that numbers things the same way
    brackets: dict[str, str]  # book → the book that its [4.3] points into
    setting: tuple[str, ...]  # books that are cited by Part, and cite no others


def conventions_of(profile: Profile) -> Conventions:
    return profile.remember("conventions", lambda: _compile(profile))


def _compile(profile: Profile) -> Conventions:
    books, citations = profile.game.books, profile.game.citations
    book_of = dict.fromkeys(citations.external, OUTSIDE)
    for name, spec in books.items():
        file_name = (spec.file or name).rpartition("/")[2]
        book_of |= dict.fromkeys([name, file_name, *spec.aliases], name)
    registers = profile.game.registers
    prefixes = _starting([*registers, *citations.external_rows], r"\w")
    known = _starting(list(filter(None, book_of)), r"[\w-]")
    return Conventions(
        book_of,
        re.compile(rf"{known}(?![\w-])"),
        re.compile(rf"(?:{known}|(?<![\w-])[\w-]++\.(?:md|txt|pdf))(?![\w-])"),
        re.compile(rf"(?P<prefix>{prefixes})(?P<spelled>-rows? )?(?P<number>\d{{1,4}})(?!\w|\.\d)"),
        {prefix: spec.book or None for prefix, spec in registers.items()},
        {prefix: spec.also_in for prefix, spec in registers.items() if spec.also_in},
        {name: spec.brackets for name, spec in books.items() if spec.brackets},
        tuple(name for name, spec in books.items() if spec.setting),
    )


def _starting(names: list[str], not_after: str) -> str:
    """Any of the names at the start of a word, in a form that lets the search skip to their first letters."""
    initials = "".join(sorted({re.escape(name[0]) for name in names}))
    rests = (
        f"(?<={re.escape(name[0])}){re.escape(name[1:])}" for name in sorted(names, key=len, reverse=True)
    )
    return rf"[{initials}](?<!{not_after}.)(?:{'|'.join(rests)})" if names else _NOTHING
