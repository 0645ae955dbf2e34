"""Comparing each labelled number with the facts in its scope."""

from collections.abc import Iterator
from fractions import Fraction

from terhia_lint.claims.evidence import Evidence
from terhia_lint.claims.records import HELD_BACK, Reading
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END, ENDS, Allowed, Facts, HeldBack
from terhia_lint.model.figures import Figure, stands_for, written_like
from terhia_lint.model.lasting_ids import rounded_down
from terhia_lint.model.lexicon.matching import Labelled, Match
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import HEADING, LABEL, SEGMENT, SENTENCE, SHORT_CELL, Scopes


class Comparison:
    def __init__(self, context: Context, facts: Facts, scopes: Scopes, evidence: Evidence) -> None:
        self._context = context
        self._facts = facts
        self._scopes = scopes
        self._evidence = evidence

    def judge(self, labelled: Labelled) -> list[Reading]:
        """A number that fits any quantity it could be is right; otherwise its heaviest phrase speaks."""
        passage, group, matches = labelled
        verdict: list[Reading] = []
        tried = set()
        for match in matches:
            quantity = self._facts.quantities.get(match.phrase.owner)
            if (
                quantity is None
                or match.phrase.role != "phrases"
                or (quantity.key in tried and not match.captures)
            ):
                continue
            tried.add(quantity.key)
            try:
                readings = self._judge_as(quantity, passage, group, match)
            except HeldBack as why:
                return [held_back(figure, quantity, why) for figure in group.figures]
            if readings and all(reading.state == "agrees" for reading in readings):
                # The numbers that the formula took from the sentence are borne out with it.
                return readings + [readings[0]._replace(figure=own) for own in match.captures.values()]
            verdict = verdict or readings
        return verdict

    def against_formula(self, fact: Fact) -> list[Reading]:
        """A table's cell, where its quantity also has a formula."""
        quantity = self._facts.quantities[fact.quantity]
        if fact.figure is None or not quantity.formulas:
            return []
        try:
            worked = self._facts.within(quantity, {name: (fact.scope[name],) for name in quantity.by})
        except HeldBack:
            return []
        return [_compare(fact.figure, worked, quantity)] if worked else []

    def allowed(
        self, quantity: Quantity, passage: Passage, at: int
    ) -> tuple[dict[str, tuple[str, ...]], dict[str, int]]:
        """The members in scope at a number, and how far away each dimension's were named."""
        allowed, reach = {}, {}
        for dimension in quantity.by:
            named = self._scopes.named(passage, at, dimension)
            limit = LABEL if passage.text.row and len(passage.tokens) < SHORT_CELL else SENTENCE
            if named.members and (named.reach <= limit or dimension not in quantity.close):
                allowed[dimension], reach[dimension] = named
        return allowed, reach

    def _judge_as(self, quantity: Quantity, passage: Passage, group: Group, match: Match) -> list[Reading]:
        defined = self._context.defined.get(passage.text)
        if defined and defined[0] in quantity.by:
            return []  # an entry decides its own numbers
        allowed, reach = self.allowed(quantity, passage, group.at)
        if len(group.steps) > 1:
            judged = (
                compare_steps(group, f, quantity) for f in self.ladders(quantity, passage, group, allowed)
            )
            readings = min(filter(None, judged), key=count_disagreements, default=[])
        elif not allowed.keys() >= set(quantity.needs) or (OTHER,) in allowed.values():
            return []
        else:
            captures = (
                match.captures | self._header_figure(passage) if quantity.uses_header else match.captures
            )
            readings = compare_steps(group, [self._facts.within(quantity, allowed, captures)], quantity)
        if count_disagreements(readings):
            doubt, certain = self._evidence.of_phrase(quantity, passage, group, match.phrase)
            if doubt:
                return [withdrawn(reading, doubt) for reading in readings]
            readings = [reading._replace(certain=certain) for reading in readings]
            return self.with_scope_doubts(readings, quantity, passage, group, allowed, reach)
        return readings

    def _header_figure(self, passage: Passage) -> dict[str, Figure]:
        header = column_header(passage.text)
        groups = self._context.passage_index.passage(header).groups if header else {}
        return {"header": groups[min(groups)].first} if groups else {}

    def ladders(
        self, quantity: Quantity, passage: Passage, group: Group, allowed: Allowed
    ) -> Iterator[list[list[Fact]]]:
        """Each way to lay a ladder along one of the quantity's dimensions: the facts for every step."""
        count = len(group.steps)
        for dimension in quantity.by:
            others = {name: members for name, members in allowed.items() if name != dimension}
            if any(OTHER in members for members in others.values()):
                continue
            if any(name not in others and name != dimension for name in quantity.needs):
                continue
            listed = self._scopes.ladder(passage, group.at, dimension, count)
            members = (
                listed or self._facts.dimensions.choices(dimension) or [str(n + 1) for n in range(count)]
            )
            if len(members) > 2 * count:
                continue
            steps = [self._facts.within(quantity, {**others, dimension: (member,)}) for member in members]
            steps = [facts for facts in steps if facts]
            if len(steps) > count > 2:
                # `1 / 2 / 3` may stand for 1 / 1 / 2 / 3.
                values = [[fact.value for fact in facts] for facts in steps]
                steps = [facts for at, facts in enumerate(steps) if not at or values[at] != values[at - 1]]
            if (
                len(steps) == count
                and (listed or count > 2 or len(members) == 2)
                and any(dimension in fact.scope for fact in steps[0])
                # Steps that were merged and are still open in another dimension would fit by chance.
                and (len(members) == count or len(quantity.by) == len(others) + 1 or _is_settled(steps))
            ):
                yield steps

    def with_scope_doubts(
        self,
        readings: list[Reading],
        quantity: Quantity,
        passage: Passage,
        group: Group,
        allowed: Allowed,
        reach: dict[str, int],
    ) -> list[Reading]:
        """Withdraw or soften a disagreement whose scope may be misread."""
        inherited = [name for name in allowed if reach[name] > SEGMENT]
        if group.is_single and inherited:
            # The paragraph may have moved on to another member that it names.
            wider = {
                name: (*members, *(m.member for m in self._scopes.mentions(passage, name)))
                if name in inherited
                else members
                for name, members in allowed.items()
            }
            if any(agrees(group.first, fact) for fact in self._facts.within(quantity, wider)):
                return [withdrawn(readings[0], "its scope is unclear")]
        open_scope = group.is_single and len({fact.value for fact in readings[0].facts}) > 1
        guessed = (
            any(reach[name] == HEADING for name in quantity.needs if name in reach) and not passage.text.row
        )
        if quantity.probable or open_scope or (guessed and passage.text.kind == "item"):
            return [reading._replace(certain=False) for reading in readings]
        return readings


def _is_settled(steps: list[list[Fact]]) -> bool:
    return all(
        len({(fact.scope.get(END), fact.value) for fact in facts})
        == len({fact.scope.get(END) for fact in facts})
        for facts in steps
    )


def held_back(figure: Figure, quantity: Quantity, why: HeldBack) -> Reading:
    return Reading(figure, "unread", HELD_BACK, quantity.name, note=f"not compared, because {why}")


def withdrawn(reading: Reading, why: str) -> Reading:
    if reading.state == "agrees":
        return reading
    return Reading(reading.figure, "unread", "fact", reading.name, note=f"not compared, because {why}")


def count_disagreements(readings: list[Reading]) -> int:
    return sum(reading.state == "disagrees" for reading in readings)


def agrees(figure: Figure, fact: Fact) -> bool:
    if figure.value is fact.value:
        return True
    if fact.figure is None:
        is_cut = figure.form == "plain" and figure.value == -fact.value
        return is_cut or stands_for(figure, fact.value, fact.rounded)
    if (figure.dice and fact.figure.dice) or fact.figure.form == "times":
        return figure.value == fact.value
    # "A cut of 2" restates "−2".
    unsigned = figure.form == "plain" and fact.figure.form == "signed" and figure.value == -fact.value
    if (
        figure.about
        or fact.figure.about
        or figure.dice
        or fact.figure.dice
        or figure.places < fact.figure.places < 6
    ):
        return stands_for(figure._replace(about=figure.about or fact.figure.about), fact.value)
    return unsigned or figure.value == fact.value


def compare_steps(group: Group, facts_by_step: list[list[Fact]], quantity: Quantity | str) -> list[Reading]:
    """`quantity` is only a name where no profile declares it."""
    readings = []
    for step, facts in zip(group.steps, facts_by_step, strict=True):
        ranged = any(END in fact.scope for fact in facts)
        if not facts or (len(step) == 2 and not ranged and len(facts) == 1 and group.shape != "#×#"):
            return []
        if len(step) == 1 and ranged and _lies_between(step[0], facts):
            readings.append(
                Reading(step[0], "agrees", "fact", _name(quantity), tuple(facts), "it is in the range")
            )
            continue
        for end, figure in zip(ENDS, step, strict=False):
            fitting = [fact for fact in facts if len(step) == 1 or fact.scope.get(END, end) == end]
            readings.append(_compare(figure, fitting, quantity))
    return readings


def _lies_between(figure: Figure, facts: list[Fact]) -> bool:
    lows = [fact for fact in facts if fact.scope.get(END) == ENDS[0]]
    highs = [fact for fact in facts if fact.scope.get(END) == ENDS[1]]
    return any(low.value <= figure.value <= high.value for low, high in zip(lows, highs, strict=False))


def _name(quantity: Quantity | str) -> str:
    return quantity if isinstance(quantity, str) else quantity.name


def _compare(figure: Figure, facts: list[Fact], quantity: Quantity | str) -> Reading:
    worked = "count" if isinstance(quantity, Quantity) and quantity.counts else "formula"
    for fact in facts:
        if agrees(figure, fact):
            method = "fact" if fact.figure else worked
            return Reading(figure, "agrees", method, _name(quantity), (fact,))
    if not figure.places and len(facts) == 2 and (whole := rounded_down(facts).get(facts[0])):
        facts = [whole] if whole.value != facts[0].value else facts
    method = "fact" if all(fact.is_copy for fact in facts) else worked
    values: set[Fraction] = {fact.value for fact in facts}
    expected = _to_write(figure, facts[0]) if len(values) == 1 else None
    return Reading(figure, "disagrees", method, _name(quantity), tuple(facts), "", expected)


def _to_write(figure: Figure, fact: Fact) -> str | None:
    """Nothing, where more than the token must change: dice for a flat figure, a bonus for a multiplier."""
    if figure.dice:
        return fact.shown if fact.figure and fact.figure.dice else None
    if fact.figure and (fact.figure.form == "times") != (figure.form == "times"):
        return None
    return written_like(figure, fact.value)
