"""The members that a number may be about, each with the signs for it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from terhia_lint.claims.likely.asking import Asking
from terhia_lint.claims.likely.precedents import Precedents
from terhia_lint.claims.prose.scope import names_one
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.document.structure import Section
from terhia_lint.document.text import Text
from terhia_lint.model.building import Model
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import LABEL, SENTENCE, Mention

NEEDED = "scope needed"
_USUAL = 0.8  # the share of a section's facts that must be about one member
_JUST_AFTER = 4  # tokens


class Choice(NamedTuple):
    members: tuple[str, ...]  # none leaves the dimension open
    signs: tuple[str, ...]


class Stated(NamedTuple):
    """What a section's numbers are known to be."""

    texts: dict[str, set[Text]]  # by quantity
    members: dict[str, Counter[str]]  # by dimension


class Choices:
    def __init__(self, model: Model, verdicts: Verdicts, precedents: Precedents) -> None:
        self._model = model
        self._verdicts = verdicts
        self._precedents = precedents
        self._stated: dict[Section, Stated] = {}

    def stated_in(self, section: Section) -> Stated:
        if section not in self._stated:
            stated = self._stated[section] = Stated(defaultdict(set), defaultdict(Counter))
            for worded in self._precedents.in_section(section):
                reading = self._verdicts.get(worded.spoken.group.first)
                for fact in reading.facts[:1] if reading and reading.state != "disagrees" else ():
                    stated.texts[fact.quantity].add(worded.spoken.passage.text)
                    for dimension, member in fact.scope.items():
                        stated.members[dimension][member] += 1
        return self._stated[section]

    def of(self, asking: Asking, quantity: Quantity, dimension: str) -> list[Choice]:
        model, (passage, group, _, _) = self._model, asking.spoken
        members, reach = asking.members(dimension)
        is_entry = model.context.dimensions.spec(dimension).entries
        if not members and is_entry:
            members, reach = model.context.defined.get(asking.text, ())[1:], LABEL
        mentions = model.scopes.mentions(passage, dimension)
        said = [m for m in mentions if asking.bounds[0] <= m.at < asking.bounds[1] and m.member != OTHER]
        if len({mention.member for mention in said}) > 1:
            return _among(said, members, group.at)
        if members and members != (OTHER,):
            is_far = dimension in quantity.close and not names_one(asking.spoken, dimension, model.scopes)
            sign = "scope inherited" if reach > SENTENCE else "scope far" if is_far else "scope named"
            return [Choice(members, (sign,))]
        if said and not said[0].at <= group.at < said[0].end:
            return [Choice((said[0].member,), ("scope elsewhere in the sentence",))]
        if member := self._member_around(asking, dimension):
            return [Choice((member,), ("scope other" if members else "scope around",))]
        if dimension in quantity.close or is_entry:
            return []
        return [Choice((), (NEEDED if dimension in quantity.needs else "scope open",))]

    def _member_around(self, asking: Asking, dimension: str) -> str | None:
        """The one that its section is about, or the only one that its paragraph has named."""
        if counts := self.stated_in(asking.text.section).members.get(dimension):
            member, count = counts.most_common(1)[0]
            if count > 1 and count >= _USUAL * counts.total():
                return member
        mentions = self._model.scopes.mentions(asking.spoken.passage, dimension)
        earlier = {mention.member for mention in mentions if mention.at < asking.bounds[0]}
        return earlier.pop() if len(earlier) == 1 and OTHER not in earlier else None


def _among(said: list[Mention], by_grammar: tuple[str, ...], at: int) -> list[Choice]:
    before = [mention for mention in said if mention.end <= at]
    after = [mention for mention in said if at < mention.at <= at + _JUST_AFTER]
    choices = []
    for member in dict.fromkeys(mention.member for mention in said):
        signs = {
            "one of several": True,
            "the grammar's only": by_grammar == (member,),
            "one of the grammar's": member in by_grammar,
            "the last before it": bool(before) and before[-1].member == member,
            "the first before it": bool(before) and before[0].member == member,
            "the next after it": bool(after) and after[0].member == member,
            "by its own name": any(mention.direct for mention in said if mention.member == member),
        }
        choices.append(Choice((member,), tuple(f"scope {sign}" for sign, holds in signs.items() if holds)))
    return choices
