"""A number in running prose, with all that its sentence and its paragraph say of it."""

import re
from collections.abc import Iterable

from terhia_lint.claims.likely.ordinals import is_ordinal
from terhia_lint.claims.likely.questions import Question
from terhia_lint.claims.likely.words import NO_WORDS, VERB_ROOTS, Reader, Worded, Words, topics
from terhia_lint.claims.prose.scope import members_at
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.language.cues import Shape, shape_of
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import tokenise
from terhia_lint.model.building import Model
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import Named
from terhia_lint.references.records import Reference

_EARLIER = 40  # tokens before the sentence
_CAPITALISED = re.compile(r"(?<=[ (-])[A-Z][a-z]+")


class Asking:
    def __init__(
        self,
        question: Question,
        around: list[Worded],
        references: Iterable[Reference],
        model: Model,
        verdicts: Verdicts,
    ) -> None:
        """`around` are the numbers of its section, and `references` those of its paragraph."""
        self._model = model
        self._members: dict[str, Named] = {}
        self.spoken = passage, group, frame, _ = question.spoken
        self.extent = first, last = question.extent
        self.text = text = passage.text
        self.worded = Reader(model).read(passage, [self.spoken])[0]
        self.value, self.exact = self.worded.values[0], abs(group.first.value)
        start, end = passage.bounds(group.at, SENTENCE_ENDS)
        self.bounds = start, end = max(start, passage.index_at(first)), end
        in_passage = (each for each in around if each.spoken.passage is passage)
        self.in_sentence = [each for each in in_passage if start <= each.spoken.group.at < end]
        self.others = [each for each in self.in_sentence if each.spoken.group.at != group.at]
        targets = (each.target for each in references if first <= each.citation.start < last)
        sections = (target.section for target in targets if target and target.kind == "section")
        self.cited = dict.fromkeys(inner for section in sections for inner in section.walk())

        beside = (*frame.after[:1], *passage.tokens[max(0, group.at - 2) : group.at])
        labels = frozenset(filter(model.lexicon.vocabulary.by_last.__contains__, beside))
        shape = shape_of(text.folded[first : group.first.start], text.folded[group.first.end : last], labels)
        self._read_words(shape)
        self._read_members()
        cues = self._cues(shape, verdicts)
        # What speaks for its restating nothing, and what tells which kind of number it restates.
        self.cues = {"", *(f"({cue})" for cue in cues), *shape.words}
        self.telling = {
            "",
            *self.sentence,
            *self.tags,
            *(f"({cue})" for cue in cues),
            *(word for word in shape.words if word.startswith("# ") or word.endswith(" #")),
            *(f"measure {word}" for word in self.measure),
            *(f"verb {word}" for word in self.verb),
        }

    def members(self, dimension: str) -> Named:
        named = self._members.get(dimension)
        if named is None:
            model = self._model
            named = self._members[dimension] = members_at(self.spoken, dimension, model.scopes, model.context)
        return named

    def is_near(self, value: float) -> bool:
        """A number that has gone stale is seldom far from the right one."""
        return abs(self.value - value) <= 2 or self.value / 2 <= value <= self.value * 2

    def _read_words(self, shape: Shape) -> None:
        worded, text, tokens = self.worded, self.text, self.spoken.passage.tokens
        (first, last), (start, end) = self.extent, self.bounds
        self.unit, self.noun = worded.unit, worded.label - VERB_ROOTS
        self.measure = self.unit | self.noun
        self.verb, self.holder = topics(shape.verb), topics(shape.holder[-1:])
        self.qualifiers = topics(shape.holder[:-1])
        self.company, self.circumstance = topics(shape.company), topics(shape.circumstance)
        self.sentence = topics(tokens[start:end])
        self.said = self.sentence - self.measure
        self.phrase, self.near = worded.phrase, worded.near & self.sentence
        self.capitals = topics(tokenise(" ".join(_CAPITALISED.findall(text.folded, first, last))))
        marked = (text.plain[mark.start : mark.end] for mark in text.marks if first <= mark.start < last)
        self.marked = topics(tokenise(" ".join(marked)))
        self.earlier, self.paragraph = (
            topics(tokens[max(0, start - _EARLIER) : start]),
            topics(tokens[:start]),
        )
        self.own = worded.owner | worded.heading

    def _read_members(self) -> None:
        """The dimensions in which the sentence names a member, and the words that do it."""
        (passage, group, _, _), (start, end) = self.spoken, self.bounds
        context, labels = self._model.context, self._model.lexicon.vocabulary.by_last
        self.dimensions: set[str] = set()
        self.naming: dict[str, Words] = {}
        for opening, stop, meant in context.hits(passage):
            for name, members in meant.members.items() if start <= opening < end else ():
                if passage.tokens[stop - 1] not in labels or name in self.sentence:
                    self.naming[name] = self.naming.get(name, NO_WORDS) | topics(passage.tokens[opening:stop])
                    if not opening <= group.at < stop and any(member != OTHER for member, _ in members):
                        self.dimensions.add(name)
        self.tags = {f"<{name}>" for name in self.dimensions}
        # Those that it names outright, and not by a number or by a member of another.
        self.named = {
            name
            for name in self.dimensions
            if any(m.direct and start <= m.at < end for m in self._model.scopes.mentions(passage, name))
            and not context.dimensions.spec(name).numbered
        }
        for name, spec in context.dimensions.specs.items():
            if spec.ranges and spec.ranges.of in self.dimensions:
                self.dimensions.add(name)
                self.naming[name] = self.naming.get(name, NO_WORDS) | self.naming[spec.ranges.of]

    def _cues(self, shape: Shape, verdicts: Verdicts) -> set[str]:
        passage, group, frame, _ = self.spoken
        at, names, known = group.at, self._model.context.members(passage), verdicts.get(group.first)
        unnamed = [each.spoken.group for each in self.others if each.spoken.group.at not in names]
        right = [each for each in unnamed if (got := verdicts.get(each.first)) and got.state == "agrees"]
        unknown = [each.at for each in unnamed if each not in right]
        cues = set(shape.cues if group.shape == "#" else shape.cues - {"roll", "article"})
        signs = {
            frame.relation: frame.relation != "is",
            "in words": group.first.in_words,
            "ordinal": is_ordinal(group.first),
            "bare": not self.measure,
            "nought": not self.value,
            "small": self.value <= 3,
            "large": self.value >= 20,
            "bonus": group.shape == "+#",
            "dice": group.shape == "d#",
            "a name": at in names,
            "end of a range": bool(frame.end),
            "number before": any(index < at for index in unknown),
            "number after": any(index > at for index in unknown),
            "known number": bool(right),
            "many numbers": len(unknown) > 1,
            "count": group.first.in_words and "before its verb" in cues,  # "Two skiffs cost ..."
            "premise": "in circumstance" in cues and any(index > at for index in unknown),
            "names a member": bool(self.dimensions),
            "names an entry": bool(self.marked),
            "cites": bool(self.cited),
            "decides": bool(known and known.state == "source"),
            "in an item": self.text.kind == "item",
            "opens its paragraph": not self.bounds[0],
        }
        doubt = [known.note] if known and known.state == "unread" and known.note else []
        return cues.union(doubt, (cue for cue, holds in signs.items() if holds))
