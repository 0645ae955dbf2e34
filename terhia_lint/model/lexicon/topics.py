"""What the sentence around a number is about."""

from typing import NamedTuple

from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, SEGMENT_ENDS
from terhia_lint.language.word_classes import VERBS, root
from terhia_lint.model.lexicon.vocabulary import Terms
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.context import Context

_LABEL_REACH = 70  # tokens into a text, after which its lead-in or its row says little


class Setting(NamedTuple):
    """The roots of the words around a number, with the dimensions that they name."""

    said: set[str]  # from the start of its sentence to the pause after it
    labels: set[str]
    heading: set[str]
    leading: list[str]  # the tokens of its clause that come before it
    governing: set[str]  # what rules a quantity out besides `said`

    def topics(self, terms: Terms) -> int | None:
        """None where the sentence is about something else. A heading may supply all topics but one."""
        topics = 0
        for choices in terms.about:
            if not choices.isdisjoint(self.said):
                topics += 2
            elif not choices.isdisjoint(self.labels):
                topics += 1
            elif choices.isdisjoint(self.heading):
                return None
        if not (terms.unless.isdisjoint(self.said) and terms.unless.isdisjoint(self.governing)):
            return None
        return topics if topics or not terms.about else None


class Settings:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._around: tuple[Passage | None, set[str], set[str], set[str]] = (None, set(), set(), set())

    def at(self, passage: Passage, at: int) -> Setting:
        if self._around[0] is not passage:
            title = passage.text.section.heading
            heading = set(map(root, self._context.words(title))) if title else set()
            labels = set(map(root, self._context.labels(passage.text)))
            self._around = passage, labels, heading, {word for word in heading if word[0] == "<"}
        _, labels, heading, members = self._around
        labels = labels if at <= _LABEL_REACH else set()
        leading = passage.tokens[passage.bounds(at, CLAUSE_ENDS)[0] : at] if at else []
        # A sentence speaks for itself; a cell or a stat line is governed by its labels.
        is_terse = passage.text.row or VERBS.isdisjoint(leading)
        return Setting(
            self._said(passage, at), labels, heading, leading, labels | members if is_terse else set()
        )

    def _said(self, passage: Passage, at: int) -> set[str]:
        tokens = passage.tokens
        if len(tokens) == 1:
            return set()
        start, last = passage.bounds(at, SENTENCE_ENDS)
        first, end = passage.bounds(at, SEGMENT_ENDS)
        if first == start and tokens[end : end + 1] == [","] and VERBS.isdisjoint(tokens[start:end]):
            end = last  # "At 9 pence, the winter toll is steep"
        members = self._context.members(passage)
        tags = (members[index] for index in members.keys() & range(start, end))
        return set(map(root, tokens[start:end])).union(*tags)
