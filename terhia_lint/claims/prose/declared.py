"""Comparing a sentence's number with the declared quantities that its words name."""

from terhia_lint.claims.comparison import Comparison, compare_steps, count_disagreements, held_back, withdrawn
from terhia_lint.claims.evidence import Evidence, Question, Weight
from terhia_lint.claims.prose import derivations
from terhia_lint.claims.prose.candidates import Candidate, Claim
from terhia_lint.claims.prose.scope import own_words
from terhia_lint.claims.records import Reading
from terhia_lint.language.frames import LOOSE
from terhia_lint.language.tokens import CLAUSE_ENDS
from terhia_lint.language.word_classes import CHANGE_VERBS
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END, HeldBack
from terhia_lint.model.found.reading import defined_in
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import SENTENCE

_LATELY = 60  # tokens
_RIVALS = 2  # a candidate that fits this much worse than the best may still be what is meant


class Declared:
    def __init__(self, model: Model, comparison: Comparison, evidence: Evidence) -> None:
        self._model = model
        self._comparison = comparison
        self._evidence = evidence

    def judge(self, claim: Claim) -> list[Reading]:
        """A number that fits any quantity it could well be is right; otherwise the best fit speaks."""
        spoken = claim.spoken
        best: tuple[Candidate, list[Reading]] | None = None
        for candidate in claim.candidates:
            if best and candidate.fit < best[0].fit - _RIVALS:
                break
            quantity = self._model.lexicon.quantities[candidate.naming.key]
            try:
                readings = self._compare(spoken, candidate, quantity)
            except HeldBack as why:
                return [held_back(figure, quantity, why) for figure in spoken.group.figures]
            if readings and not count_disagreements(readings):
                return readings
            best = best or ((candidate, readings) if readings else None)
        return self._weighed(spoken, *best) if best else []

    def _compare(self, spoken: Spoken, candidate: Candidate, quantity: Quantity) -> list[Reading]:
        passage, group, frame, _ = spoken
        if len(group.steps) > 1 and candidate.naming.firmness == LOOSE:
            return []
        if len(group.steps) > 1:
            ladders = self._comparison.ladders(quantity, passage, group, candidate.allowed)
            judged = (
                compare_steps(group, facts, quantity)
                for facts in ladders
                if self._suits(spoken, quantity, facts[0])
            )
            return min(filter(None, judged), key=count_disagreements, default=[])
        facts = self._model.facts.within(quantity, candidate.allowed)
        if frame.end:
            ends = [fact for fact in facts if fact.scope.get(END) == frame.end]
            facts = ends or (facts if len({fact.value for fact in facts}) > 1 else [])
        if not self._suits(spoken, quantity, facts):
            return []
        terms = self._model.lexicon.vocabulary.terms[quantity.key]
        if terms.plus:
            facts = derivations.modified(facts, terms, passage, group.at, self._model)
        readings = compare_steps(group, [facts], quantity)
        if group.is_single and count_disagreements(readings):
            worked = derivations.summed(quantity, terms, passage, group.at, candidate.allowed, self._model)
            if worked := worked or derivations.shares(facts, passage, group.at):
                either = compare_steps(group, [worked], quantity)
                return [reading._replace(certain=False) for reading in either]
        return readings

    def _suits(self, spoken: Spoken, quantity: Quantity, facts: list[Fact]) -> bool:
        """Where the profile gives no shape, the facts do: Hull +2 is a bonus, and no Hull."""
        if not facts or self._model.lexicon.vocabulary.terms[quantity.key].shapes:
            return bool(facts)
        form = spoken.group.first.form
        form = "signed" if spoken.frame.relation == "change" and form == "plain" else form
        is_size = spoken.group.shape == "#×#"
        return not is_size and any(form == (fact.figure.form if fact.figure else "plain") for fact in facts)

    def weight(self, spoken: Spoken, candidate: Candidate) -> Weight:
        """What the sentence would count for against the rule."""
        passage, group = spoken[:2]
        quantity = self._model.lexicon.quantities[candidate.naming.key]
        terms = self._model.lexicon.vocabulary.terms[quantity.key]
        names = self._evidence.names(passage, quantity) | terms.topics
        is_borrowed = any(distance > SENTENCE for distance in candidate.reach.values())
        if is_borrowed:
            own = own_words(passage, self._model.context)
            clause = self._evidence.clause(Question(passage, group, terms.labels, names | own, True))
            is_named = bool(clause.holder) and clause.stems[clause.holder[-1]] in own - names - terms.labels
            if not is_named and self._may_have_moved_on(spoken, candidate, quantity):
                return Weight("its scope is unclear")
            names |= own
        if self._sets_two_against_each_other(spoken, quantity):
            return Weight("its sentence sets two things against each other")
        labels = terms.labels | CHANGE_VERBS if spoken.frame.relation == "change" else terms.labels
        needs_holder = is_borrowed and not candidate.naming.topics
        question = Question(
            passage, group, labels, names, quantity.changes, needs_holder, candidate.naming.topics > 1
        )
        weight = self._evidence.weigh(question)
        is_scoped = len(candidate.allowed) == len(quantity.by) or len(group.steps) > 1
        return weight._replace(certain=weight.certain and is_scoped and candidate.naming.firmness > LOOSE)

    def _may_have_moved_on(self, spoken: Spoken, candidate: Candidate, quantity: Quantity) -> bool:
        """Has the text since turned to another member, or to an ability with numbers of its own?"""
        passage, group = spoken[:2]
        opening = passage.text.sentence(group.first.start)[0]
        inner = (
            end for end, _ in defined_in(passage.text) if end > len(passage.text.lead) + 1 or passage.text.row
        )
        if quantity.changes and any(opening <= end <= group.first.start for end in inner):
            return True
        return any(
            mention.direct and mention.member not in members and 0 < group.at - mention.at < _LATELY
            for dimension, members in candidate.allowed.items()
            if candidate.reach[dimension] > SENTENCE
            for mention in self._model.scopes.mentions(passage, dimension)
        )

    def _sets_two_against_each_other(self, spoken: Spoken, quantity: Quantity) -> bool:
        """`a Winter barge against a Summer crew`: what follows may depend on both."""
        passage, at = spoken.passage, spoken.group.at
        start, end = passage.bounds(at, CLAUSE_ENDS)
        if {"against", "vs", "versus", "for", "to"}.isdisjoint(passage.tokens[start:end]):
            return False
        if sum(start <= group.at < end for group in passage.groups.values()) > 1:
            return False
        specs = self._model.context.dimensions.specs
        for dimension in (name for name, spec in specs.items() if spec.ranges and name not in quantity.by):
            mentions = self._model.scopes.mentions(passage, dimension)
            if len({m.member for m in mentions if start <= m.at < end and m.direct} - {OTHER}) > 1:
                return True
        return False

    def _weighed(self, spoken: Spoken, candidate: Candidate, readings: list[Reading]) -> list[Reading]:
        weight = self.weight(spoken, candidate)
        if weight.doubt:
            return [withdrawn(reading, weight.doubt) for reading in readings]
        quantity = self._model.lexicon.quantities[candidate.naming.key]
        readings = [reading._replace(certain=reading.certain and weight.certain) for reading in readings]
        return self._comparison.with_scope_doubts(
            readings, quantity, spoken.passage, spoken.group, candidate.allowed, candidate.reach
        )
