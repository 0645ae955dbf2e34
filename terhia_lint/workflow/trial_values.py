"""From `NAME=VALUE` or `NAME=LOW..HIGH` to the printed number that it would replace."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from terhia_lint.balance.supposing import Values
from terhia_lint.diagnostics import Fix
from terhia_lint.errors import InputError
from terhia_lint.language.dice import read_dice
from terhia_lint.language.numbers import FRACTIONS, NUMERAL, read_number
from terhia_lint.language.words import nearest, stems
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.rulebook import Rulebook
from terhia_lint.workflow.pack_ids import pack_id

_NAMED = 6
_FRACTION = 6  # the `places` of "half"
_SIGNS = str.maketrans({"−": "-", "–": "-", "x": "×", "*": "×"})


class Value(NamedTuple):
    figure: Figure  # the printed number, with this value
    written: str  # in the printed number's own style


class Setting(NamedTuple):
    fact: Fact
    printed: Figure
    value: Value
    up_to: Value | None = None

    @property
    def fix(self) -> Fix:
        return Fix(self.printed.span, self.value.written, safe=False)


def read_settings(arguments: Iterable[str], rulebook: Rulebook) -> list[Setting]:
    settings: dict[Figure, Setting] = {}
    for argument in arguments:
        name, _, written = (part.strip() for part in argument.rpartition("="))
        if not name or not written:
            raise InputError(f'"{argument}" is no change; write NAME=VALUE or NAME=LOW..HIGH')
        fact, printed = source_named(name, rulebook)
        ends = [value_for(printed, end.strip(), fact.label) for end in written.split("..", 1)]
        if ends[0].figure.value > ends[-1].figure.value:
            raise InputError(f"the range {written} runs downward; write the lower value first")
        if printed in settings:
            raise InputError(f"{fact.label} is given twice")
        settings[printed] = Setting(fact, printed, *ends)
    if sum(setting.up_to is not None for setting in settings.values()) > 1:
        raise InputError("only one change can be a range")
    return list(settings.values())


def value_for(printed: Figure, written: str, label: str) -> Value:
    token = written.lower().translate(_SIGNS)
    token = "0" + token if token.startswith(".") else token
    if printed.dice:
        dice = read_dice(token)
        if dice is None or not (dice.number and dice.sides):
            raise InputError(f'{label} is {printed.written}, so it takes dice, and "{written}" is none')
        return Value(printed._replace(value=dice.average, dice=dice[:2]), token.replace("-", "−"))
    number = read_number(token) if re.fullmatch(NUMERAL, token) or token in FRACTIONS else None
    if number is None or number.dice:
        raise InputError(f'{label} is {printed.written}, so it takes a number, and "{written}" is none')
    if number.places == _FRACTION and token in FRACTIONS:
        words = written_like(printed, number.value) if printed.places == _FRACTION else token
        return Value(printed._replace(value=number.value), words)
    is_named = printed.places == _FRACTION and number.value in FRACTIONS.values()
    style = printed if is_named else printed._replace(places=number.places)
    words = written_like(style, number.value)
    if not is_named and printed.form == "times" and number.places > 2:
        words = words[0] + token.lstrip("×÷")
    # "One" is no figure to the checker, so the number would be lost.
    return Value(style._replace(value=number.value), "1" if words.lower() == "one" else words)


def source_named(name: str, rulebook: Rulebook) -> tuple[Fact, Figure]:
    """The one printed fact that `impact` would take the name for."""
    named = _named(name, rulebook)
    printed = [fact for fact in named if fact.figure]
    words = _terms(name)
    exact = [fact for fact in printed if _terms(" ".join(fact.scope.values())) <= words]
    copied = [_original(fact) for fact in named if fact.is_copy]
    sources = {fact.figure: fact for fact in exact or printed or copied if fact.figure}
    if not sources:
        inputs = dict.fromkeys(source.label for fact in named for source in fact.sources())
        cause = f"{named[0].label} is derived" if len(named) == 1 else f'"{name}" names derived figures'
        raise InputError(cause + f"; change an input: {_some(inputs)}" * bool(inputs))
    if len(sources) > 1:
        labels = [fact.label for fact in sources.values()]
        choices = (
            f"{pack_id(rulebook, rulebook.ids.facts[fact])} ({fact.shown})"
            if labels.count(fact.label) > 1
            else fact.label
            for fact in sources.values()
        )
        raise InputError(f'"{name}" may mean {_some(choices)}; name one')
    ((figure, fact),) = sources.items()
    return fact, figure


def _named(name: str, rulebook: Rulebook) -> list[Fact]:
    facts = rulebook.claims.facts
    if name.startswith("facts/"):
        found = [fact for fact, own in rulebook.ids.facts.items() if name in (own, pack_id(rulebook, own))]
    else:
        words, values = _terms(name) - {"fact"}, rulebook.remember(Values)
        found = []
        for key, quantity in values.quantities.items():
            names = [each for each in (_terms(quantity.name), _terms(key)) if each <= words]
            for fact in values.settled(key, {}) if names else ():
                scope = _terms(" ".join([*fact.scope, *fact.scope.values()]))
                found += [fact] * any(words <= each | scope for each in names)
    if found:
        return found
    labels = {fact.label.lower().replace(",", ""): fact.label for fact in facts if fact.figure}
    likely = nearest(name.lower(), labels)
    hint = f'did you mean "{labels[likely]}"?' if likely else "name a quantity, with the words of its scope"
    if faults := rulebook.model.tables.faults:
        hint += f" (a value is in mid-edit at {faults[0][0].span.path}:{faults[0][0].span.line})"
    raise InputError(f'the books decide no number called "{name}"; {hint}')


def _original(fact: Fact) -> Fact:
    return fact if fact.figure else _original(fact.inputs[0])


def _terms(text: str) -> set[str]:
    return {*stems(text), *re.findall(r"\d+", text)}


def _some(labels: Iterable[str]) -> str:
    every = [f'"{label}"' for label in labels]
    return " or ".join(every[:_NAMED]) + f" ({len(every) - _NAMED:,} more)" * (len(every) > _NAMED)
