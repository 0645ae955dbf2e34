"""The facts that the books print, and those that formulas derive from them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, product

from terhia_lint.language.numbers import decimal, round_to
from terhia_lint.model.facts.records import Fact, Scope
from terhia_lint.model.figures import Figure
from terhia_lint.model.formulas.counting import Counting
from terhia_lint.model.formulas.evaluation import Evaluation, Missing
from terhia_lint.model.lexicon.quantities import Lexicon, Quantity
from terhia_lint.model.scope.dimensions import OTHER, Dimensions

END = "end"
ENDS = ("low", "high")
MAX_SCOPES = 2000  # combinations of members that one claim is compared with
# Dimension → the members that a claim may be about. A dimension that is left out is open.
Allowed = Mapping[str, tuple[str, ...]]
_NO_CAPTURES: dict[str, Figure] = {}


class HeldBack(Exception):
    """The value rests on a place that is in mid-edit. The message says which."""


class Facts:
    def __init__(self, lexicon: Lexicon, dimensions: Dimensions, counting: Counting) -> None:
        self.quantities = lexicon.quantities
        self.dimensions = dimensions
        self.counting = counting
        self.printed: dict[str, list[Fact]] = defaultdict(list)
        self.derived: dict[object, Fact] = {}
        self.lacking: set[str] = set()  # quantities that a claim needed and no book decides
        self._held: dict[str, list[tuple[Scope, str]]] = {}
        self._by_scope: dict[tuple[str, tuple[str | None, ...]], list[Fact]] = defaultdict(list)
        self._within: dict[object, list[Fact]] = {}
        self._worked: dict[object, Fact | None] = {}

    def add(self, quantity: Quantity, scope: Scope, figure: Figure) -> Fact:
        fact = Fact(quantity.key, quantity.name, scope, figure.value, figure.written, figure)
        self.printed[quantity.key].append(fact)
        self._by_scope[quantity.key, tuple(map(scope.get, quantity.by))].append(fact)
        for dimension in quantity.by:
            # Numbered members, such as stages, are known only from the facts about them.
            if (
                scope[dimension].isdecimal()
                and dimension != "step"
                and scope[dimension] not in self.dimensions.members[dimension]
            ):
                self.dimensions.members[dimension].append(scope[dimension])
                self.dimensions.members[dimension].sort(key=lambda member: (len(member), member))
        return fact

    def hold(self, key: str, scope: Scope, reason: str) -> None:
        """Whatever needs this quantity within `scope` now raises HeldBack."""
        self._held.setdefault(key, []).append((scope, reason))

    def _require_settled(self, key: str, allowed: Allowed) -> None:
        for scope, reason in self._held.get(key, ()):
            if all(member in allowed.get(dimension, (member,)) for dimension, member in scope.items()):
                raise HeldBack(reason)

    def stated(self, quantity: Quantity, scope: Scope) -> list[Fact]:
        """The printed facts for exactly this scope: one, or both ends of a range."""
        return self._by_scope.get((quantity.key, tuple(map(scope.get, quantity.by))), [])

    def within(
        self, quantity: Quantity, allowed: Allowed, captures: Mapping[str, Figure] = _NO_CAPTURES
    ) -> list[Fact]:
        """Every fact that a claim with a partly known scope could be about. Call it once all are added."""
        key = (
            quantity.key,
            *allowed.items(),
            *((name, figure.text, figure.start) for name, figure in captures.items()),
        )
        if key not in self._within:
            self._within[key] = self._find(quantity, allowed, captures)
        return self._within[key]

    def _find(self, quantity: Quantity, allowed: Allowed, captures: Mapping[str, Figure]) -> list[Fact]:
        if not quantity.formulas:
            self._require_settled(quantity.key, allowed)
            if not self.printed.get(quantity.key):
                self.lacking.add(quantity.key)
                return []
            if allowed and len(allowed) == len(quantity.by):
                return [
                    fact for scope in self._scopes(quantity, allowed) for fact in self.stated(quantity, scope)
                ]
            return [
                fact
                for fact in self.printed[quantity.key]
                if all(fact.scope[dimension] in members for dimension, members in allowed.items())
            ]
        worked = (
            self._work(quantity, index, scope, captures)
            for scope in self._scopes(quantity, allowed)
            for index in range(len(quantity.formulas))
        )
        return list(dict.fromkeys(filter(None, worked)))

    def value(self, key: str, scope: Scope) -> Fact | None:
        """The one fact that a formula means by a quantity's name."""
        quantity = self.quantities[key]
        if quantity.formulas:
            return self._work(quantity, 0, scope, _NO_CAPTURES)
        if key in self._held:
            self._require_settled(key, {dimension: (member,) for dimension, member in scope.items()})
        if not self.printed.get(key):
            self.lacking.add(key)
        end = scope.get(END)
        return next((fact for fact in self.stated(quantity, scope) if fact.scope.get(END, end) == end), None)

    def member_at(self, dimension: str, number: str) -> str | None:
        ranges = self.dimensions.spec(dimension).ranges
        quantity = self.quantities.get(ranges.quantity) if ranges else None
        if quantity is None:
            return None
        for member in self.dimensions.members[dimension]:
            ends = self.stated(quantity, {dimension: member})
            if ends and ends[0].value <= Fraction(number) <= ends[-1].value:
                return member
        # The range that holds it may be the one in mid-edit, and a scope from further away would be a guess.
        return OTHER if self.has_range_held(dimension) else None

    def has_range_held(self, dimension: str) -> bool:
        ranges = self.dimensions.spec(dimension).ranges
        return ranges is not None and ranges.quantity in self._held

    def _scopes(self, quantity: Quantity, allowed: Allowed) -> Iterator[dict[str, str]]:
        choices = [allowed.get(name) or self.dimensions.choices(name) for name in quantity.by]
        for members in islice(product(*choices), MAX_SCOPES):
            yield dict(zip(quantity.by, members, strict=True))

    def _work(
        self, quantity: Quantity, index: int, scope: Scope, captures: Mapping[str, Figure]
    ) -> Fact | None:
        key = quantity.key, index, *map(scope.get, quantity.by), *captures.values()
        if key not in self._worked:
            own = {name: scope[name] for name in quantity.by if name in scope}
            self._worked[key] = self._derive(quantity, index, own, captures)
        return self._worked[key]

    def _derive(
        self, quantity: Quantity, index: int, scope: Scope, captures: Mapping[str, Figure]
    ) -> Fact | None:
        evaluation = Evaluation(self, captures)
        try:
            exact, rounded, working, *_ = evaluation.number(quantity.formulas[index].tree, scope)
        except (Missing, ZeroDivisionError):
            return None
        # A fact's scope is what its value turned out to depend on.
        used = {name: member for name, member in scope.items() if name in evaluation.used}
        identity = quantity.key, index, *used.items(), *captures.values()
        if identity not in self.derived:
            rounded = round_to(rounded, quantity.step) if quantity.step else rounded
            inputs = tuple(dict.fromkeys(evaluation.inputs))
            self.derived[identity] = Fact(
                quantity.key, quantity.name, used, exact, decimal(exact), None, inputs, working, rounded
            )
        return self.derived[identity]
