"""Sentences that give a quantity another value without contradicting the rules."""

from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, SEGMENT_ENDS, tokenise
from terhia_lint.model.lexicon.phrases import LINKING_VERBS, PARTICLES, Phrase
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context
from terhia_lint.profile import Profile

_BESIDE = 3  # tokens on either side of a number that qualify it directly
_SPECIFIC = 5  # a phrase of this weight says enough about its sentence by itself
_NEGATIONS = frozenset(("not", "t"))  # the t of "isn't"
_VERBS = LINKING_VERBS - {":", "="}


class Evidence:
    def __init__(self, context: Context, profile: Profile) -> None:
        self._context = context
        cues = profile.game.history
        self._hedges = [f" {' '.join(tokenise(words))} " for words in cues.hedging]
        self._passing, self._circumstances, self._neutral = (
            frozenset(tokenise(" ".join(words))) for words in (cues.passing, cues.circumstances, cues.neutral)
        )

    def reason(self, quantity: Quantity, passage: Passage, group: Group, phrase: Phrase) -> str:
        """Why a number that differs from the quantity may still be right, or nothing."""
        at = group.at
        if self._is_hedged(passage, at):
            return "its sentence asks, suggests or denies"
        earlier = passage.groups.get(at - 2) if passage.tokens[at - 1 : at] == ["→"] else None
        if earlier and quantity.changes and earlier.first.value > group.first.value:
            return "it is a change or a passing state"
        if len(group.steps) > 1:
            return ""
        own = frozenset(tokenise(quantity.name)).union(*(w.choices for w in phrase.left + phrase.right))
        # In `387 of 450`, the other number is the passing one.
        if (
            quantity.changes
            and NUMBER not in own
            and not (self._passing - own).isdisjoint(_beside(passage, at))
        ):
            return "it is a change or a passing state"
        is_open = any(word.choices is LINKING_VERBS for word in phrase.left)
        if (is_open or (quantity.changes and phrase.weight < _SPECIFIC)) and self._is_qualified(
            passage, at, own
        ):
            return "its sentence may be about a particular case"
        return ""

    def _is_hedged(self, passage: Passage, at: int) -> bool:
        tokens = passage.tokens
        start, end = passage.bounds(at, SENTENCE_ENDS)
        segment = passage.bounds(at, SEGMENT_ENDS)[0]
        if tokens[end : end + 1] == ["?"] or not _NEGATIONS.isdisjoint(
            tokens[max(segment, at - _BESIDE) : at]
        ):
            return True
        words = f" ^ {' '.join(tokens[segment:at])} "
        if segment > start and passage.bounds(segment - 2, SEGMENT_ENDS)[0] == start:
            # An opening such as "House rule:" or "If you like," governs what comes next.
            words += f"^ {' '.join(tokens[start : segment - 1])} "
        return any(hedge in words for hedge in self._hedges)

    def _is_qualified(self, passage: Passage, at: int, own: frozenset[str]) -> bool:
        """`behind cover it has Armour 24`, `a wounded ogre has 12 Health`, `the ogre's door has 40 Health`

        No list could hold every such word, so the words that are known to change nothing are listed.
        """
        tokens, members = passage.tokens, self._context.members(passage)
        start, end = passage.bounds(at, SEGMENT_ENDS)
        if not (self._circumstances - own).isdisjoint(tokens[at:end]):
            return True
        if not _VERBS.isdisjoint(tokens[start:at]):
            # A sentence is read from its start; an item of a stat line stands by itself.
            start = max(
                passage.bounds(at, CLAUSE_ENDS | {":", "(", "—"})[0], self._context.lead_length(passage)
            )
        known = self._neutral.union(own, _VERBS, PARTICLES - {"at", "to"}, [","])
        for index in range(start, at):
            word = tokens[index]
            # A member such as Poisoned or Bleeding is a state.
            is_state = word.endswith(("ed", "ing")) and own.isdisjoint(members.get(index, ()))
            if word in known or (index in members and not is_state):
                continue
            if word == NUMBER:
                if passage.groups[index].first.in_words:
                    return True  # two ogres, five players
            elif word.isalpha() and not (word == "at" and index + 1 in members):
                return True
        return False


def _beside(passage: Passage, at: int) -> list[str]:
    start, end = passage.bounds(at, SEGMENT_ENDS)
    return passage.tokens[max(start, at - _BESIDE) : min(end, at + _BESIDE + 1)]
