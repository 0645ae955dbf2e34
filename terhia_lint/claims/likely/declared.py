"""Links to the quantities that the profile declares, in the scope that the sentence gives them."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from math import log

from terhia_lint.claims.likely.asking import Asking
from terhia_lint.claims.likely.links import Link, Signs
from terhia_lint.claims.likely.measures import Measures
from terhia_lint.claims.likely.precedents import Precedents
from terhia_lint.claims.likely.scopes import NEEDED, Choices
from terhia_lint.claims.likely.words import NO_WORDS, VERB_ROOTS, topics
from terhia_lint.claims.prose import derivations
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.language.frames import LOOSE
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END, Allowed
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.lexicon.vocabulary import Terms

_MOST_SCOPES = 6
_MISSING = "topic missing"


class Declared:
    def __init__(self, model: Model, verdicts: Verdicts, precedents: Precedents, measures: Measures) -> None:
        self._model = model
        self._measures = measures
        self._rarity = precedents.rarity.__getitem__
        self._choices = Choices(model, verdicts, precedents)

    def links(self, asking: Asking) -> Iterator[Link]:
        measures, stated = self._measures, self._choices.stated_in(asking.text.section)
        words = measures.with_kindred(asking.measure) | asking.sentence
        keys = [
            *(key for word in sorted(words) for key in measures.quantities.get(word, ())),
            *(naming.key for naming in asking.spoken.namings),
            *(key for key, texts in stated.texts.items() if asking.text in texts),
        ]
        for key in filter(measures.of_quantity.__contains__, dict.fromkeys(keys)):
            quantity, terms = self._model.lexicon.quantities[key], self._model.lexicon.vocabulary.terms[key]
            if signs := self._by_measure(asking, terms):
                signs |= self._by_words(asking, quantity, terms) | self._by_use(asking, quantity, terms)
                yield from self._in_each_scope(asking, quantity, signs)

    def _by_measure(self, asking: Asking, terms: Terms) -> Signs:
        """None at all where the number cannot be this quantity."""
        _, group, frame, _ = asking.spoken
        shape = "+#" if frame.relation == "change" and group.shape == "#" else group.shape
        is_other_shape = bool(terms.shapes) and shape not in terms.shapes
        if is_other_shape and not (shape == "#" and "+#" in terms.shapes):
            return {}
        words = self._measures.of_quantity[terms.key]
        measure = words.nouns | words.units
        same = asking.measure & measure
        is_kin = not self._measures.with_kindred(measure).isdisjoint(asking.measure)
        if not is_kin and not self._measures.labels.isdisjoint(asking.measure):
            return {}
        about = Counter(_where_said(choices, asking) for choices in terms.about)
        if about[_MISSING] > bool(same):
            return {}
        return {
            **about,
            "declared": 1,
            "declared, noun": not asking.measure.isdisjoint(words.nouns),
            "declared, unit": not asking.measure.isdisjoint(words.units),
            "declared, rare measure": max(map(self._rarity, same), default=0),
            "declared, kindred": not same and is_kin,
            "declared, other unit": bool(asking.unit) and not is_kin,
            "declared, verb": not asking.verb.isdisjoint(words.verbs),
            "declared, noun near": not same and not asking.near.isdisjoint(words.nouns),
            "declared, noun said": not same and not asking.sentence.isdisjoint(measure),
            "declared, noun earlier": not same and not measure.isdisjoint(asking.own | asking.earlier),
            "declared, other shape": is_other_shape,
        }

    def _by_words(self, asking: Asking, quantity: Quantity, terms: Terms) -> Signs:
        rarity, words = self._rarity, self._measures.of_quantity[quantity.key]
        naming = (asking.naming.get(name, NO_WORDS) for name in quantity.by)
        known = VERB_ROOTS.union(*words, topics(terms.topics), *naming)
        strange, around, owner = asking.said - known, asking.own | asking.earlier, asking.worded.owner
        return {
            "declared, longer unit": not asking.unit <= known and not asking.unit.isdisjoint(known),
            "declared, name said": sum(sorted(map(rarity, words.name & asking.said))),
            "declared, name around": sum(sorted(map(rarity, (words.name & around) - asking.said))),
            "declared, name unsaid": max(map(rarity, words.name - asking.sentence - around), default=0),
            "declared, strange holder": bool(asking.holder) and asking.holder <= strange - asking.own,
            "declared, strange qualifier": not asking.qualifiers.isdisjoint(strange),
            "declared, its holder": bool(asking.holder) and asking.holder <= known,
            "declared, strange company": not asking.company.isdisjoint(strange),
            "declared, strange circumstance": max(map(rarity, asking.circumstance & strange), default=0),
            "declared, strange capitals": max(
                map(rarity, (asking.capitals & strange) - asking.own), default=0
            ),
            "declared, strange entry": not asking.marked.isdisjoint(strange),
            "declared, strange words": min(3, sum(sorted(map(rarity, strange & asking.phrase)))),
            "declared, strange owner": bool(owner) and owner.isdisjoint(known),
            "ruled out": not terms.unless.isdisjoint(asking.sentence | asking.tags),
            "ruled out around": not terms.unless.isdisjoint(owner),
        }

    def _by_use(self, asking: Asking, quantity: Quantity, terms: Terms) -> Signs:
        _, _, frame, namings = asking.spoken
        texts = self._choices.stated_in(asking.text.section).texts.get(quantity.key, ())
        firmness = [naming.firmness for naming in namings if naming.key == quantity.key]
        return {
            "changes": quantity.changes,
            "no words": not terms.labels,
            "limit": terms.limit and frame.relation in ("at most", "beyond"),
            "a formula": bool(quantity.formulas),
            "stated here": asking.text in texts,
            "stated in its section": bool(texts),
            "other dimension": not asking.named.issubset(quantity.by),
            "another is named": bool(namings) and not firmness,
            "named by grammar": any(each > LOOSE for each in firmness),
            "named loosely": LOOSE in firmness,
        }

    def _in_each_scope(self, asking: Asking, quantity: Quantity, signs: Signs) -> Iterator[Link]:
        choices = [self._choices.of(asking, quantity, dimension) for dimension in quantity.by]
        for chosen in islice(product(*choices), _MOST_SCOPES):
            allowed = {
                name: own.members for name, own in zip(quantity.by, chosen, strict=True) if own.members
            }
            of_scope = Counter(sign for own in chosen for sign in own.signs)
            if len(quantity.by) - len(allowed) < 2 or NEEDED not in of_scope:
                yield from self._within(asking, quantity, allowed, {**signs, **of_scope})

    def _within(self, asking: Asking, quantity: Quantity, allowed: Allowed, signs: Signs) -> Iterator[Link]:
        model, (passage, group, frame, _) = self._model, asking.spoken
        terms = model.lexicon.vocabulary.terms[quantity.key]
        facts = plain = model.facts.within(quantity, allowed)
        if not facts:
            return
        kinds = self._measures.kinds(facts[0])
        is_cited = any(
            each.figure and each.figure.text.section in asking.cited for each in facts[0].sources()
        )
        if terms.plus:
            facts = derivations.modified(facts, terms, passage, group.at, model)
        total = derivations.summed(quantity, terms, passage, group.at, allowed, model)
        part = derivations.shares(facts, passage, group.at)
        for how, own in (("", facts), ("summed", total), ("shared", part)):
            own = [fact for fact in own if not _is_its_own(asking, fact)]
            if frame.end:
                own = [fact for fact in own if fact.scope.get(END, frame.end) == frame.end]
            if values := tuple(sorted({abs(fact.value) for fact in own})):
                is_range = len(own) == 2 and all(END in fact.scope for fact in own)
                more = {
                    "declared, cited": is_cited,
                    "modified": facts is not plain,
                    "values": log(len(values)) * (not is_range),
                    how or "passed over": bool(how or total or part),
                }
                yield Link(signs | more, values, kinds, is_range, tuple(own))


def _where_said(words: frozenset[str], asking: Asking) -> str:
    for sign, said in (
        ("topic said", asking.sentence | asking.tags),
        ("topic around", asking.own | asking.earlier),
        ("topic in paragraph", asking.paragraph),
    ):
        if not words.isdisjoint(said):
            return sign
    return _MISSING


def _is_its_own(asking: Asking, fact: Fact) -> bool:
    """A sentence restates nothing in itself, nor what its paragraph has yet to say."""
    return bool(fact.figure and fact.figure.text is asking.text and fact.figure.start >= asking.extent[0])
