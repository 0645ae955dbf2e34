"""Of an edited number and the place that it was read as a copy of, which is the surer?"""

from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.editions.changes import Change
from terhia_lint.editions.evidence import is_cited_in
from terhia_lint.editions.labels import row_label
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook

_REACH = 120  # characters between a number and a citation that is given for it
_SEGMENT_ENDS = "·|"


def outranked_by(rulebook: Rulebook, change: Change, reading: Reading) -> Fact | None:
    """The printed fact that the number used to repeat, if nothing makes it surer than the edit."""
    if reading.state != "disagrees" or len(reading.facts) != 1:
        return None
    (fact,), edit = reading.facts, change.new.figure
    if fact.figure is None or fact.value != change.old.value:
        return None
    model, source = rulebook.model, fact.figure.text
    if edit.text.row in model.history.register_rows or source in model.context.defined:
        return None
    if source.section is edit.text.section:
        is_twin = source.row and edit.text.row and source.row.table is edit.text.row.table
        return fact if source.row is None or (is_twin and source.column == edit.text.column) else None
    if cites_for(rulebook, edit, source.section):
        return None
    quantity = model.lexicon.quantities.get(fact.quantity)
    if source.row or quantity is None:
        return None
    # Where the profile names no place, a statement decides only because it comes first.
    is_rule = edit.text.row is None and model.history.kind_at(edit.text, edit.start) is None
    return (
        fact
        if cites_for(rulebook, fact.figure, edit.text.section) or (is_rule and not quantity.decided)
        else None
    )


def bound_passed(change: Change, reading: Reading) -> Figure | None:
    """A number chosen from within a range repeats nothing. This is the end that it has now gone past."""
    ends = [fact.figure for fact in reading.facts if END in fact.scope and fact.figure]
    if reading.state != "disagrees" or len(ends) != 2 or len(change.new.steps[change.new.step]) > 1:
        return None
    low, high = ends
    if not low.value <= change.old.value <= high.value:
        return None
    return high if change.new.value > high.value else low if change.new.value < low.value else None


def _is_a_link(cell: Text) -> bool:
    return any(mark.kind == "link" and mark.end - mark.start == len(cell.plain) for mark in cell.marks)


def cites_for(rulebook: Rulebook, figure: Figure, section: Section) -> bool:
    """Is the section cited for this number, and not for some other part of a long paragraph?"""
    text = figure.text
    if text.row:
        # A link on the row's name leads to more about the thing, and does not say which of the two decides.
        label = row_label(text.row, text)
        cells = (cell for cell in text.row.cells if not (cell is label and _is_a_link(cell)))
        cited = (reference for cell in cells for reference in rulebook.references_in.get(cell, ()))
        return any(is_cited_in(reference, section) for reference in cited)
    start, end = text.sentence(figure.start)
    for reference in rulebook.references_in.get(text, ()):
        at = reference.citation.start
        between = text.folded[min(at, figure.end) : max(at, figure.start)]
        is_near = start <= at < end or len(between) < _REACH
        if is_near and is_cited_in(reference, section) and set(between).isdisjoint(_SEGMENT_ENDS):
            return True
    return False
