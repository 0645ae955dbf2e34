"""Links to what is one step from another link: so many of it, half of it, or it and a modifier."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from terhia_lint.claims.likely.asking import Asking
from terhia_lint.claims.likely.links import FACTORS, Link, Signs, Step
from terhia_lint.claims.likely.measures import Measures
from terhia_lint.claims.likely.words import NO_WORDS, Worded, Words, topics
from terhia_lint.language.numbers import decimal
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact

_TWO = ("twice", "twin", "double", "doubled", "both", "pair", "couple")
_HALF = ("halve", "halved", "halving")
_OPERATORS = {"+": "+", "plus": "+", "×": "×", "time": "×", "per": "×", "each": "×", "-": "−", "minus": "−"}
_NAMING = ("its name said", "its owner said", "capitals there", "same paragraph", "a word in its phrase")
_MOST_MODIFIERS = 3
_REACH = 3  # tokens


class _Operand(NamedTuple):
    value: Fraction
    words: Words  # what it counts or is labelled
    signs: tuple[str, ...]
    inputs: tuple[Fact, ...] = ()


class Steps:
    def __init__(self, asking: Asking, links: list[Link], model: Model, measures: Measures) -> None:
        self._asking = asking
        self._model = model
        self._measures = measures
        self._operands = [*map(self._operand, filter(_stands_alone, asking.others)), *self._in_words()]
        self._modifiers = list(filter(self._is_named_modifier, links))[:_MOST_MODIFIERS]

    def from_link(self, link: Link) -> Iterator[Link]:
        if len(link.values) > 1 or not link.values[0]:
            return
        operator, term = _formula(link.printed) if link.printed else ("", NO_WORDS)
        own = link.printed.near | link.printed.name if link.printed else self._words_of(link.facts[0])
        operands = [each for each in self._operands if not each.words.isdisjoint(term)]
        for operand in operands or self._declared(term):
            yield from self._worked(link, operator, operand, ("by its own formula",))
        for operand in self._operands:
            fit = (
                "of its measure"
                if not operand.words.isdisjoint(self._asking.measure)
                else "of a stranger"
                if operand.words.isdisjoint(own)
                else "of a word of its own"
            )
            is_dice = self._asking.spoken.group.shape == "d#"
            for each in "×" if operand.words == _NO_NOUN or is_dice else "×+−":
                if operand not in operands or each != operator:
                    yield from self._worked(link, each, operand, ("", fit, *operand.signs))
        for modifier in self._modifiers:
            if modifier is not link and modifier.printed and not link.kinds.isdisjoint(modifier.kinds):
                operator = "−" if modifier.printed.spoken.group.first.value < 0 else "+"
                signs = (
                    "a named modifier",
                    *(f"modifier, {sign}" for sign in _NAMING if modifier.signs.get(sign)),
                )
                yield from self._worked(link, operator, _Operand(modifier.values[0], NO_WORDS, ()), signs)

    def in_paragraph(self, here: list[Link], bases: list[Link]) -> Iterator[Link]:
        """The paragraph's rule, applied to a number of the sentence or to another of its own."""
        single = [link for link in here if len(link.values) == 1 and link.values[0]]
        factors = list(self._factors(slice(self._asking.bounds[0])))
        ours = [each.value for each in self._operands if each.words != _NO_NOUN and each.value]
        for link in single:
            assert link.printed
            shape = link.printed.spoken.group.shape
            if shape not in FACTORS and not any(link is base for base in bases):
                yield from self.from_link(link)
            for word, by in factors:
                yield from self._worked(link, "×", _Operand(by, _NO_NOUN, ()), (f"{word} in its paragraph",))
            for value in ours:
                yield from self._applied(link, shape, value, "to ours")
            for other in single:
                if other is not link and other.printed and other.printed.spoken.group.shape not in FACTORS:
                    yield from self._paired(link, shape, other)

    def _applied(self, link: Link, shape: str, to: Fraction, whose: str) -> Iterator[Link]:
        shown = decimal(to)
        if shape in FACTORS:
            scale, sign = (Fraction(1, 100), "%") if shape == "#%" else (Fraction(1), "")
            yield from self._taken(
                link, f"{shown} × {{}}{sign}", (to * scale).__mul__, ("a factor", f"a factor {whose}")
            )
        else:
            yield from self._taken(link, f"{shown} − {{}}", to.__sub__, (f"taken {whose}",))
            if not to % link.values[0]:
                yield from self._taken(link, f"{shown} ÷ {{}}", to.__truediv__, (f"dividing {whose}",))
            if not link.values[0] % to:
                yield from self._taken(link, f"{{}} ÷ {shown}", (1 / to).__mul__, (f"divided {whose}",))

    def _paired(self, link: Link, shape: str, other: Link) -> Iterator[Link]:
        if shape in FACTORS:
            yield from self._applied(link, shape, other.values[0], "to its neighbour")
            return
        assert link.printed and other.printed
        measure, theirs = link.printed.unit | link.printed.label, other.printed.unit | other.printed.label
        signs = (
            "a pair",
            "a pair of one measure" if measure & theirs else "a pair of two measures",
            *["a pair in one sentence"] * (link.printed.sentence == other.printed.sentence),
            *["a pair, the other named"] * (not self._asking.said.isdisjoint(other.printed.phrase)),
        )
        operand = _Operand(other.values[0], NO_WORDS, ())
        for operator in "×+−":
            yield from self._worked(link, operator, operand, signs)

    def explaining(self, link: Link, others: list[Link]) -> Iterator[Link]:
        """Steps that nothing in the sentence calls for. They can only show that a number may be right."""
        if len(link.values) > 1:
            return
        base, value = link.values[0], self._asking.exact
        operands = [each.value for each in self._operands]
        steps = {
            "twice or half": value in (2 * base, base / 2) or 2 * value + 1 == base,
            "a multiple": base > 1 and value % base == 0,
            "its square": value == base * base,
            "the rest": base + value in operands,
            "a quotient": any(base * value == each or base == value * each for each in operands),
            "with a modifier": any(
                each is not link and each.values == (abs(value - base),)
                for each in (*others, *self._modifiers)
            ),
        }
        if value != base and any(steps.values()):
            signs = {f"could be {step}": 1.0 for step, holds in steps.items() if holds}
            yield Link({**link.signs, **signs, "explains": 1}, (value,), link.kinds)

    def _worked(self, link: Link, operator: str, operand: _Operand, signs: tuple[str, ...]) -> Iterator[Link]:
        by = operand.value
        steps = {"×": by.__mul__, "+": by.__add__, "−": (-by).__add__}
        signs = tuple(f"{operator} {sign}".strip() for sign in signs)
        return self._taken(link, f"{{}} {operator} {decimal(by)}", steps[operator], signs, operand.inputs)

    def _taken(
        self,
        link: Link,
        working: str,
        apply: Callable[[Fraction], Fraction],
        signs: tuple[str, ...],
        inputs: tuple[Fact, ...] = (),
    ) -> Iterator[Link]:
        value = apply(link.values[0])
        if value > 0 and value != link.values[0] and self._asking.is_near(float(value)):
            more: Signs = dict.fromkeys((*signs, "worked"), 1)
            yield link._replace(signs=link.signs | more, values=(value,), step=Step(working, apply, inputs))

    def _is_named_modifier(self, link: Link) -> bool:
        is_signed = bool(link.printed and link.printed.spoken.group.shape == "+#") and len(link.values) == 1
        return is_signed and any(map(link.signs.get, _NAMING))

    def _operand(self, worded: Worded) -> _Operand:
        group, passage = worded.spoken.group, worded.spoken.passage
        signs = {
            "in words": group.first.in_words,
            "before": group.at < self._asking.spoken.group.at,
            "signed": group.shape == "+#",
            "a share": group.shape == "1/#",
            "a name": group.at in self._model.context.members(passage),
            "alone": len(self._asking.others) == 1,
        }
        words = worded.unit | worded.label | topics(passage.tokens[max(0, group.at - 1) : group.at])
        return _Operand(abs(group.first.value), words, tuple(sign for sign, holds in signs.items() if holds))

    def _in_words(self) -> Iterator[_Operand]:
        for _, value in self._factors(slice(*self._asking.bounds)):
            yield _Operand(value, _NO_NOUN, ("by a word",))

    def _factors(self, part: slice) -> Iterator[tuple[str, Fraction]]:
        tokens = self._asking.spoken.passage.tokens[part]
        for words, value in ((_TWO, Fraction(2)), (_HALF, Fraction(1, 2))):
            if not set(words).isdisjoint(tokens):
                yield words[0], value

    def _declared(self, term: Words) -> Iterator[_Operand]:
        """The Rank of `15 + Rank`, for the member that the sentence names."""
        model = self._model
        for key in dict.fromkeys(
            key for word in sorted(term) for key in self._measures.quantities.get(word, ())
        ):
            quantity = model.lexicon.quantities[key]
            allowed = {name: self._asking.members(name).members for name in quantity.by}
            if quantity.formulas or not allowed or not self._asking.dimensions >= allowed.keys():
                continue
            facts = model.facts.within(quantity, allowed)
            if len(facts) == 1:
                yield _Operand(facts[0].value, term, (), (facts[0],))

    def _words_of(self, fact: Fact) -> Words:
        words = self._measures.of_quantity.get(fact.quantity)
        named = NO_WORDS.union(*(self._asking.naming.get(name, NO_WORDS) for name in fact.scope))
        return named.union(*words) if words else named


_NO_NOUN: Words = frozenset(("",))


def _formula(worded: Worded) -> tuple[str, Words]:
    """The operator and the term of `10 + Depth`, `3 × your level` and `2 coins per night`."""
    tokens, at = worded.spoken.passage.tokens, worded.spoken.group.at
    for index in range(at + 1, min(len(tokens), at + 1 + _REACH)):
        if operator := _OPERATORS.get(tokens[index]):
            return operator, topics(tokens[index + 1 : index + 2])
        if not tokens[index].isalpha():
            break
    after = worded.spoken.frame.after[:_REACH]
    if "per" in after[:-1]:
        return "×", topics([after[after.index("per") + 1]])
    if at > 1 and tokens[at - 1] in ("+", "×"):
        return tokens[at - 1], topics(tokens[at - 2 : at - 1])
    return "", NO_WORDS


def _stands_alone(worded: Worded) -> bool:
    """The three of "three-quarters" does not."""
    figure = worded.spoken.group.first
    return not (figure.in_words and figure.text.folded.startswith("-", figure.end))
