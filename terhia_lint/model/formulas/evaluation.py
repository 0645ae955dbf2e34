"""Working out a formula with exact fractions, once from unrounded and once from rounded inputs."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import ceil, floor
from typing import TYPE_CHECKING, Any, NamedTuple

from terhia_lint.language.dice import chance_of
from terhia_lint.language.numbers import decimal
from terhia_lint.model.facts.records import Fact, Scope
from terhia_lint.model.figures import Figure

if TYPE_CHECKING:
    from terhia_lint.model.facts.store import Facts

_SUM, _PRODUCT, _ATOM = range(3)
_LARGEST = 10**30
_OPERATORS: dict[type, tuple[Callable[[Fraction, Fraction], Fraction], str, int]] = {
    ast.Add: (operator.add, "+", _SUM),
    ast.Sub: (operator.sub, "−", _SUM),
    ast.Mult: (operator.mul, "×", _PRODUCT),
    ast.Div: (operator.truediv, "÷", _PRODUCT),
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Missing(Exception):
    """The books give no value for something that the formula needs in this scope."""


class Value(NamedTuple):
    exact: Fraction
    rounded: Fraction
    working: str
    binding: int = _ATOM
    dice: tuple[int, int] | None = None  # count and sides, when the books print it as dice

    def inside(self, binding: int) -> str:
        return self.working if self.binding >= binding else f"({self.working})"


@cache
def _constant(number: float) -> Value:
    value = Fraction(str(number))
    return Value(value, value, decimal(value))


def _combine(kind: type, left: Value, right: Value) -> Value:
    apply, sign, binding = _OPERATORS[kind]
    if right.working == ("0" if binding == _SUM else "1"):
        return left
    exact = apply(left.exact, right.exact)
    if left.working == "100" and kind is ast.Mult:  # a percentage, which its sign explains
        return right._replace(exact=exact, rounded=apply(left.rounded, right.rounded))
    if abs(exact.numerator) + exact.denominator > _LARGEST:
        raise Missing
    unrounded = left.exact is left.rounded and right.exact is right.rounded
    working = f"{left.inside(binding)} {sign} {right.inside(binding + (kind in (ast.Sub, ast.Div)))}"
    return Value(exact, exact if unrounded else apply(left.rounded, right.rounded), working, binding)


_PLAIN_FUNCTIONS: dict[str, tuple[Callable[..., Fraction], str]] = {
    "floor": (lambda value: Fraction(floor(value)), "{} rounded down"),
    "ceil": (lambda value: Fraction(ceil(value)), "{} rounded up"),
    "min": (min, "the least of {}"),
    "max": (max, "the greatest of {}"),
}


class Evaluation:
    def __init__(self, facts: Facts, captures: Mapping[str, Figure]) -> None:
        self._facts = facts
        self._captures = captures
        self.inputs: list[Fact] = []
        self.used: set[str] = set()

    def number(self, node: ast.expr, scope: Scope) -> Value:
        if isinstance(node, ast.Name):
            return self._named(node.id, scope)
        if isinstance(node, ast.BinOp):
            return _combine(type(node.op), self.number(node.left, scope), self.number(node.right, scope))
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            return _constant(node.value)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return self._call(node.func.id, node, scope)
        if isinstance(node, ast.IfExp):
            return self.number(node.body if self._holds(node.test, scope) else node.orelse, scope)
        if isinstance(node, ast.UnaryOp):
            value = self.number(node.operand, scope)
            return Value(-value.exact, -value.rounded, f"−{value.inside(_ATOM)}")
        raise Missing

    def _named(self, name: str, scope: Scope, fixed: tuple[str, ...] = ()) -> Value:
        quantity = self._facts.quantities.get(name)
        if figure := self._captures.get(name):
            written = f"{figure.written} {quantity.unit if quantity else ''}".rstrip()
            return Value(figure.value, figure.value, written, dice=figure.dice)
        if quantity is None:
            if scope.get(name, "").isdecimal():  # a numbered member, such as a phase
                return _constant(int(self._member(name, scope)))
            raise Missing
        if any(dimension not in scope for dimension in quantity.by):
            scope = {**self._facts.dimensions.implied(scope, self.used), **scope}
        fact = self._facts.value(name, scope)
        self.used.update(
            dimension for dimension in (fact.scope if fact else quantity.by) if dimension not in fixed
        )
        if fact is None:
            raise Missing
        self.inputs.append(fact)
        dice = fact.figure.dice if fact.figure else None
        shown = fact.shown if dice else decimal(fact.value)
        rounded = fact.value if fact.rounded is None else fact.rounded
        return Value(
            fact.value, rounded, f"{shown} {quantity.unit}".rstrip(), _ATOM if fact.value >= 0 else _SUM, dice
        )

    def _member(self, dimension: str, scope: Scope) -> str:
        member = scope.get(dimension) or self._facts.dimensions.implied(scope, self.used).get(dimension)
        if member is None:
            raise Missing
        self.used.add(dimension)
        return member

    def _member_meant(self, node: ast.expr, dimension: str, scope: Scope) -> str:
        members = self._facts.dimensions.choices(dimension)
        if isinstance(node, ast.Constant):
            return str(node.value)
        name = node.id if isinstance(node, ast.Name) else ""
        if name == "last" and members:
            return members[-1]
        if name == "previous" and self._member(dimension, scope) in members[1:]:
            return members[members.index(self._member(dimension, scope)) - 1]
        return self._member(name, scope)

    def _holds(self, node: ast.expr, scope: Scope) -> bool:
        if isinstance(node, ast.BoolOp):
            return (all if isinstance(node.op, ast.And) else any)(
                self._holds(part, scope) for part in node.values
            )
        if not isinstance(node, ast.Compare):
            return bool(self.number(node, scope).exact)
        left, right, kind = node.left, node.comparators[0], type(node.ops[0])
        if isinstance(left, ast.Name) and left.id in self._facts.dimensions.members:
            options = right.elts if isinstance(right, ast.Tuple) else [right]
            member = self._member(left.id, scope)
            return (member in [self._member_meant(option, left.id, scope) for option in options]) != (
                kind is ast.NotEq
            )
        if kind not in _COMPARISONS:
            raise Missing
        return _COMPARISONS[kind](self.number(left, scope).exact, self.number(right, scope).exact)

    def _call(self, name: str, call: ast.Call, scope: Scope) -> Value:
        if name in self._facts.quantities and not call.args:
            fixed = {
                key.arg: self._member_meant(key.value, key.arg, scope) for key in call.keywords if key.arg
            }
            return self._named(name, {**scope, **fixed}, tuple(fixed))
        if name == "first":
            for option in call.args[:-1]:
                if value := self._attempt(option, scope):
                    return value
            return self.number(call.args[-1], scope)
        if name in ("low", "high"):
            return self.number(call.args[0], {**scope, "end": name})
        if name in ("sum", "mean", "count", "index"):
            return self._over(name, call, scope)
        if name in ("listed", "citing", "entries"):
            words = [str(argument.value) for argument in call.args if isinstance(argument, ast.Constant)]
            self.used.update(scope)
            if (count := self._facts.counting.count(name, words, scope)) is None:
                raise Missing
            return _constant(count)
        return self._function(name, [self.number(argument, scope) for argument in call.args])

    def _function(self, name: str, values: list[Value]) -> Value:
        if name == "sides" and values[0].dice:
            return _constant(values[0].dice[1])
        if name == "chance" and values[0].dice:
            chance = chance_of(values[0].dice, values[0].exact, values[1].exact)
            if chance is None:
                raise Missing
            rolled = f"a {values[0].working}" if values[0].working[0] == "d" else values[0].working
            return Value(chance, chance, f"the chance of {values[1].inside(_ATOM)} or more on {rolled}")
        if name not in _PLAIN_FUNCTIONS:
            raise Missing
        apply, template = _PLAIN_FUNCTIONS[name]
        working = template.format(" and ".join(value.inside(_ATOM) for value in values))
        return Value(apply(*(v.exact for v in values)), apply(*(v.rounded for v in values)), working, _SUM)

    def _attempt(self, node: ast.expr, scope: Scope) -> Value | None:
        known = len(self.inputs)
        try:
            return self.number(node, scope)
        except Missing:
            # A quantity that the books decide nowhere is unknown, which is not the same as not applying.
            if isinstance(node, ast.Name) and node.id in self._facts.lacking:
                raise
            del self.inputs[known:]
            return None

    def _over(self, name: str, call: ast.Call, scope: Scope) -> Value:
        dimension = ast.unparse(call.args[-1])
        members = self._facts.dimensions.choices(dimension)
        if name == "index":
            if self._member(dimension, scope) not in members:
                raise Missing
            return _constant(members.index(self._member(dimension, scope)) + 1)
        if name == "count" and members:
            return _constant(len(members))
        was_used = dimension in self.used
        values = [v for member in members if (v := self._attempt(call.args[0], {**scope, dimension: member}))]
        if not was_used:
            self.used.discard(dimension)
        if not values:
            raise Missing
        total = values[0]
        for value in values[1:]:
            total = _combine(ast.Add, total, value)
        return total if name == "sum" else _combine(ast.Div, total, _constant(len(values)))
