"""Which numbers would be noticed if they changed, with no earlier edition to compare with."""

from collections.abc import Callable, Iterable

from terhia_lint.claims.records import Reading
from terhia_lint.document.text import Text
from terhia_lint.model.facts.records import Fact

_COMPARED = ("agrees", "disagrees")


def guard_test(readings: Iterable[Reading]) -> Callable[[Reading], bool]:
    """Given all the readings of the books, a test of whether one of them is guarded.

    A number is guarded when it was compared with something, or something was compared with it. So a source
    that nothing copies or works from is not.
    """
    facts: set[Fact] = set()
    relied_on: set[tuple[Text, int]] = set()
    for reading in readings:
        if reading.state in _COMPARED:
            facts.update(reading.facts)
            relied_on.update((peer.text, peer.start) for peer in reading.peers)
    sources = (source.figure for fact in facts for source in fact.sources())
    relied_on.update((figure.text, figure.start) for figure in sources if figure)

    def is_guarded(reading: Reading) -> bool:
        if reading.state == "historical":
            return False
        return reading.state in _COMPARED or (reading.figure.text, reading.figure.start) in relied_on

    return is_guarded
