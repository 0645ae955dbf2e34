"""Whether a check could not run, because what it rests on is in mid-edit."""

from terhia_lint.claims.records import HELD_BACK
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.fingerprints import Identity

_ON_FACTS = ("stale-value", "derived-value", "stated-count")


def is_held_back(rulebook: Rulebook, fault: Identity) -> bool:
    """Might a fault that was not found this time still be there?"""
    books = [rulebook.by_name[name] for name in (fault.book, *fault.needs) if name in rulebook.by_name]
    if any(damage.kind == "merge-conflict" for book in books for damage in book.document.damage):
        return True
    if fault.rule not in _ON_FACTS:
        return False
    model, claims = rulebook.model, rulebook.claims
    table_is_lost = any(
        found.table is None and not claims.lacking.isdisjoint(found.spec.decides)
        for found in model.tables.found
    )
    return any(
        (reading.method == HELD_BACK or (table_is_lost and reading.state == "unread"))
        and reading.figure.written == fault.found
        and rulebook.by_path[reading.figure.text.path].name == fault.book
        for reading in claims.readings
    )
