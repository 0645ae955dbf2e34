"""The words by which sentences name each quantity: its nouns, units and verbs, and what it is about."""

from functools import cache
from typing import NamedTuple

from terhia_lint.language.tokens import tokenise
from terhia_lint.language.word_classes import root
from terhia_lint.language.words import stem
from terhia_lint.model.lexicon.phrases import SHAPES
from terhia_lint.profile.records import QuantitySpec, one_or_more

Label = tuple[str, ...]


class Terms(NamedTuple):
    key: str
    shapes: frozenset[str]  # empty where any will do that its facts have
    nouns: frozenset[Label]
    units: frozenset[Label]
    counted: frozenset[Label]  # the labels that are plural, and so follow their number: not "round 1"
    verbs: frozenset[str]
    about: tuple[frozenset[str], ...]  # roots, and `<dimension>`: a sentence needs one of each set
    unless: frozenset[str]
    labels: frozenset[str]  # the stems of its nouns, units and verbs
    topics: frozenset[str]  # those of what it is about
    plus: tuple[str, ...]
    limit: bool


class Vocabulary:
    def __init__(self) -> None:
        self.terms: dict[str, Terms] = {}
        # Each label with the quantities that have it, under its first word and under its last.
        self.by_first: dict[str, dict[Label, list[Terms]]] = {}
        self.by_last: dict[str, dict[Label, list[Terms]]] = {}
        self.by_verb: dict[str, list[Terms]] = {}

    def add(self, key: str, name: str, spec: QuantitySpec) -> None:
        """One with no words, phrases or formula goes by its name. Raises ValueError with the cause."""
        shapes = frozenset(one_or_more(spec.shape))
        if unknown := shapes - set(SHAPES):
            raise ValueError(f"the shape {min(unknown)!r} is none of {', '.join(SHAPES)}")
        by_name = () if spec.units or spec.verbs or spec.phrases or spec.stated or spec.formula else (name,)
        nouns = frozenset(filter(None, map(label_of, by_name if spec.nouns is None else spec.nouns)))
        units = frozenset(filter(None, map(label_of, spec.units)))
        verbs = frozenset(tokenise(" ".join(spec.verbs)))
        topics = tokenise(
            " ".join(word for group in spec.about for word in group.split("|") if word[:1] != "<")
        )
        self.terms[key] = terms = Terms(
            key,
            shapes,
            nouns,
            units,
            frozenset(
                label_of(unit)
                for unit in (*spec.units, *(spec.nouns or ()))
                if stem(unit.split()[0]) != unit.split()[0].lower()
            ),
            verbs,
            tuple(map(_roots, spec.about)),
            _roots("|".join(spec.unless)),
            verbs.union(*nouns, *units),
            frozenset(topics).union(*map(label_of, spec.plus)),
            spec.plus,
            spec.limit,
        )
        for label in sorted(nouns | units):
            self.by_first.setdefault(label[0], {}).setdefault(label, []).append(terms)
            self.by_last.setdefault(label[-1], {}).setdefault(label, []).append(terms)
        for verb in sorted(verbs):
            self.by_verb.setdefault(verb, []).append(terms)


@cache
def label_of(words: str) -> Label:
    return tuple(tokenise(words))


def _roots(choices: str) -> frozenset[str]:
    return frozenset(
        token
        for choice in choices.split("|")
        for token in ([choice] if choice[:1] == "<" else map(root, label_of(choice)[:1]))
    )
