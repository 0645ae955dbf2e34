"""The books' facts, as printed or with some printed numbers replaced. No text is read again."""

import ast
from collections.abc import Mapping
from copy import copy
from dataclasses import replace

from terhia_lint.balance.records import Band
from terhia_lint.language.numbers import decimal
from terhia_lint.model.facts.records import Fact, Scope
from terhia_lint.model.facts.store import Facts, HeldBack
from terhia_lint.model.figures import Figure
from terhia_lint.model.formulas.evaluation import Evaluation, Missing
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.rulebook import Rulebook

NOTHING_GIVEN: dict[str, Figure] = {}


class Values(Facts):
    """A store of its own, so that what targets derive or lack changes neither the pack nor other findings."""

    def __init__(self, rulebook: Rulebook) -> None:
        vars(self).update(vars(rulebook.model.facts))
        self.rulebook = rulebook
        self.derived, self._worked, self._within = dict(self.derived), dict(self._worked), {}
        self.lacking = set(self.lacking)
        self.bands: dict[object, Band] = {}  # as read with these values
        self._figures: Mapping[Figure, Figure] = {}
        self._facts: dict[Fact, Fact] = {}

    def supposing(self, figures: Mapping[Figure, Figure]) -> "Values":
        """With each key's value in its place. What rests on none of them is not worked out again."""
        other = copy(self)
        other._figures = figures
        texts = {figure.text for figure in figures}
        other._facts = {
            fact: replace(fact, value=new.value, shown=decimal(new.value), figure=new, _sources=None)
            for facts in self.printed.values()
            for fact in facts
            if fact.figure and fact.figure.text in texts and (new := figures.get(fact.figure))
        }
        stands = other._facts.keys().isdisjoint
        other.derived = {key: fact for key, fact in self.derived.items() if stands(fact.sources())}
        other._worked = {key: fact for key, fact in self._worked.items() if fact and stands(fact.sources())}
        other._within, other.bands = {}, {}
        return other

    def figure(self, printed: Figure) -> Figure:
        return self._figures.get(printed, printed) if self._figures else printed

    def fact(self, printed: Fact) -> Fact:
        return self._facts.get(printed, printed)

    def stated(self, quantity: Quantity, scope: Scope) -> list[Fact]:
        facts = super().stated(quantity, scope)
        return list(map(self.fact, facts)) if self._facts else facts

    def settled(self, key: str, scope: Scope) -> list[Fact]:
        """The facts of a quantity for one scope; none while they are in mid-edit."""
        try:
            found = self.within(self.quantities[key], {name: (member,) for name, member in scope.items()})
        except HeldBack:
            return []
        return list(map(self.fact, found))

    def work_out(
        self, key: str, name: str, tree: ast.expr, scope: Scope, given: Mapping[str, Figure] = NOTHING_GIVEN
    ) -> Fact | None:
        """None where the formula does not apply. Raises HeldBack."""
        evaluation = Evaluation(self, given)
        try:
            exact, rounded, working, *_ = evaluation.number(tree, scope)
        except (Missing, ZeroDivisionError):
            return None
        inputs = tuple(dict.fromkeys(evaluation.inputs))
        last = evaluation.inputs[-1] if inputs else None
        if (
            last
            and last.value == exact
            and not any(sign in working for sign in ("+", " − ", "×", "÷", "round"))
        ):
            return last  # the formula only picks it, and its own working says more
        return Fact(key, name, scope, exact, decimal(exact), None, inputs, working, rounded)
