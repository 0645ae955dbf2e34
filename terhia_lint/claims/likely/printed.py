"""Links to the other numbers that the books print."""

import re
from collections.abc import Iterator
from math import log

from terhia_lint.claims.likely.asking import Asking
from terhia_lint.claims.likely.links import Link, Signs
from terhia_lint.claims.likely.measures import Measures
from terhia_lint.claims.likely.precedents import Precedents
from terhia_lint.claims.likely.retrieval import SAME_PARAGRAPH, likeliest
from terhia_lint.claims.likely.words import VERB_ROOTS, Worded, Words
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.model.building import Model
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import LABEL, SENTENCE, SHORT_CELL, Named

_DEFINING = re.compile(r"[·=→:(+×]")


class Printed:
    def __init__(self, model: Model, verdicts: Verdicts, precedents: Precedents, measures: Measures) -> None:
        self._model = model
        self._verdicts = verdicts
        self._precedents = precedents
        self._measures = measures
        self._dimensions: dict[Passage, list[str]] = {}
        self._scopes: dict[Worded, dict[str, Named]] = {}
        self._rarity = precedents.rarity.__getitem__

    def links(self, asking: Asking) -> Iterator[Link]:
        found = likeliest(asking, self._precedents, self._measures)
        here = [each for each, _ in found if each.spoken.passage.text is asking.text]
        rivals = sum(any(map(asking.is_near, each.values)) for each in here)
        for place, (worded, worth) in enumerate(found):
            group, reading = worded.spoken.group, self._verdicts.get(worded.spoken.group.first)
            if reading and reading.state == "disagrees":
                continue
            kinds, name = worded.unit | worded.label, worded.name
            for fact in reading.facts[:1] if reading else ():
                kinds |= self._measures.kinds(fact)
            measure = frozenset(filter(str.isalpha, kinds))
            signs = {
                "printed": 1.0,
                "its place among them": log(1 + place),
                "its worth": min(worth, 5) / 2,
                **self._measure(asking, worded, measure),
                **self._names(asking, worded, name, measure),
                **self._wording(asking, worded, measure),
                **self._members(asking, worded),
                **self._place(asking, worded),
            }
            if worded in here:
                signs |= {
                    "rivals in its paragraph": log(max(1, rivals)),
                    "alone in its paragraph": len(here) == 1,
                    "no word in common": worth < SAME_PARAGRAPH + 0.1,
                }
            if reading:
                signs["it decides" if reading.state == "source" else f"it {reading.state}"] = 1
            values = tuple(abs(figure.value) for figure in group.figures)
            yield Link(signs, values, kinds, len(values) == 2 * len(group.steps) == 2, (), worded)

    def _measure(self, asking: Asking, worded: Worded, measure: Words) -> Signs:
        labels, unit, noun = self._measures.labels, asking.unit, asking.noun
        own, theirs = asking.spoken, worded.spoken
        same, kin = asking.measure & measure, self._measures.with_kindred(measure)
        is_kin = not (
            kin.isdisjoint(asking.measure) and self._measures.with_kindred(asking.measure).isdisjoint(measure)
        )
        known = measure - VERB_ROOTS
        signs = {
            "same measure": bool(same),
            "rare measure": max(map(self._rarity, same), default=0),
            "same unit": not unit.isdisjoint(worded.unit),
            "same label": not noun.isdisjoint(worded.label),
            "other unit": bool(unit and worded.unit) and unit.isdisjoint(worded.unit),
            "same verb": not asking.verb.isdisjoint(worded.phrase | worded.label),
            "kindred verb": not asking.verb.isdisjoint(kin),
            "other shape": own.group.shape != theirs.group.shape and own.frame.relation != "change",
            "a change": own.group.shape != theirs.group.shape and own.frame.relation == "change",
            "change of a value": own.frame.relation == "change" != theirs.frame.relation
            and theirs.group.shape == "#",
            "same relation": own.frame.relation == theirs.frame.relation != "is",
            "in a term": theirs.frame.relation == "term" != own.frame.relation,
            "a bound there": theirs.frame.relation == "beyond" != own.frame.relation,
            "words there": theirs.group.first.in_words and not own.group.first.in_words,
            "same word before": own.passage.tokens[own.group.at - 1]
            == theirs.passage.tokens[theirs.group.at - 1],
            "same words after": own.frame.after[:2] == theirs.frame.after[:2] and len(own.frame.after) > 1,
            "a ladder there": len(theirs.group.steps) > 1,
            "a name there": (theirs.group.at in self._model.context.members(theirs.passage))
            and "a name" not in asking.cues,
        }
        if dice := own.group.first.dice:
            signs["other dice"] = not any(
                each.dice and each.dice[0] == dice[0] for each in theirs.group.figures
            )
        if not same:
            signs |= {
                "kindred measure": is_kin,
                "measures clash": not (
                    is_kin or labels.isdisjoint(asking.measure) or labels.isdisjoint(known)
                ),
                "measure near there": not asking.measure.isdisjoint(worded.near),
                "measure said there": not asking.measure.isdisjoint(worded.sentence | worded.owner),
                "measure unknown there": bool(asking.measure)
                and asking.measure.isdisjoint(self._precedents.reader.of_text(theirs.passage.text)),
                "its measure near": not known.isdisjoint(asking.near),
                "its measure said": not known.isdisjoint(asking.sentence),
                "its kindred said": not kin.isdisjoint(asking.sentence),
                "its measure earlier": not known.isdisjoint(asking.earlier | asking.own),
                "its measure unsaid": bool(known) and known.isdisjoint(asking.sentence),
                "both bare": not asking.measure and not known,
            }
        return signs

    def _names(self, asking: Asking, worded: Worded, name: Words, measure: Words) -> Signs:
        rarity, is_here = self._rarity, worded.spoken.passage.text is asking.text
        everything = (
            self._precedents.reader.of_text(worded.spoken.passage.text)
            | worded.owner
            | worded.heading
            | worded.sentence
        )
        close = worded.near | name | worded.owner
        name, owner = name - measure or name, worded.owner - measure

        def share(words: Words, said: Words) -> float:
            return sum(map(rarity, sorted(words & said))) / (sum(map(rarity, sorted(words))) or 1)

        def rarest(words: Words) -> float:
            return max(map(rarity, words), default=0)

        signs = {
            "its name said": rarest(name & asking.said),
            "share of its name": share(name, asking.sentence),
            "its name marked": bool(name) and name <= asking.marked,
            "its name unsaid": rarest(name) * name.isdisjoint(asking.sentence | asking.own | asking.earlier),
            "its owner said": rarest((owner - name) & asking.said),
            "its heading said": rarest((worded.heading - name) & asking.said),
            "capitals there": rarest((asking.capitals - asking.measure) & close),
            "capitals strange": rarest(asking.capitals - asking.measure - everything),
            "capitals far": rarest((asking.capitals - asking.measure - close) & everything),
            "entry strange": bool(asking.marked) and asking.marked.isdisjoint(close),
            "its holder": bool(asking.holder) and asking.holder <= close | worded.heading,
            "strange holder": bool(asking.holder) and asking.holder.isdisjoint(everything | measure),
            "strange qualifier": not asking.qualifiers <= everything | measure,
            "strange company": not (asking.company - measure - VERB_ROOTS) <= close,
            "strange circumstance": rarest(asking.circumstance - measure - everything - VERB_ROOTS),
        }
        if not is_here:
            signs |= {
                "its name heads": share(name, asking.own),
                "its name earlier": share(name, asking.paragraph - asking.own),
                "our name there": rarest(asking.worded.owner & close),
                "our heading there": rarest((asking.worded.heading & close) - measure),
                "each has its name": bool(asking.worded.owner and worded.owner)
                and asking.own.isdisjoint(worded.owner),
            }
        else:
            signs["same part"] = worded.name == asking.worded.name
        return signs

    def _wording(self, asking: Asking, worded: Worded, measure: Words) -> Signs:
        said, signs = asking.said - measure - worded.name, {}
        passage = (
            self._precedents.reader.of_text(worded.spoken.passage.text)
            if worded.spoken.passage.text is not asking.text
            else asking.paragraph
        )
        for sign, words in (
            ("in its phrase", said & worded.phrase),
            ("near it", (said & worded.near) - worded.phrase),
            ("in its sentence", (said & worded.sentence) - worded.near),
            ("in its passage", (said & passage) - worded.sentence),
            ("in both phrases", said & worded.phrase & asking.phrase),
            ("strange", (said & asking.phrase) - passage - worded.owner - worded.heading - VERB_ROOTS),
            ("unsaid", worded.phrase - measure - asking.sentence - asking.own - VERB_ROOTS),
        ):
            if words:
                weights = sorted(map(self._rarity, words))
                signs[f"a word {sign}"], signs[f"more words {sign}"] = (
                    weights[-1],
                    min(1.5, sum(weights[:-1])),
                )
        return signs

    def _members(self, asking: Asking, worded: Worded) -> Signs:
        model, signs = self._model, Signs()
        passage, group = worded.spoken[:2]
        beside = model.context.members(passage).get(group.at - 1, ())
        if passage.tokens[group.at - 1] in model.lexicon.vocabulary.by_last:
            beside = ()
        scope = self._scope(worded)
        signs["our member lacking"] = not asking.dimensions <= scope.keys()
        for dimension, (theirs, their_reach) in scope.items():
            own, reach = asking.members(dimension)
            if not own or OTHER in own:
                if their_reach <= LABEL:
                    signs["its member unnamed" if f"<{dimension}>" in beside else "its scope unnamed"] = 1
            else:
                how = "other" if set(own).isdisjoint(theirs) else "same"
                signs[f"{how} member {'named' if reach <= SENTENCE else 'inherited'}"] = 1
                if f"<{dimension}>" in beside or (their_reach == LABEL and passage.text.row):
                    signs[f"{how} member beside it"] = 1
        return signs

    def _scope(self, worded: Worded) -> dict[str, Named]:
        if worded not in self._scopes:
            (passage, group, _, _), scopes = worded.spoken, self._model.scopes
            if passage not in self._dimensions:
                specs = self._model.context.dimensions
                self._dimensions[passage] = [
                    name for name in sorted(scopes.named_near(passage)) if not specs.spec(name).column_of
                ]
            named = ((name, scopes.named(passage, group.at, name)) for name in self._dimensions[passage])
            self._scopes[worded] = {
                name: own for name, own in named if own.members and OTHER not in own.members
            }
        return self._scopes[worded]

    def _place(self, asking: Asking, worded: Worded) -> Signs:
        passage, group = worded.spoken[:2]
        own, text = asking.text, passage.text
        first, last = text.sentence(group.first.start)
        is_section = text.section is own.section
        return {
            "same paragraph": text is own,
            "just before": text is own and 0 < asking.extent[0] - group.first.start < 120,
            "after it": text is own and group.first.start > asking.extent[0],
            "next paragraph": text is not own and is_section and abs(text.line - own.line) <= 4,
            "same section": is_section and text is not own,
            "same chapter": not is_section and text.section.parent is own.section.parent,
            "cited": text.section in asking.cited,
            "not cited": bool(asking.cited) and text is not own and text.section not in asking.cited,
            "same book": text.path == own.path,
            "in a cell": text.row is not None and len(passage.tokens) < SHORT_CELL,
            "in a long cell": text.row is not None and len(passage.tokens) >= SHORT_CELL,
            "in an entry": text in self._model.context.defined,
            "in passing": bool(first) and not text.row and not _DEFINING.search(text.folded, first, last),
        }
