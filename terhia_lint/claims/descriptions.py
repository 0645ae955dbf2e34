"""Readings in words.

A message names a place by its book and heading. Line and section numbers would go stale, and make an
old finding look new.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from terhia_lint.claims.records import Reading
from terhia_lint.document.book import Book
from terhia_lint.document.text import Text
from terhia_lint.language.numbers import decimal
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END

Books = Mapping[str, Book]  # by path

_NO_BOOKS: Books = {}
_VALUES_SHOWN = 4
_PLACES_SHOWN = 2
_STEPS_SHOWN = 6
_SUBTITLE = re.compile(r"(?: \(|: | — ).*")


def describe(reading: Reading, books: Books = _NO_BOOKS, counted: Sequence[Text] = ()) -> str:
    """One sentence on what became of a number. `counted` is what a count was taken of."""
    if reading.state == "disagrees":
        return _disagreement(reading, books, counted)
    if reading.state == "source" and reading.facts:
        return "it decides " + "; ".join(fact.label for fact in reading.facts)
    if reading.facts and not reading.note:
        return f"{reading.facts[0].label} is {_shown(reading.facts[0], reading)}"
    return reading.note or "nothing says what it measures, so it was compared with nothing"


def where(texts: Iterable[Text], books: Books) -> str:
    """`Rules ("Boats", "Fares") and Atlas ("Rivers")`"""
    places = list(dict.fromkeys((_book(text, books), _title(text)) for text in texts))
    titles: dict[str, list[str]] = {}
    for book, title in places[:_PLACES_SHOWN]:
        titles.setdefault(book, []).extend([f'"{title}"'] if title else [])
    named = [f"{book} ({', '.join(own)})" if own else book for book, own in titles.items()]
    return _joined(named + ["elsewhere"] * (len(places) > _PLACES_SHOWN), "and")


def _book(text: Text, books: Books) -> str:
    return books[text.path].name if text.path in books else text.path


def _title(text: Text) -> str:
    return _SUBTITLE.sub("", text.section.title)


def _disagreement(reading: Reading, books: Books, counted: Sequence[Text]) -> str:
    if reading.note or not reading.facts:
        return f"{_claim(reading)}, but {_placed_note(reading, books)}"
    fact = reading.facts[0]
    shown = _shown(fact, reading)
    if len({_shown(each, reading) for each in reading.facts}) > 1:
        return f"{_claim(reading, _shared_members(reading.facts))}, but {_choices(reading, books)}"
    if reading.method == "count":
        there = f"{where(counted, books)} has" if counted else "the books list"
        return f"{_claim(reading)}, but {there} {shown}"
    claim = _claim(reading, _shared_members(reading.facts))
    if (origin := _origin(fact)).figure:
        return f"{claim}, but {where([origin.figure.text], books)} says {shown}"
    inputs = where(_source_texts([fact]), books)
    if not _is_worked(fact):
        return f"{claim}, but it comes to {shown}" + f" by {inputs}" * bool(inputs)
    verb = "averages" if any(map(_has_dice, fact.inputs)) and "%" not in shown else "is"
    return f"{claim}, but {fact.working} {verb} {shown}" + f", by {inputs}" * bool(inputs)


def _claim(reading: Reading, members: Sequence[str] = ()) -> str:
    figure, name = reading.figure, reading.name
    written = figure.written.lower() if figure.in_words else figure.written
    if figure.dice and reading.facts and not _has_dice(reading.facts[0]):
        written += f" (average {decimal(figure.value)})"
    if not name:
        return f"This says {written}"
    if reading.method == "count":
        name = f"the number of {name[0].lower()}{name[1:]}"
    elif name.startswith(("The ", "A ", "An ")):
        name = name[0].lower() + name[1:]
    scope = " ".join(members)
    if scope:
        name += f" ({scope})" if " for " in name else f" for {scope}"
    return f"This gives {name} as {written}"


def _placed_note(reading: Reading, books: Books) -> str:
    """A reader's note knows what the other number is, and not where."""
    own = reading.figure.text.section
    elsewhere = where((peer.text for peer in reading.peers[:1] if peer.text.section is not own), books)
    if not elsewhere:
        return reading.note
    subject, says, value = reading.note.partition(" says ")
    return f"{subject}, in {elsewhere},{says}{value}" if says else f"{reading.note}; see {elsewhere}"


def _choices(reading: Reading, books: Books) -> str:
    """The sentence leaves open which value it means, and it is none of them."""
    facts = reading.facts
    shared = _shared_members(facts)
    places = where(_source_texts(map(_origin, facts)), books)
    by = f"by {places} " * bool(places)
    if len(facts) == 2 and all(END in fact.scope for fact in facts) and _members(facts[0]) == shared:
        return f"{by}it runs from {_shown(facts[0], reading)} to {_shown(facts[1], reading)}"
    options: dict[str, str] = {}
    for fact in facts:
        own = " ".join(member for member in _members(fact) if member not in shared)
        reason = f" for {own}" if own else f" ({fact.working})" * _is_worked(fact)
        options.setdefault(_shown(fact, reading), reason)
    tell_apart = len(set(options.values())) == len(options)
    listed = [value + reason * tell_apart for value, reason in options.items()]
    if len(listed) > _VALUES_SHOWN:
        least, most = (pick(facts, key=lambda fact: fact.value) for pick in (min, max))
        spread = f"from {_shown(least, reading)} to {_shown(most, reading)}"
        if not least.value < reading.figure.value < most.value:
            return f"{by}it can only be {spread}"
        return f"{by}none of its {len(listed)} values, {spread}, is that"
    return f"{by}it is {_joined(listed, 'or')}"


def _members(fact: Fact) -> list[str]:
    """A numbered member means nothing without its dimension: `stage 2`."""
    scope = fact.scope.items()
    return [f"{name} {member}" if member.isdecimal() else member for name, member in scope if name != END]


def _shared_members(facts: Sequence[Fact]) -> list[str]:
    others = [_members(fact) for fact in facts[1:]]
    return [member for member in _members(facts[0]) if all(member in own for own in others)]


def _source_texts(facts: Iterable[Fact]) -> list[Text]:
    return [source.figure.text for fact in facts for source in fact.sources() if source.figure]


def _origin(fact: Fact) -> Fact:
    """The printed fact that a formula merely picks out; any other fact is its own origin."""
    while fact.figure is None and fact.is_copy:
        fact = fact.inputs[0]
    return fact


def _is_worked(fact: Fact) -> bool:
    return not fact.is_copy and fact.working != fact.shown


def _has_dice(fact: Fact) -> bool:
    printed = _origin(fact).figure
    return bool(printed and printed.dice)


def _shown(fact: Fact, reading: Reading) -> str:
    shown = _origin(fact).shown
    return shown.rstrip("%") + "%" if reading.figure.written.endswith("%") else shown


def _joined(parts: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def working(reading: Reading) -> tuple[str, ...]:
    """How a derived value came about, from the result back to its inputs."""
    steps: dict[Fact, str] = {}
    waiting = list(reading.facts[:1])
    while waiting and len(steps) < _STEPS_SHOWN:
        fact = waiting.pop(0)
        if fact.inputs and not fact.is_copy:
            steps[fact] = f"{fact.label}: {fact.working} = {fact.shown}"
        waiting += [each for each in fact.inputs if each not in steps]
    return tuple(steps.values())
