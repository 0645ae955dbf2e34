"""The words that measure the same thing: by the lexicon, and in plain English."""

from collections import defaultdict
from typing import NamedTuple

from terhia_lint.claims.likely.words import NO_WORDS, Words, topics
from terhia_lint.language.tokens import tokenise
from terhia_lint.language.word_classes import KINDRED
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.lexicon.quantities import Lexicon


class QuantityWords(NamedTuple):
    nouns: Words
    units: Words
    verbs: Words
    name: Words  # those of its name and its topics that measure nothing


class Measures:
    def __init__(self, lexicon: Lexicon) -> None:
        self.of_quantity: dict[str, QuantityWords] = {}
        self.quantities: dict[str, list[str]] = defaultdict(list)  # by each word that names one
        kin: dict[str, Words] = defaultdict(frozenset, KINDRED)
        for key, terms in lexicon.vocabulary.terms.items():
            nouns = topics(label[-1] for label in terms.nouns)
            units = topics(word for label in terms.units for word in (label[0], label[-1]))
            verbs = topics(terms.verbs)
            name = topics(tokenise(lexicon.quantities[key].name)) - nouns - units
            self.of_quantity[key] = QuantityWords(nouns, units, verbs, name)
            for word in sorted(nouns | units | verbs):
                self.quantities[word].append(key)
            for word in nouns:
                kin[word] |= units | verbs
        self._kin = dict(kin)
        self.labels = NO_WORDS.union(*(words.nouns | words.units for words in self.of_quantity.values()))

    def with_kindred(self, words: Words) -> Words:
        return words.union(*map(self._kin.__getitem__, self._kin.keys() & words))

    def kinds(self, fact: Fact) -> Words:
        """A declared quantity's key, and the words that measure it."""
        words = self.of_quantity.get(fact.quantity)
        return (words.nouns | words.units | {f"<{fact.quantity}>"}) if words else NO_WORDS
