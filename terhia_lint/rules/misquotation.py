"""Words quoted from the setting book are not in the Part that is cited for them.

## Why it matters

A rule is justified by a sentence that the setting no longer has, or never had. Case and punctuation do not
count. Quotation marks round words that are nothing like the cited Part may be quoting something else, and
are left alone.

## Example

    (Atlas Part III: "the river never floods")

Part III says "the river seldom floods".
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Reference, Target
from terhia_lint.rulebook import Rulebook

_QUOTATION = re.compile(r'(?<!\w)"([^"]{8,600})"')
_WORD = re.compile(r"[^\W_]+")
_ELISION = re.compile(r"…|\.\.\.|\[[^\]]*\]")
# Shortening "a beast. It is a sign" to "a beast; a sign" keeps the words.
_BETWEEN = r"[\W_]+(?:it is )?"
_REACH = 90  # characters between a quotation and the citation that it belongs to


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    setting = conventions_of(rulebook.profile).setting
    for text, references in rulebook.references_in.items():
        if '"' in text.folded and references[0].book not in setting:
            for quotation in _QUOTATION.finditer(text.folded):
                nearest = _source_of(quotation, references)
                if nearest and nearest.book in setting and len(_WORD.findall(quotation[1])) > 2:
                    cited = [
                        t for r in references for t in (r.target, *r.between) if t and t.book == nearest.book
                    ]
                    yield from _verify(rulebook.by_name[nearest.book], text, quotation, nearest, cited)


def _source_of(quotation: re.Match[str], references: list[Reference]) -> Target | None:
    """The citation in brackets right after the quotation, else the last one shortly before it."""
    folded = quotation.string
    for reference in references:
        if reference.citation.start > quotation.end() and re.fullmatch(
            r" \((?:\w+ )?", folded[quotation.end() : reference.citation.start]
        ):
            return reference.target
    before = [r for r in references if r.citation.end <= quotation.start()]
    between = _QUOTATION.sub("", folded[before[-1].citation.end : quotation.start()]) if before else ""
    return before[-1].target if before and len(between) < _REACH and ". " not in between else None


def _verify(
    book: Book, text: Text, quotation: re.Match[str], nearest: Target, cited: list[Target]
) -> Iterator[Diagnostic]:
    pieces = [words for piece in _ELISION.split(quotation[1]) if (words := _WORD.findall(piece.lower()))]
    if all(any(_has(words, target.texts) for target in dict.fromkeys([nearest, *cited])) for words in pieces):
        return
    words, span = max(pieces, key=len), text.span(*quotation.span(1))
    if elsewhere := _find(words, book.document.texts):
        part = [section for section in elsewhere[0].section.lineage() if section.number] or [
            elsewhere[0].section
        ]
        message = f"These words are not in {nearest.label}; they are in {part[-1].number or part[-1].title}"
        related = Related(elsewhere[0].span(*elsewhere[1].span()), "they stand here")
        yield Diagnostic("warning", span, message, found=quotation[1], related=(related,))
    elif near := _near_miss(words, nearest.texts):
        original = near[0].plain[near[1].start() : near[1].end()]
        related = Related(near[0].span(*near[1].span()), "the original")
        message = f'This is not what {nearest.label} says: "{original}"'
        yield Diagnostic("warning", span, message, found=quotation[1], expected=original, related=(related,))


def _has(words: list[str], texts: list[Text]) -> bool:
    written = " ".join(words)[1:]
    if any(written in text.folded for text in texts):
        return True
    unpunctuated = (" ".join(_WORD.findall(text.folded.lower())) for text in _likely(words, texts))
    return any(written in plain for plain in unpunctuated) or bool(_find(words, texts))


def _find(words: list[str], texts: list[Text]) -> tuple[Text, re.Match[str]] | None:
    return _search(_BETWEEN.join(map(re.escape, words)), words, texts)


def _near_miss(words: list[str], texts: list[Text]) -> tuple[Text, re.Match[str]] | None:
    """The same words but for one stretch, of at most a third of them, that is changed, added or dropped."""
    for width in range(1, min(3, len(words) // 3) + 1):
        for at in range(len(words) - width + 1):
            head, tail = words[:at], words[at + width :]
            changed = r"(?:[^\W_]+[\W_]+){0,3}?" if head and tail else r"[^\W_]+" + r"[\W_]+" * bool(tail)
            pattern = (
                "".join(re.escape(word) + r"[\W_]+" for word in head)
                + changed
                + r"[\W_]+".join(map(re.escape, tail))
            )
            if len(head + tail) > 2 and (found := _search(pattern, head + tail, texts)):
                return found
    return None


def _search(pattern: str, words: list[str], texts: list[Text]) -> tuple[Text, re.Match[str]] | None:
    for text in _likely(words, texts):
        if match := re.search(rf"\b{pattern}\b", text.folded.lower()):
            return text, match
    return None


def _likely(words: list[str], texts: list[Text]) -> Iterator[Text]:
    """Compiling a pattern costs more than ruling out nearly every text without it."""
    rare = sorted((word[1:] for word in words), key=len)[-3:]
    return (text for text in texts if rare[-1] in text.folded and all(word in text.folded for word in rare))
