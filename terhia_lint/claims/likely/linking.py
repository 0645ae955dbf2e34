"""All that a number might restate."""

from math import log

from terhia_lint.claims.likely.asking import Asking
from terhia_lint.claims.likely.declared import Declared
from terhia_lint.claims.likely.links import WHOLE, Link, Signs
from terhia_lint.claims.likely.measures import Measures
from terhia_lint.claims.likely.precedents import Precedents
from terhia_lint.claims.likely.printed import Printed
from terhia_lint.claims.likely.questions import Question
from terhia_lint.claims.likely.steps import Steps
from terhia_lint.claims.likely.weights import Weights
from terhia_lint.claims.records import Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.document.text import Text
from terhia_lint.model.building import Model
from terhia_lint.references.records import Reference

EQUAL = "equal"  # the sign of a link that the number fits
_BASES = 4  # the likeliest links, which steps are taken from


class Linker:
    def __init__(self, model: Model, verdicts: Verdicts, weights: Weights) -> None:
        self._model = model
        self._verdicts = verdicts
        self._weights = weights
        self._phrased = {number.group for number in model.labelled}
        self._references: dict[Text, list[Reference]] = {}
        for reference in model.references:
            self._references.setdefault(reference.citation.text, []).append(reference)
        self._precedents = Precedents(model)
        self._measures = Measures(model.lexicon)
        self._declared = Declared(model, verdicts, self._precedents, self._measures)
        self._printed = Printed(model, verdicts, self._precedents, self._measures)

    def read(self, question: Question) -> Asking:
        text = question.spoken.passage.text
        around, references = self._precedents.in_section(text.section), self._references.get(text, ())
        return Asking(question, around, references, self._model, self._verdicts)

    def links(self, asking: Asking) -> list[Link]:
        """The grammar's own finding, if there is one, comes last. Raises HeldBack."""
        every = [*self._declared.links(asking), *self._printed.links(asking)]
        links = [link for link in every if any(map(asking.is_near, map(float, link.values)))]
        steps = Steps(asking, every, self._model, self._measures)
        bases = sorted(every, key=self._weights.for_words(asking.telling), reverse=True)[:_BASES]
        for base in bases:
            links += (*steps.from_link(base), *steps.explaining(base, bases))
        if asking.spoken.group.shape in WHOLE:
            links += steps.in_paragraph([link for link in every if link.signs.get("same paragraph")], bases)
        known = self._verdicts.get(asking.spoken.group.first)
        if known and known.state == "disagrees":
            links.append(self._by_grammar(known, asking))
        return [
            link._replace(signs=link.signs | _closeness(asking, link), kinds=link.kinds | _manner(link))
            for link in links
        ]

    def _by_grammar(self, reading: Reading, asking: Asking) -> Link:
        values = tuple(sorted({abs(fact.value) for fact in reading.facts}))
        signs: Signs = {
            "by grammar": 1,
            "by grammar, certain": reading.certain,
            "by grammar, worked": reading.method == "formula",
            "by grammar, undeclared": reading.facts[0].quantity not in self._model.lexicon.quantities,
            "by grammar, open": len(values) > 1,
            "by phrase": asking.spoken.group in self._phrased,
        }
        return Link(signs, values, self._measures.kinds(reading.facts[0]), facts=reading.facts)


def _manner(link: Link) -> set[str]:
    """Words such as "thus" and "in all" tell how a number was come by, whatever it measures."""
    place = "here" if link.signs.get("same paragraph") else "declared" if link.facts else "elsewhere"
    if not link.step:
        return {f"<{'explained' if 'explains' in link.signs else 'repeated'} {place}>"}
    return {f"<worked {place}>", *(f"<{mark}>" for mark in link.step.working if mark in "×+−÷")}


def _closeness(asking: Asking, link: Link) -> Signs:
    """Small numbers are often equal by chance, and a stale number is seldom far off."""
    if link.fits(asking.exact):
        how = "worked" if link.step else "among several" if len(link.values) > 1 else "plain"
        return {EQUAL: 1, f"equal, {how}": 1, "equal, by size": log(1 + asking.value)}
    nearest = min(map(float, link.values), key=lambda value: abs(value - asking.value))
    is_rounder = bool(nearest % 5) != bool(asking.value % 5)
    return {
        "apart": abs(log((1 + nearest) / (1 + asking.value))),
        "apart by one": abs(nearest - asking.value) == 1,
        "apart, above": nearest < asking.value,
        "apart, and one is round": is_rounder and min(nearest, asking.value) > 20,
    }
