"""A reference resolves, but to a section about something else, and another section plainly fits.

## Why it matters

When sections are renumbered, old references still land somewhere. This warning needs all of these: the
citing words are missing from the cited section's title, its text hardly bears them out, and another
section has them in both.

## Example

    Ferry fares are in §2.1.

Section 2.1 is "Falling", and §6.3 is "Ferries and fares", so the sentence should cite §6.3.
"""

import re
from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.references.conventions import conventions_of
from terhia_lint.references.records import Citation, Reference, Target
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._topics import Fit, sentence_topic, topics_of

# Measured on the real books: the share of a sentence that a rightly cited section can fall to, and the
# weight of a title word that few sections use.
_BORNE_OUT = 0.35
_TELLING = 1.5
_POINTER = re.compile(r"\b(?:(?:is|are)(?: \w+ed| set out| given)? in|[Ss]ee)(?: the)?(?: [A-Z]\w+){0,2} $")


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    passage_index = rulebook.model.passage_index
    history = rulebook.model.history
    for reference in rulebook.references:
        citation, cited = reference.citation, reference.target
        if citation.kind != "section" or cited is None or cited.kind != "section" or citation.range_from:
            continue
        if not cited.key[0].isdigit():
            continue
        text = citation.text
        # Registers and version notes list places; they do not say what is there.
        if not citation.certain or text.row in history.register_rows or history.is_version_note(text):
            continue
        if better := _better_fit(rulebook, reference, cited, passage_index):
            yield _finding(reference, cited, rulebook.targets.sections[better])


def _better_fit(
    rulebook: Rulebook, reference: Reference, cited: Target, passage_index: PassageIndex
) -> Section | None:
    words = _topic(rulebook, reference, passage_index)
    meant = [(topics_of(rulebook.by_name[t.book]), t.section) for t in (cited, *reference.alternatives)]
    if not words or any(topics.is_titled(section, words) for topics, section in meant):
        return None
    own = max(topics.borne_out(section, words) for topics, section in meant)
    if own > _BORNE_OUT:
        return None
    citation = reference.citation
    here = {*citation.text.section.lineage(), *cited.section.lineage()}
    points = _is_pointer(citation)
    rivals = [
        fit
        for fit in meant[0][0].titled_fits(words)
        if fit.section not in here and _plainly_fits(fit, own, cited.section, len(words), points)
    ]
    if rivals:
        beside = {r.target.section for r in rulebook.references_in[citation.text] if r.target}
        rivals = [fit for fit in rivals if fit.section not in beside]
    return max(rivals, key=lambda fit: fit.body * fit.title).section if rivals else None


def _topic(rulebook: Rulebook, reference: Reference, passage_index: PassageIndex) -> set[str]:
    citation, profile = reference.citation, rulebook.profile
    known: dict[tuple[Text, int], set[str]]
    known = rulebook.by_name[reference.book].document.remember(("cited topics", profile), dict)
    place = citation.text, citation.start
    if place not in known:
        known[place] = sentence_topic(citation, passage_index, conventions_of(profile))
    return known[place]


def _is_pointer(citation: Citation) -> bool:
    """Does the sentence exist to say where something is: "Fares are in Atlas §5.5"?"""
    return bool(_POINTER.search(citation.text.folded, max(0, citation.start - 30), citation.start))


def _plainly_fits(fit: Fit, own: float, cited: Section, words: int, points: bool) -> bool:
    """A slip to a neighbouring number needs less evidence than one across the book."""
    if fit.title < _TELLING:
        return False
    if fit.section.parent is cited.parent and "." in cited.number and fit.whole_title and fit.body > own:
        return points or words > 1 + (own == 0)
    if points:
        return fit.body - own > 0.4 or (fit.whole_title and own < 0.1)
    return words > 2 and own < 0.1 and fit.body > 0.6


def _finding(reference: Reference, cited: Target, better: Target) -> Diagnostic:
    citation = reference.citation
    replacement = citation.written.replace(citation.key, better.key)
    related = tuple(Related(t.span, f"{t.label} {t.title}") for t in (better, cited) if t.span)
    return Diagnostic(
        "warning",
        citation.span,
        f'{citation.written} is "{cited.title}"; this sentence fits §{better.key}, "{better.title}"',
        found=citation.written,
        expected=replacement,
        related=related,
        fix=Fix(citation.span, replacement, safe=False),
    )
