"""One cause gives one finding: no rule guesses at a target or a name that the earlier edition knows."""

from collections import defaultdict

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.restructuring import moves_of, stale_names_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_MOST_HINTS = 50
_FOLLOWING = ("moved-target", "renamed-name")
_ABOUT_TARGETS = ("wrong-target", "missing-target", "wrong-title")
# These read the cited section, and so the wrong one.
_THROUGH_TARGETS = ("cited-figure", "misquotation", "applied-row", "setting-mismatch", "restated-number")
_ABOUT_NAMES = (
    "unknown-term",
    "unknown-entry",
    "missing-name",
    "wrong-title",
    "misquotation",
    "shared-table",
)
_ABOUT_VALUES = ("stale-value", "derived-value", "pattern-value", "left-behind")


def without_guesses(rulebook: Rulebook, found: list[Diagnostic]) -> list[Diagnostic]:
    """Where the rule that knows is not run, the other's finding stays, without its guess."""
    moves, names = moves_of(rulebook), stale_names_of(rulebook)
    if not (moves or names):
        return found
    running = {finding.rule for finding in found}
    moved = _Places([move.reference.citation.span for move in moves])
    # An item is not where its section's old number leads.
    items = _Places(
        [
            reference.citation.span
            for move in moves
            for reference in rulebook.references_in[move.reference.citation.text]
            if reference.citation.within == move.reference.citation.key
        ]
    )
    renamed = _Places([name.mention.words.span for name in names if name.mention.sense != "ordinary"])
    listed = _Places([f.fix.span for f in found if f.rule == "contents-mismatch" and f.fix])
    misled = _misled(rulebook)
    unnamed = {
        name.mention.words.span[:2]
        for name in names
        if name.renaming.decides and name.mention.sense == "live"
    }
    kept = []
    for finding in found:
        rule, span = finding.rule, finding.span
        if (rule in _FOLLOWING and listed.touch(span)) or (rule in _ABOUT_VALUES and span[:2] in unnamed):
            continue
        about_target = (rule in _ABOUT_TARGETS and (moved.touch(span) or items.touch(span))) or (
            rule in (*_THROUGH_TARGETS, "wrong-title") and _rests_on(finding, misled)
        )
        about_name = rule in _ABOUT_NAMES and renamed.touch(span)
        if not (about_target or about_name):
            kept.append(finding)
        elif _FOLLOWING[about_name] not in running and rule not in _THROUGH_TARGETS:
            kept.append(finding._replace(expected=None, fix=None, proposal=None))
    return _with_hints(rulebook, kept) if moves else kept


def _with_hints(rulebook: Rulebook, found: list[Diagnostic]) -> list[Diagnostic]:
    """`missing-target` names a likely target for only so many citations, and moved ones use those up."""
    bare = [finding.span for finding in found if finding.rule == "missing-target" and not finding.related]
    if not bare:
        return found
    from terhia_lint.rules.missing_target import _missing

    spans = set(bare[:_MOST_HINTS])
    citations = (
        r.citation for r in rulebook.references if r.status == "missing" and r.citation.kind != "link"
    )
    moved = {move.reference.citation for move in moves_of(rulebook)}
    hinted = {
        c.span: _missing(rulebook, c, hinted=True) for c in citations if c.span in spans and c not in moved
    }
    return [
        hinted[f.span]._replace(rule=f.rule) if f.rule == "missing-target" and f.span in hinted else f
        for f in found
    ]


def _misled(rulebook: Rulebook) -> dict[tuple[str, int], list[tuple[str, range]]]:
    """For each line with a stale citation, the lines that it leads to by mistake."""
    lines = defaultdict(list)
    for move in moves_of(rulebook):
        span, reached = move.reference.citation.span, move.reference.target
        if reached and reached.anchor:
            section = reached.section
            lines[span.path, span.line].append(
                (reached.anchor.path, range(section.line, section.end_line + 1))
            )
    return lines


def _rests_on(finding: Diagnostic, misled: dict[tuple[str, int], list[tuple[str, range]]]) -> bool:
    if finding.rule == "applied-row":  # two rows that cite each other
        return any(span[:2] in misled for span in (finding.span, *(each.span for each in finding.related)))
    # A misquotation points to where its words stand, and not to the section that it read.
    is_unplaced = not finding.related or (finding.rule == "misquotation" and not finding.expected)
    return any(
        is_unplaced or any(r.span.path == path and r.span.line in lines for r in finding.related)
        for path, lines in misled.get((finding.span.path, finding.span.line), ())
    )


class _Places:
    def __init__(self, spans: list[Span]) -> None:
        self._on_line = defaultdict(list)
        for span in spans:
            for line in range(span.line, span.end_line + 1):
                self._on_line[span.path, line].append(span)

    def touch(self, span: Span) -> bool:
        near = self._on_line.get((span.path, span.line), ())
        return any(other[1:3] < span[3:] and span[1:3] < other[3:] for other in near)
