"""What each sign counts for. A game brings its own, fitted by `benchmarks/fit_weights.py`."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import repeat

from msgspec import Struct, json

from terhia_lint.claims.likely.links import Link

Points = dict[str, float]


class Weights(Struct, frozen=True):
    """The odds of each reading of a number are e to the power of its points."""

    warning: float = 1  # the share of the odds that makes a finding
    explained: float = 1  # the same, where the grammar explains every word and finds an error
    error: float = 1  # and the share that lets that error stand as one
    nothing: Points = {}  # for restating nothing: by the cues and the words of its sentence
    signs: Points = {}  # for restating one linked number
    kinds: dict[str, Points] = {}  # the same: by what that number measures, then by a word of the sentence

    def of_nothing(self, cues: Iterable[str]) -> float:
        return _total(self.nothing, cues)

    def for_words(self, words: Iterable[str]) -> Callable[[Link], float]:
        """The points of any link, from a sentence with these words."""
        of_sign, of_kind = self.signs.get, dict[str, float]()

        def points(link: Link) -> float:
            for kind in link.kinds - of_kind.keys():
                of_kind[kind] = _total(self.kinds.get(kind, {}), words)
            by_signs = sum([of_sign(sign, 0) * strength for sign, strength in link.signs.items() if strength])
            return by_signs + _total(of_kind, link.kinds)

        return points


@lru_cache(maxsize=1)
def decode_weights(encoded: bytes) -> Weights:
    return json.decode(encoded, type=Weights)


def _total(points: Points, keys: Iterable[str]) -> float:
    """Sorted, so that the rounding is the same in every run."""
    return sum(sorted(map(points.get, keys, repeat(0.0))))
