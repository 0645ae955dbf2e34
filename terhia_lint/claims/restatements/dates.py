"""A year beside a name, against the years that the setting book and the other books give that name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from terhia_lint.claims.records import Reading
from terhia_lint.document.book import Book
from terhia_lint.document.searching import search
from terhia_lint.document.text import Text
from terhia_lint.model.figures import Figure
from terhia_lint.model.passages import Passage

_YEAR = re.compile(r"[1-9](?<![\d,.].)[0-9]{3}\b")
_NAME = re.compile(r"[A-Z][^\W\d_]{2,}")
# Names right before the year, as in "Shalei burrow-dominant, 1155" or "the Edict of Amilpan, 1189".
_BEFORE_YEAR = re.compile(r"(?:[A-Z][^\W\d_]{2,}(?: [a-z-]+)?(?:,| of| in| —)? \(?){1,3}$")
_MANY_YEARS = 2  # a name that stands beside this many is a season or a place, not one event
_MOST_COPIES = 50
_ERA = 200  # years beyond a name's known dates within which a new date is plausible


def _names_before(text: Text, at: int) -> list[str]:
    before = text.folded[max(0, at - 50) : at]
    # Most years follow "in" or a bracket and no name, which three words are enough to tell.
    if " ".join(before.rsplit(" ", 3)[-3:]).islower():
        return []
    match = _BEFORE_YEAR.search(before)
    return _NAME.findall(match[0]) if match else []


def _chronicle(book: Book) -> tuple[dict[str, dict[int, Figure]], dict[int, list[Text]]]:
    """The years that stand right after each name, and the texts that each year stands in."""
    beside: dict[str, dict[int, Figure]] = defaultdict(dict)
    texts: dict[int, list[Text]] = defaultdict(list)
    for text, start, end in search(book.document, _YEAR):
        year = int(text.folded[start:end])
        texts[year] += text.row.cells if text.row else [text]
        for name in _names_before(text, start):
            beside[name].setdefault(year, Figure(text, start, end, Fraction(year)))
    return beside, texts


def check_dates(setting: Book, passages: Sequence[Passage]) -> Iterator[Reading]:
    beside, texts = setting.document.remember("chronicle", lambda: _chronicle(setting))
    dated = [
        (passage, group.first, names)
        for passage in passages
        if passage.text.path != setting.path
        for group in passage.groups.values()
        if group.first.end - group.first.start == 4 and group.first.written.isdecimal()
        if (names := _names_before(passage.text, group.first.start))
    ]
    citing = {passage for passage in {passage for passage, _, _ in dated} if "§" in passage.tokens}
    by_names: dict[tuple[str, ...], list[Figure]] = defaultdict(list)
    for _, figure, names in dated:
        by_names[tuple(names)].append(figure)
    for passage, figure, names in dated:
        year = int(figure.value)
        events = [name for name in names if len(beside.get(name, ())) < _MANY_YEARS]
        copies = [other for other in by_names[tuple(names)][:_MOST_COPIES] if other is not figure and events]
        source = next((beside[name][year] for name in events or names if year in beside.get(name, ())), None)
        same = [other for other in copies if other.value == year]
        in_setting = source or any(name in t.plain for t in texts.get(year, ()) for name in events or names)
        # A year agrees only if the next one would not.
        if (in_setting or same) and not _rivals(year + 1, passage in citing, names, events, beside, copies):
            continue
        if in_setting:
            yield Reading(
                figure,
                "agrees",
                "restatement",
                "The year",
                note=f"{setting.name} has it too",
                peers=(source,) if source else (),
            )
        elif same:
            yield Reading(
                figure,
                "agrees",
                "restatement",
                "The year",
                note="another passage says the same",
                peers=(same[0],),
            )
        elif rivals := _rivals(year, passage in citing, names, events, beside, copies):
            years = list(dict.fromkeys(rival.written for rival in rivals))
            note = f"{' '.join(names)} is dated {', '.join(years[:4])}{', …' * (len(years) > 4)} elsewhere"
            expected = years[0] if len(years) == 1 else None
            yield Reading(
                figure, "disagrees", "restatement", "The year", (), note, expected, False, tuple(rivals[:2])
            )


def _rivals(
    year: int,
    cited: bool,
    names: list[str],
    events: list[str],
    beside: dict[str, dict[int, Figure]],
    copies: list[Figure],
) -> list[Figure]:
    """The dates that contradict a year which nothing supports. A new event may well have a new date."""
    if len(copies) > 1 and len({copy.value for copy in copies}) == 1:
        return copies
    if cited and events == names and all(name in beside for name in names):
        return list(beside[names[-1]].values())
    # A season dates many events, but none outside the history that the setting covers.
    known = beside.get(names[-1], {})
    if known and not min(known) - _ERA < year < max(known) + _ERA:
        return list(known.values())
    return []
