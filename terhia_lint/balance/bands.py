"""Bands as English states them: a range, a bound, "within about 20%"."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from terhia_lint.balance.records import Band
from terhia_lint.document.text import Excerpt
from terhia_lint.language.numbers import decimal, round_to
from terhia_lint.language.tokens import NUMBER, tokenise
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import ABOUT, Figure, written_like
from terhia_lint.model.passages import Group, Passage

Relation = Literal["range", "within", "about", "at most", "at least", "under", "over"]
BOUNDS = ("at most", "at least", "under", "over")
_LEADS: dict[Relation, str] = {
    "within": "within",
    "at most": "at most|no more than|not more than|never more than|up to|at or below|at or under|≤|< ="
    "|maximum of|maximum|capped at|never above|never over|not above|not over|not exceed|never exceeds",
    "at least": "at least|no less than|no fewer than|not less than|never less than|at or above|≥|> ="
    "|minimum of|minimum|never below|never under|not below|not under",
    "under": "under|below|less than|fewer than|<",
    "over": "over|above|more than|>",
}
_TRAILS: dict[Relation, str] = {"at most": "or less|or fewer|at most", "at least": "or more|at least"}
_BEFORE, _AFTER = (
    {
        tuple(tokenise(words)): relation
        for relation, all_words in table.items()
        for words in all_words.split("|")
    }
    for table in (_LEADS, _TRAILS)
)
_DENIALS = frozenset(("no", "not", "never", "nobody", "none", "nothing"))
_FRACTION = 6  # the `places` of "half"


class Stated(NamedTuple):
    """A band as printed."""

    at: int  # the token of its first number
    relation: Relation
    figures: tuple[Figure, ...]  # a range's two ends; a bound; or a margin and what it is measured from

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.figures[0].text, self.figures[0].start, self.figures[-1].end)

    @property
    def is_share(self) -> bool:
        return _is_share(self.figures[-1])

    def band(self, now: Callable[[Figure], Figure]) -> Band:
        """`now` gives each number its present value."""
        figures = list(map(now, self.figures))
        values = [figure.value * (100 if figure.places == _FRACTION else 1) for figure in figures]
        words = [
            old.written if new is old else written_like(old, new.value)
            for old, new in zip(self.figures, figures, strict=True)
        ]
        slack = ABOUT if figures[0].about else 0
        about = "about " * bool(slack)
        places = max((f.places for f in figures if f.places != _FRACTION), default=0)
        places = max(places, 0 if self.is_share else 1)
        low, high = min(values), max(values)
        if self.relation == "within":
            middle = values[-1] if len(values) > 1 else Fraction(0)
            margin = values[0] * (1 + slack)
            if _is_share(figures[0]) and not self.is_share:
                margin *= abs(middle) / 100
            return Band(middle - margin, middle + margin, f"within {about}{' of '.join(words)}", places)
        low, high = low - abs(low) * slack, high + abs(high) * slack
        if self.relation not in BOUNDS:
            return Band(low, high, about + "–".join(words), places)
        strict, is_ceiling = self.relation in ("under", "over"), self.relation in ("under", "at most")
        written = f"{self.relation} {about}{words[0]}"
        return Band(
            None if is_ceiling else low,
            high if is_ceiling else None,
            written,
            None if strict else places,
            strict,
        )


def _is_share(figure: Figure) -> bool:
    return figure.form == "percent" or figure.places == _FRACTION


def stated_bands(passage: Passage) -> Iterator[Stated]:
    return filter(None, (band_at(passage, group) for group in passage.groups.values()))


def band_at(passage: Passage, group: Group) -> Stated | None:
    if len(group.steps) > 1 or group.shape == "#×#":
        return None
    if not group.is_single:
        return Stated(group.at, "range", group.figures)
    tokens, at, figure = passage.tokens, group.at, group.first
    start = at - figure.about
    after = tokens[at + 1 : at + 4]
    second = passage.groups[at + 2].figures[:1] if after[1:2] == [NUMBER] else ()
    if second and (after[0] == "to" or (after[0] == "and" and tokens[start - 1] == "between")):
        return Stated(at, "range", (figure, *second))
    for length in (3, 2, 1):
        if start >= length and (relation := _BEFORE.get(tuple(tokens[start - length : start]))):
            if relation in ("under", "over") and not _DENIALS.isdisjoint(tokens[max(0, start - 6) : start]):
                relation = "at least" if relation == "under" else "at most"  # "no tier falls below half"
            measured = second if relation == "within" and after[:1] == ["of"] else ()
            return Stated(at, relation, (figure, *measured))
    # A unit may stand between: "3 rounds or more".
    if relation := _AFTER.get(tuple(after[:2])) or _AFTER.get(tuple(after[1:])):
        return Stated(at, relation, (figure,))
    return Stated(at, "about", (figure,)) if figure.about else None


def overshoot(band: Band, fact: Fact) -> Fraction | None:
    """How far above the band a figure lies, or below it if negative. None where it lies inside.

    A figure passes on rounded or unrounded inputs, as a printed one does.
    """
    routes = (fact.value,) if fact.rounded in (None, fact.value) else (fact.value, fact.rounded)
    beyond = [beyond_band(band, value) for value in routes if value is not None]
    found = [each for each in beyond if each is not None]
    return min(found, key=abs) if len(found) == len(beyond) else None


def beyond_band(band: Band, value: Fraction) -> Fraction | None:
    if band.places is not None and value.denominator != 1:
        value = round_to(value, Fraction(1, 10**band.places))
    if band.high is not None and (value > band.high or (band.strict and value == band.high)):
        return value - band.high
    if band.low is not None and (value < band.low or (band.strict and value == band.low)):
        return value - band.low
    return None


def shown(value: Fraction, unit: str, band: Band | None) -> str:
    places = band.places if band and band.places is not None else int(unit != "%")
    return decimal(value, places if value.denominator != 1 else 0) + "%" * (unit == "%")
