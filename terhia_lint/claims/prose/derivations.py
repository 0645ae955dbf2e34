"""One step from a fact: so many of a thing, a share of it, or a base with a named modifier."""

from fractions import Fraction
from itertools import product

from terhia_lint.language.numbers import decimal
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER
from terhia_lint.language.word_classes import root
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END, Allowed
from terhia_lint.model.figures import Figure
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.lexicon.vocabulary import Terms, label_of
from terhia_lint.model.passages import Group, Passage

_PAIRS = {"pair": 2, "couple": 2, "both": 2, "dozen": 12, "one": 1}
_COUNT_REACH = 4  # tokens: "four stacks of Burning"
_BETWEEN_PARTS = frozenset((",", "and", "plus", "with"))


def count_before(passage: Passage, name_at: int) -> int:
    """How many of the thing named at `name_at`: "two barges", "a pair of old barges"."""
    for index in range(name_at - 1, max(-1, name_at - 1 - _COUNT_REACH), -1):
        word = passage.tokens[index]
        if word in _PAIRS:
            return _PAIRS[word]
        if word == NUMBER:
            figure = passage.groups[index].first
            is_compound = passage.text.folded.startswith("-", figure.end)  # "three-quarters"
            return (
                int(figure.value)
                if figure.in_words and figure.value.denominator == 1 and not is_compound
                else 1
            )
        if not word.isalpha() or word in _BETWEEN_PARTS:
            break
    return 1


def total(parts: list[tuple[int, Fact]]) -> Fact:
    first = parts[0][1]
    working = " + ".join(f"{count} × {fact.shown}" if count > 1 else fact.shown for count, fact in parts)
    value = sum((count * fact.value for count, fact in parts), Fraction(0))
    names = ", ".join(" ".join((str(count), *fact.scope.values())) for count, fact in parts)
    scope = {"of": names} | ({END: first.scope[END]} if END in first.scope else {})
    inputs = tuple(dict.fromkeys(fact for _, fact in parts))
    return Fact(f"{first.quantity}_total", first.name, scope, value, decimal(value), None, inputs, working)


def summed(
    quantity: Quantity, terms: Terms, passage: Passage, at: int, allowed: Allowed, model: Model
) -> list[Fact]:
    """Of `two barges and a skiff`, where the sentence counts the things that have the quantity."""
    start = passage.bounds(at, CLAUSE_ENDS)[0]
    for dimension in allowed:
        mentions = [
            mention
            for mention in model.scopes.mentions(passage, dimension)
            if start <= mention.at < at and mention.member in allowed[dimension] and mention.end <= at
        ]
        counts = [count_before(passage, mention.at) for mention in mentions]
        if mentions and (max(counts) > 1 or len({mention.member for mention in mentions}) > 1):
            each = [model.facts.within(quantity, {**allowed, dimension: (m.member,)}) for m in mentions]
            if all(len({fact.value for fact in facts}) == 1 for facts in each):
                return [total([(count, facts[0]) for count, facts in zip(counts, each, strict=True)])]
    # "Four crossings come to 12 pence", of a fare that is about a crossing.
    topics = (index for index in range(start, at) if passage.tokens[index] in terms.topics)
    count = max((count_before(passage, index) for index in topics), default=1)
    return [total([(count, fact)]) for fact in model.facts.within(quantity, allowed) if count > 1]


def shares(facts: list[Fact], passage: Passage, at: int) -> list[Fact]:
    """Of `240, half its Hull` and `half its Hull is 240`."""
    start, end = passage.bounds(at, CLAUSE_ENDS)
    groups = (passage.groups[index] for index in range(start, end) if passage.tokens[index] == NUMBER)
    parts = [group.first for group in groups if group.shape == "1/#" and _is_share(passage, group, at)]
    return [
        _worked(fact, "share", fact.value * part.value, f"{fact.shown} × {part.written}", part.written, ())
        for part, fact in product(parts[:1], facts)
    ]


def _is_share(passage: Passage, group: Group, at: int) -> bool:
    if passage.tokens[group.at + 1 : group.at + 2] != ["of"] and group.first.value != Fraction(1, 2):
        return False  # "the fifth" is an ordinal
    is_of = passage.text.folded.startswith((" of ", " its ", " the ", " their ", " your "), group.first.end)
    return is_of and 0 < abs(group.at - at) <= 2 * _COUNT_REACH


def modified(facts: list[Fact], terms: Terms, passage: Passage, at: int, model: Model) -> list[Fact]:
    """With each of the quantity's modifiers that the sentence names. None named leaves them as they are."""
    start, end = passage.bounds(at, CLAUSE_ENDS)
    said = set(map(root, passage.tokens[start:end]))
    for name in terms.plus:
        other = model.lexicon.vocabulary.terms.get(name)
        modifier: Fact | Figure | None = None
        if other is None:
            modifier = _signed_after(passage, label_of(name)[-1:], range(start, end), at)
        elif other.about and not said.isdisjoint(other.about[0]):
            modifier = model.facts.value(name, {})
        if modifier:
            inputs = (modifier,) if isinstance(modifier, Fact) else ()
            step = f"{'−' if modifier.value < 0 else '+'} {decimal(abs(modifier.value))}"
            facts = [
                _worked(
                    fact,
                    name,
                    fact.value + modifier.value,
                    f"{fact.shown} {step}",
                    decimal(modifier.value),
                    inputs,
                )
                for fact in facts
                if END not in fact.scope
            ]
    return facts


def _signed_after(passage: Passage, label: tuple[str, ...], within: range, at: int) -> Figure | None:
    for index in within:
        group = passage.groups.get(index)
        is_modifier = group and index != at and group.shape == "+#"
        if group and is_modifier and not set(label).isdisjoint(passage.tokens[max(0, index - 3) : index + 2]):
            return group.first
    return None


def _worked(fact: Fact, how: str, value: Fraction, working: str, by: str, more: tuple[Fact, ...]) -> Fact:
    key, scope = f"{fact.quantity}_with_{how.lower()}", {**fact.scope, how: f"({by})"}
    return Fact(key, fact.name, scope, value, decimal(value), None, (fact, *more), working)
