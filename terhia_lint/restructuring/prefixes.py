"""The book's name before a citation: finding it, and writing it where the target has changed books."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from terhia_lint.diagnostics import Fix
from terhia_lint.references.attribution import _APPOSITION, _LIST_JOINT, _PREFIX
from terhia_lint.references.conventions import Conventions, conventions_of
from terhia_lint.references.records import Citation, Reference, Target
from terhia_lint.references.worded import WORDED
from terhia_lint.rulebook import Rulebook

_REACH = 70  # characters, enough for a file's name and its version


def prefix_of(citation: Citation, conventions: Conventions) -> re.Match[str] | None:
    """The `Atlas` of `Atlas §4.2`."""
    return _name_before(citation, conventions, _PREFIX) if citation.kind == "section" else None


def lists_in(references: Sequence[Reference]) -> Iterator[list[Reference]]:
    """The citations of one text, grouped as one book's name governs them: `Atlas §2 (c), §3–4`."""
    run: list[Reference] = []
    for reference in references:
        citation = reference.citation
        if run and not _continues(run[-1].citation, citation):
            yield run
            run = []
        run.append(reference)
    if run:
        yield run


def renamed_books(
    rulebook: Rulebook, run: Sequence[Reference], wanted: Mapping[Citation, Target]
) -> list[Fix] | None:
    """What makes each citation of a list name the book of its target. None if that cannot be written."""
    conventions, edits = conventions_of(rulebook.profile), list[Fix]()
    governing = ""
    for reference in (each for each in run if each.citation.kind == "section"):
        citation = reference.citation
        target = wanted.get(citation) or reference.target
        book = target.book if target else next(iter(citation.books), "")
        reached = governing or (_book_reached(rulebook, citation, target) if citation in wanted else book)
        if book == reached:
            continue
        if book not in conventions.book_of or not _takes_a_name(citation, book, conventions):
            return None
        text, name = citation.text, _name_in(rulebook, reference.book, book)
        if prefix := prefix_of(citation, conventions):
            article = re.search(r"\b[Tt]he $", text.folded[: prefix.start()])
            start = article.start() if article else prefix.start()
            written = "" if book == reference.book else f"{name} "
            edits.append(Fix(text.span(start, citation.start), written, safe=False))
        else:
            mark = "" if citation.written.startswith("§") else "§"
            edits.append(Fix(text.span(citation.start, citation.start), f"{name} {mark}", safe=False))
        governing = book
    return edits


def _name_before(citation: Citation, conventions: Conventions, gap: re.Pattern[str]) -> re.Match[str] | None:
    folded, start = citation.text.folded, citation.start
    names = list(conventions.names.finditer(folded, max(0, start - _REACH), start))
    return names[-1] if names and gap.fullmatch(folded, names[-1].end(), start) else None


def _continues(last: Citation, citation: Citation) -> bool:
    if citation.kind == "item":
        return last.kind in ("section", "item") and not citation.within.islower()
    if citation.kind != "section" or last.kind not in ("section", "item"):
        return False
    folded = citation.text.folded
    end = last.end + (last.kind == "item" and folded[last.start - 1] == "(")
    return bool(_LIST_JOINT.fullmatch(folded, end, citation.start))


def _book_reached(rulebook: Rulebook, citation: Citation, target: Target | None) -> str:
    """Where the citation would lead if only its number were changed."""
    number = (target.section.number if target else "") or citation.key
    holder = next((book for book in citation.books if rulebook.targets.section(book, number)), None)
    # Files that no profile names may be one book's chapters, whose numbers run through them all.
    return holder or (target.book if target and not rulebook.profile.game.books else citation.books[0])


def _takes_a_name(citation: Citation, book: str, conventions: Conventions) -> bool:
    """`the Atlas (§4)` and `[4.2]` say in their own way which book they mean."""
    text = citation.text
    return (
        citation.within != WORDED
        and citation.key[0].isdigit()
        and "§" in text.folded[: citation.end]
        and not text.folded.endswith("[", 0, citation.start)
        and (book in citation.books or not _name_before(citation, conventions, _APPOSITION))
        and not ((prefix := prefix_of(citation, conventions)) and _has_markup(citation, prefix.start()))
    )


def _has_markup(citation: Citation, start: int) -> bool:
    span = citation.text.span(start, citation.start + 1)
    return span.line != span.end_line or span.end_column - span.column != citation.start + 1 - start


def _name_in(rulebook: Rulebook, citing: str, cited: str) -> str:
    """What one book usually calls another."""
    conventions = conventions_of(rulebook.profile)
    prefixes = (
        prefix_of(reference.citation, conventions)
        for reference in rulebook.references
        if reference.book == citing and reference.citation.books[:1] == (cited,)
    )
    names = Counter(prefix[0] for prefix in prefixes if prefix and prefix[0][0].isupper())
    return names.most_common(1)[0][0] if names else cited
