"""Comparing English words and names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"[^\W\d_]+")
_NOT_SLUG = re.compile(r"[\W_]+")

STOP_WORDS = frozenset(
    """a about after all also an and any are as at be been before but by can do doe each every for from ha
    had have here how if in into is it its may more no not of on once one only or other own per s same see
    so than that the their them then there these they thi those to two under up wa were what when where
    which while who whose will with without you your""".split()  # noqa: SIM905
)


class _Stems(dict[str, str]):
    def __missing__(self, word: str) -> str:
        lower = word.lower()
        if lower[-1:] == "s" and len(lower) > 2:
            if lower.endswith("ies") and len(lower) > 4:
                lower = lower[:-3] + "y"
            elif lower.endswith(("sses", "xes", "ches", "shes")):
                lower = lower[:-2]
            elif not lower.endswith(("ss", "us")):
                lower = lower[:-1]
        self[word] = lower
        return lower


# A bound dictionary look-up, because `map(stem, …)` runs over every word of every book.
stem = _Stems().__getitem__


def stems(text: str) -> list[str]:
    """The words of `text`, lower-cased and without their plural endings."""
    return list(map(stem, _WORD.findall(text)))


def keywords(text: str) -> set[str]:
    """The stems of `text` that carry meaning."""
    return set(stems(text)) - STOP_WORDS


def has_words(text: str, wanted: str) -> bool:
    """Is every word of `wanted` in `text`? This is how a profile names a heading or a column."""
    return _stem_set(wanted) <= _stem_set(text)


@lru_cache(maxsize=4096)
def _stem_set(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def slug(name: str) -> str:
    """`Duelist's Measure` becomes `duelists-measure`."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("'", ""))
    return _NOT_SLUG.sub("-", "".join(c for c in letters if not unicodedata.combining(c))).strip("-")


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    import difflib

    return next(iter(difflib.get_close_matches(word, list(choices), 1, cutoff)), None)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
