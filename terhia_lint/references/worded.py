"""References in words: "Section 2.4", "rule 305.1c", "see 3.7"."""

import re
from collections.abc import Iterator

from terhia_lint.document.book import Book
from terhia_lint.document.searching import search
from terhia_lint.document.text import Text
from terhia_lint.references.attribution import Attribution
from terhia_lint.references.conventions import Conventions
from terhia_lint.references.paragraphs import spelled_alike
from terhia_lint.references.records import Citation

WORDED = "words"  # the `within` of these citations
NOUNS = (
    r"(?:sub-?)?sections?|rules?|chapters?|articles?|regulations?|paragraphs?|clauses?|cases?|sec\.|para\."
)
NUMBER = r"\d{1,3}+(?:(?:\.\d{1,3}+)++(?:\.?[a-z])?|[a-z](?:\d{1,2}+[a-z]?)*+)?(?![\w%]|[.,:/]\d)"
# The last letter of a noun or of "see", which is far quicker to search for than the words.
_BEFORE_NUMBER = re.compile(r" \d(?<=[ehnors.] \d)")
_WORD = re.compile(rf"(?<![\w-])(?:(?P<noun>{NOUNS})|see(?: also)?) $", re.IGNORECASE)
_NUMBER = re.compile(NUMBER)
_NEXT = re.compile(rf"(?:(-| to | through )|,? (?:and |or )|, )({NUMBER})")
_ENDS_BARE = re.compile(r"$|[.,;:)\]-]| (?:[A-Z(\"—-]|(?:above|below|for|and|or|if|when|on)\b)")
_OF_ANOTHER = re.compile(
    r"(?:\(\w\))*(?:,? \"[^\"]{1,60}\",?| \([^()]{1,60}\))? (?:of|in|from) "
    r"(?!this |these )(?:\w+ ){0,2}[A-Z\"]"
    r"|(?:\(\w\))* (?:of|in|from) (?:the|your|that) (?:[\w-]+ ){0,2}"
    r"(?:\w*book|rules|manual|guide|edition|licen[cs]e)"
)
_INSIDE_ANOTHER = re.compile(
    r"(?:Part|Appendix|Book|Volume) \w+,? $|\b(?:old|former|formerly|was|previously) $"
)
_NUMBERS_ALONE = ("section", "chapter", "article", "rule")


def worded_citations(book: Book, conventions: Conventions) -> Iterator[Citation]:
    attributions: dict[Text, Attribution] = {}
    for text, space, _ in search(book.document, _BEFORE_NUMBER):
        folded, at = text.folded, space + 1
        word = _WORD.search(folded, max(0, at - 14), at)
        number = _NUMBER.match(folded, at) if word else None
        if not (word and number and _cites(text, word, number)):
            continue
        numbers = [(number.span(), "")]
        while more := _NEXT.match(folded, numbers[-1][0][1]):
            if ("." in more[2]) != ("." in number[0]) or not _is_one_of_several(word, more):
                break
            numbers.append((more.span(2), folded[slice(*numbers[-1][0])] if more[1] else ""))
        end = numbers[-1][0][1]
        attribution = attributions.get(text) or Attribution(text, book.name, conventions)
        attributions[text] = attribution
        books, certain = attribution.books_at(word.start(), number[0])
        attribution.finish(end)
        certain = certain and not _OF_ANOTHER.match(folded, end)
        for (start, stop), first in numbers if books and certain else ():
            key = spelled_alike(folded[start:stop])
            yield Citation("section", text, start, stop, key, books, WORDED, first)


def noun_of(citation: Citation) -> str:
    """The word that a number is cited by, in the singular: "chapter"."""
    word = _WORD.search(citation.text.folded, max(0, citation.start - 14), citation.start)
    return (word["noun"] or "").lower().removesuffix("s") if word else ""


def _cites(text: Text, word: re.Match[str], number: re.Match[str]) -> bool:
    folded, start = text.folded, word.start()
    noun = (word["noun"] or "").lower().removesuffix("s")
    labels = start == 0 and (text.kind == "heading" or folded[number.end() : number.end() + 1] in ".:")
    linked = any(mark.kind in ("link", "wikilink") for mark in text.marks_at(number.start()))
    if labels or linked or _INSIDE_ANOTHER.search(folded, max(0, start - 20), start):
        return False
    if "." in number[0]:
        # "You can see 1.5 miles", and "in this case 2.5 hours".
        return noun not in ("", "case") or bool(_ENDS_BARE.match(folded, number.end()))
    if not number[0].isdigit():
        return bool(noun) and not re.fullmatch(r"\d+d\d+", number[0])
    # "As a rule 3 guards stand here."
    named = word[0][0].isupper() or folded.endswith(("see ", "See "), 0, start)
    named = named or (folded.endswith("(", 0, start) and folded.startswith(")", number.end()))
    return named and noun in _NUMBERS_ALONE


def _is_one_of_several(word: re.Match[str], more: re.Match[str]) -> bool:
    plural = (word["noun"] or "").endswith("s")
    return plural or ("." in more[2] and bool(_ENDS_BARE.match(more.string, more.end())))
