"""Values that the book's own pattern decides."""

from collections.abc import Iterator

from terhia_lint.claims.records import Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.model.building import Model


def check_patterns(model: Model, verdicts: Verdicts) -> Iterator[Reading]:
    yield from ()
