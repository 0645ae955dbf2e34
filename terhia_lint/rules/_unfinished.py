"""One cause gives one finding. While an edit is half done, what it alone has made disagree is held back."""

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.document.structure import Section
from terhia_lint.editions import alignment_of, revision_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_LOST = "missing-fact-table"
_CAUSES = ("unread-fact", "table-shape", "unclosed-block", "merge-conflict", _LOST)


def without_consequences(rulebook: Rulebook, earlier: Rulebook, found: list[Diagnostic]) -> list[Diagnostic]:
    causes = [
        finding
        for finding in found
        if finding.rule in _CAUSES and finding.severity != "info" and _is_new(finding, rulebook, earlier)
    ]
    if not causes:
        return found
    upset = _upset(rulebook, earlier)
    edits = {change.new.figure.span for change in revision_of(rulebook).changed}
    # A pattern that has lost its number says less than the cause beside it does.
    phrases = {phrase.owner for phrase in rulebook.model.idle_phrases()}
    echoes = {cause for cause in causes if cause.rule == _LOST and cause.found in phrases}
    explained = {_section(rulebook, cause.span) for cause in causes if cause not in echoes}
    return [
        finding
        for finding in found
        if finding.span not in upset or not edits.isdisjoint(related.span for related in finding.related)
        if finding not in echoes or _section(rulebook, finding.span) not in explained
    ]


def _upset(rulebook: Rulebook, earlier: Rulebook) -> set[Span]:
    """The numbers that disagree now and did not, though their own text is as it was."""
    alignment = alignment_of(rulebook)
    known = {(reading.figure.text, reading.figure.start) for reading in earlier.claims.disagreements}
    return {
        figure.span
        for figure, *_ in rulebook.claims.disagreements
        if (old := alignment.earlier_text(figure.text)) and old.plain == figure.text.plain
        if (old, figure.start) not in known
    }


def _is_new(finding: Diagnostic, rulebook: Rulebook, earlier: Rulebook) -> bool:
    """What is lost is reported at a heading or a header, which the edit need not have touched."""
    book = rulebook.by_path[finding.span.path]
    old = earlier.by_name.get(book.name)
    if old is None or old is book:
        return False
    section = _section(rulebook, finding.span) if finding.rule == _LOST else None
    first, last = (section.line, section.end_line) if section else (finding.span.line, finding.span.line)
    return not set(book.document.lines[first - 1 : last]).issubset(old.document.lines)


def _section(rulebook: Rulebook, span: Span) -> Section:
    return rulebook.by_path[span.path].document.section_at(span.line)
