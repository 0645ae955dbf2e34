"""What becomes of a finding that stands in history. Only a citation there is ever rewritten."""

import re

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.text import Excerpt
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_places import citations_near, excerpt_at, number_at
from terhia_lint.spans import Span

# Their fixes mend how a book is put together and touch nothing that it says, or keep out of history already.
_ABOUT_STRUCTURE = frozenset(("contents-mismatch", "superseded-row", "moved-target", "renamed-name"))
# These judge a passage by itself, so its date excuses nothing.
_SELF_EVIDENT = frozenset(("arithmetic", "range-gap"))
# Rules use these moods too ("if it would be Stunned"), so outside a register they do not date a name.
_MOODS = ("past", "alternative", "elsewhere")
_GLOSS = re.compile(r" \([^\d()]{3,40}\)")


def with_history_kept(rulebook: Rulebook, finding: Diagnostic) -> Diagnostic | None:
    """The finding without what would rewrite history; None if it only objects to an old figure."""
    fix = finding.fix or finding.proposal
    span = fix.span if fix else finding.span
    if finding.rule in _ABOUT_STRUCTURE or not (fix or finding.found):
        return finding
    number = number_at(rulebook, span)
    place = number.part if number else fix and excerpt_at(rulebook, span)
    if not place or _is_citation(rulebook, place, span):
        return finding
    history, row = rulebook.model.history, place.text.row
    kind = history.kind_at(place.text, place.start)
    if kind is None and fix and number and _is_credited(rulebook, number.figure):
        return finding._replace(fix=None, proposal=None)
    if kind is None or (not number and kind in _MOODS and row not in history.register_rows):
        return finding
    finding = finding._replace(fix=None, proposal=None)
    if not number or finding.rule in _SELF_EVIDENT or _is_newly_written(rulebook, place):
        return finding
    if kind == "ruling":
        target = history.rows.by_row.get(row) if row else None
        advice = f"a ruling keeps its words, so {target.key if target else 'it'} needs a successor"
        return finding._replace(message=f"{finding.message}; {advice}")
    # Until a superseded row says that it is, its reader takes the figure for the rule.
    is_plainly_old = kind == "dated" or (kind == "superseded" and row and history.rows.is_marked(row))
    return None if is_plainly_old else finding


def _is_credited(rulebook: Rulebook, figure: Figure) -> bool:
    """`60 (the playtest figure)`: another number would not be that figure."""
    gloss = _GLOSS.match(figure.text.folded, figure.end)
    return gloss is not None and rulebook.model.history.kind_at(figure.text, gloss.end() - 2) is not None


def _is_citation(rulebook: Rulebook, place: Excerpt, span: Span) -> bool:
    cited = (each.span for each in citations_near(rulebook, place.text, place.start) if each.kind != "entry")
    return any(other[1:3] <= span[3:] and span[1:3] < other[3:] for other in cited)


def _is_newly_written(rulebook: Rulebook, place: Excerpt) -> bool:
    """Did this edit write the figure, or the words around it? Then it is no record of the past."""
    if rulebook.since is None or rulebook.by_path[place.text.path] in rulebook.since.books:
        return False
    name = rulebook.by_path[place.text.path].name
    around = place.text.plain[max(0, place.start - 12) : place.end + 2]
    texts = (text for book in rulebook.since.books if book.name == name for text in book.document.texts)
    return not any(around in text.plain for text in texts)
