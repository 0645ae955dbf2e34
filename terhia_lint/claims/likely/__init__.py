"""The last reader: a number in plain prose, against the number that it most likely restates.

Every reading of the number, that it restates nothing included, gets odds from the signs for and against it.
A finding needs most of the odds on readings that make the number wrong.
"""

from collections.abc import Callable

from terhia_lint.claims.earlier import Earlier
from terhia_lint.claims.likely.questions import questions
from terhia_lint.claims.records import Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.model.building import Model
from terhia_lint.model.game_code import game_attribute


def check_likely(model: Model, verdicts: Verdicts, earlier: Earlier) -> list[Reading]:
    """Only a built-in game has weights. Returns the readings that it has put among the verdicts."""
    weights: Callable[[], bytes] | None = game_attribute(model.profile, "weights", "read_weights", None)
    if weights is None:
        return []
    asked = list(questions(model, verdicts, earlier))
    if not asked:
        return []
    from terhia_lint.claims.likely.judging import judge_all

    readings = judge_all(asked, model, verdicts, weights())
    for reading in readings:
        verdicts.replace(reading)
    return readings
