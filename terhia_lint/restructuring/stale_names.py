"""The mentions that a renaming leaves behind, and the edits that bring each up to date."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from terhia_lint.diagnostics import Fix
from terhia_lint.document.text import Excerpt
from terhia_lint.editions.alignment import Alignment
from terhia_lint.references.mentions import bare
from terhia_lint.restructuring.definitions import definitions_of
from terhia_lint.restructuring.inflection import article_for, inflected
from terhia_lint.restructuring.mentions import Mention, mentions_of
from terhia_lint.restructuring.renamings import Renaming
from terhia_lint.restructuring.spelling import is_unbroken
from terhia_lint.rulebook import Rulebook

_ARTICLE = re.compile(r"\b(?:(?P<the>[Tt]he)|[Aa]n?) $")


class StaleName(NamedTuple):
    renaming: Renaming
    mention: Mention


def stale_names(new: Rulebook, found: list[Renaming], alignment: Alignment) -> Iterator[StaleName]:
    """In every sense of the old name's words, so that no other rule need guess at them."""
    for renaming in found:
        # Once the name has been given to something else, only words from before can mean the old thing.
        is_reused = any(bare(other.new) == bare(renaming.old) for other in found) or any(
            alignment.earlier_text(each.text) is None and each.shape == renaming.home.shape
            for each in definitions_of(new, renaming.old)
        )
        for mention in mentions_of(new, renaming.old, renaming.home, local=renaming.is_local):
            text = mention.words.text
            before = alignment.earlier_text(text)
            if not is_reused or (before and before.plain == text.plain):
                yield StaleName(renaming, mention)


def renaming_edits(rulebook: Rulebook, words: Excerpt, old: str, new: str) -> tuple[Fix, ...]:
    """None are given where markup breaks the name, or where it is also the address of a page."""
    text, start, end = words
    if not is_unbroken(text, start, end) or _is_address(words):
        return ()
    written = inflected(words.written, old, new)
    if "’" in rulebook.by_path[text.path].document.lines[words.span.line - 1]:
        written = written.replace("'", "’")
    if re.match(r"'(?!\w)", text.plain[end : end + 2]) and "'" not in text.plain[max(0, start - 30) : start]:
        ends_in_s = written.lower().endswith("s")
        extra = [] if ends_in_s else [Fix(text.span(end, end + 1), _mark_at(rulebook, words) + "s", False)]
    else:
        extra = []
    article = _ARTICLE.search(text.plain, max(0, start - 4), start)
    is_own = article and any(mark.start == article.start() for mark in text.marks_at(start))
    if article and article["the"] and old != bare(old) and new == bare(new):
        if (is_own or text.kind == "heading") and is_unbroken(text, article.start(), end):
            start = article.start()
    elif article and not article["the"] and article[0].lower() != f"{article_for(written)} ":
        right = article[0][0] + article_for(written)[1:]
        extra.append(Fix(text.span(article.start(), article.end() - 1), right, safe=False))
    elif not article and new != bare(new) and any(m[:3] == ("italic", start, end) for m in text.marks):
        written = new.removesuffix(bare(new)) + written
    return tuple(sorted([Fix(text.span(start, end), written, safe=False), *extra]))


def _mark_at(rulebook: Rulebook, words: Excerpt) -> str:
    span = words.text.span(words.end, words.end + 1)
    return rulebook.by_path[span.path].document.lines[span.line - 1][span.column - 1 : span.end_column - 1]


def _is_address(words: Excerpt) -> bool:
    text = words.text
    return any(
        mark.kind == "wikilink"
        and mark.target.strip() in text.raw
        and f"{mark.target}|" not in text.raw.replace("\\|", "|")
        for mark in text.marks_at(words.start)
    )
