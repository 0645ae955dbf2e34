"""A profile's way of naming books and register rows, compiled for the citation reader."""

import re
from typing import NamedTuple

from terhia_lint.profiles import Profile

OUTSIDE = ""  # stands for any document that is not one of the set
_NOTHING = "(?!)"


class Conventions(NamedTuple):
    book_of: dict[str, str]  # every name a document goes by
    names: re.Pattern[str]
    rows: re.Pattern[str]
    registers: dict[str, str | None]  # row prefix → its book, where the profile says
    shared_prefixes: dict[str, str]  # row prefix → another book that numbers things the same way
    brackets: dict[str, str]  # book → the book that its [4.3] points into
    setting: tuple[str, ...]  # books that are cited by Part, and cite no others


def conventions_of(profile: Profile) -> Conventions:
    return profile.remember("conventions", lambda: _compile(profile))


def _compile(profile: Profile) -> Conventions:
    books, citations = profile.table("books"), profile.table("citations")
    book_of = dict.fromkeys(citations.get("external", ()), OUTSIDE)
    for name, spec in books.items():
        file_name = spec.get("file", name).rpartition("/")[2]
        book_of |= dict.fromkeys([name, file_name, *spec.get("aliases", ())], name)
    registers = profile.table("registers")
    prefixes = _any_of([*registers, *citations.get("external-rows", ())])
    return Conventions(
        book_of,
        re.compile(rf"(?<![\w-])(?:{_any_of(list(book_of))}|[\w-]++\.(?:md|txt|pdf))(?![\w-])"),
        re.compile(rf"(?P<prefix>{prefixes})(?P<spelled>-rows? )?(?P<number>\d{{1,4}})(?!\w|\.\d)"),
        {prefix: spec.get("book") for prefix, spec in registers.items()},
        {prefix: spec["also-in"] for prefix, spec in registers.items() if "also-in" in spec},
        {name: spec["brackets"] for name, spec in books.items() if "brackets" in spec},
        tuple(name for name, spec in books.items() if spec.get("setting")),
    )


def _any_of(names: list[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or _NOTHING
