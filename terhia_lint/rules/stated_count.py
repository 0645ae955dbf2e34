"""A stated count differs from what is there.

## Why it matters

Lists grow, and the number that counts them stays. A count right before its list is a warning, which links to
the items. Items that each give a quantity are added up. A measure, a choice from a longer list and a list of
examples are left alone. A count that the profile works out with `listed`, `count`, `entries` or `citing` is
checked wherever it stands.

## Example

    Three stances: high, low, open, closed.

The list has four.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    # A list's items are its count's peers, each with its place in the list for a value.
    places = {
        item.span: f"item {item.value} of the list"
        for reading in rulebook.claims.disagreements
        if reading.method == "count" and not reading.facts
        for item in reading.peers
    }
    for found in disagreements(rulebook, lambda reading: reading.method == "count"):
        related = (Related(each.span, places.get(each.span, each.message)) for each in found.related)
        yield found._replace(related=tuple(related))
