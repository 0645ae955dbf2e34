"""`compile` could not read a field of an entry, or found no entries of a kind that a book should hold.

## Why it matters

Whatever uses the rules pack would meet an empty value with no warning. The entry stays in the pack with its
whole text, and the fields in doubt are null and named in its `unread`. This `info` is part of the pack:
`check` never reports it, and neither the configuration nor a comment hides it.

## Example

    **Toll keeper.** Health varies · Armor 12

The pack has no Health for the toll keeper. Write the entry as its neighbours are written. If a whole kind is
missing, look for a renamed heading or column.
"""

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook


def check(rulebook: Rulebook) -> list[Diagnostic]:
    """Entries are read only while the pack is built, so `pack.entity_records` makes these findings."""
    return []
