"""Term–definition entries: `**Speed.** Six squares`, or in plain text `Speed: six squares`."""

import re
from typing import NamedTuple

from terhia_lint.document.text import Text

_WORD = r"[\w'&/-]++"
_NAME = rf"[^\W\d_a-z][\w'&/-]*+(?: {_WORD}| vs\.){{0,3}}?"
_ASIDE = r"(?: [(\[][^()\[\]]{1,40}[)\]])?"
_OPENING = re.compile(rf"(?P<name>{_NAME}){_ASIDE}(?P<mark>:| [—-]|\.) (?=\S)")
_LATER = re.compile(rf"(?<=[.!?] )(?P<name>{_NAME}){_ASIDE}: (?=\S)")
_AFTER_LEAD = re.compile(rf"{_ASIDE}(?:[.:]| ?[—-](?= ))? ?")
_SMALL_WORDS = ("of", "the", "and", "a", "to", "in", "&")


class Term(NamedTuple):
    """`text.plain[start:end]` is the whole entry, and its definition starts at `body`."""

    name: str
    start: int
    body: int
    end: int


def opening_term(text: Text) -> Term | None:
    """The entry that a paragraph or list item is, if it opens with a term."""
    if text.kind not in ("paragraph", "item"):
        return None
    end = len(text.plain)
    if text.lead and (gap := _AFTER_LEAD.match(text.folded, len(text.lead))):
        # Bold that only stresses a sentence's first words has no mark after it.
        defines = gap[0].strip() or text.plain[gap.end() : gap.end() + 1].isupper()
        return Term(text.lead, 0, gap.end(), end) if defines and gap.end() < end else None
    match = _OPENING.match(text.folded)
    if match is None or (match["mark"] == "." and not _is_title_case(match["name"])):
        return None
    return Term(text.plain[: match.end("name")], 0, match.end(), end)


def terms_of(text: Text) -> list[Term]:
    """All the entries of a text. One that opens with `Term:` may have others run on after it."""
    first = opening_term(text)
    if first is None:
        return []
    terms = [first]
    if ":" in text.plain[len(first.name) : first.body]:
        for match in _LATER.finditer(text.folded, first.body):
            if _is_title_case(match["name"]):
                terms[-1] = terms[-1]._replace(end=match.start() - 1)
                terms.append(Term(text.plain[slice(*match.span("name"))], *match.span(), first.end))
    return terms


def _is_title_case(name: str) -> bool:
    return all(not word[0].islower() or word in _SMALL_WORDS for word in name.split())
