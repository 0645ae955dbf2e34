"""The clause around a number: its verb, and the thing that it gives the number to."""

import re
from collections.abc import Container

from terhia_lint.language.tokens import NUMBER
from terhia_lint.language.word_classes import (
    ADVERBS,
    AUXILIARIES,
    COORDINATORS,
    DETERMINERS,
    FUNCTION_WORDS,
    IRREGULAR_PAST,
    PLAIN_ADJECTIVES,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
    SUBORDINATORS,
    VERBS,
)
from terhia_lint.language.words import stem

POSSESSIVE = "'s"
MODALS = frozenset(("might", "could", "would", "may"))
_WORD = re.compile(r"'s\b|(?<=s)'(?= )|n't\b|[^\W\d_]+?(?=n't\b)|[^\W\d_]\w*|\d(?:[\w,.]*\w)?|[^\s\w\"'*-]")
_STOPS = frozenset(";·")
_PAUSES = frozenset(",:—()")
_BEFORE_NOUNS = (DETERMINERS - {"that", "each", "both", "this"}) | (PREPOSITIONS - {"to"}) | {POSSESSIVE}
_ATTACHING = frozenset(("of", "with", "(", "at", ",", "whose", "—", ":"))
_PARTICIPLES = frozenset(("built", "set", "made", "taken", "given", "worn"))
_LONGEST_SIDE = 400  # characters


def _words(text: str) -> list[str]:
    return [{"'": POSSESSIVE, "n't": "not"}.get(word, word) for word in _WORD.findall(text.lower())]


class Clause:
    """`words[at]` is the number. `labels` are the stems that name its quantity, `names` those of
    things that may have it, and `neutral` those that change nothing.
    """

    def __init__(
        self, before: str, after: str, labels: Container[str], names: Container[str], neutral: Container[str]
    ) -> None:
        self.words = [*_words(before[-_LONGEST_SIDE:]), NUMBER]
        self.at = len(self.words) - 1
        self.words += _words(after[:_LONGEST_SIDE])
        self.stems = [word if word == POSSESSIVE else stem(word) for word in self.words]
        self.labels, self.names, self._neutral = labels, names, neutral
        stops = [index for index, word in enumerate(self.words) if word in _STOPS]
        self.start = max((stop + 1 for stop in stops if stop < self.at), default=0)
        self.end = min((stop for stop in stops if stop > self.at), default=len(self.words))
        self.phrase = self._phrase_start()  # of the number with its label
        self.verb = self.verb_before(self.phrase)
        if self.verb is not None and ":" in self.words[self.start : self.verb]:
            self.start = max(at for at in range(self.verb) if self.words[at] == ":") + 1
        self.subject = self._subject(self.verb) if self.verb is not None else self._opening_subject()
        attachment = self._attachment()
        self.is_attached = bool(attachment)
        # "The skiff's 40 Hull" takes the number for granted, whatever the sentence goes on to say.
        self.is_owned = self.is_attached and self.words[attachment.stop] == POSSESSIVE
        # Whoever has to "hit Armour 14", the Armour is the target's.
        is_target = self.verb == self.phrase - 1 and self.stems[self.phrase - 1] in ("hit", "beat")
        self.subject = range(0) if is_target else self.subject
        self.holder = attachment or self._head(self.subject)

    def is_known(self, index: int) -> bool:
        word = self.stems[index]
        return word in self.labels or word in self.names or word in self._neutral

    def is_content(self, index: int) -> bool:
        word = self.stems[index]
        return word.isalpha() and word not in FUNCTION_WORDS and word not in PLAIN_ADJECTIVES

    def is_verb(self, index: int) -> bool:
        word, root = self.words[index], self.stems[index]
        if root in AUXILIARIES or word in MODALS:
            return True
        before = self.stems[index - 1] if index > self.start else ""
        if word.endswith("ing") and root not in VERBS:
            return False
        if before in _BEFORE_NOUNS or before in PLAIN_ADJECTIVES or before == NUMBER or before.isdigit():
            return False
        if (root in self.names or root in self._neutral) and not (
            root in VERBS and (word != root or not before)
        ):
            return False
        if root in VERBS or word in IRREGULAR_PAST:
            # A label that could be a verb is one only before a particle, or as "it moves".
            is_plural = before in self.names and before != self.words[index - 1]
            return (
                root not in self.labels or word != root or before in PRONOUNS or before == "to" or is_plural
            )
        follows_subject = before in PRONOUNS or before in RELATIVES or before in ADVERBS
        is_inflected = word != root or word.endswith("ed")
        if not is_inflected or not self.is_content(index) or root in self.labels or not before:
            return False
        following = self.stems[index + 1] if index + 1 < self.end else ""
        return follows_subject or (
            following not in AUXILIARIES and before.isalpha() and before not in COORDINATORS
        )

    def verb_before(self, index: int) -> int | None:
        return next((at for at in range(index - 1, self.start - 1, -1) if self.is_verb(at)), None)

    def _phrase_start(self) -> int:
        """Back over "a Speed of" in "a Speed of 8"."""
        index = self.at
        if index - 2 >= self.start and self.words[index - 1] == "of" and self.stems[index - 2] in self.labels:
            index -= 1
        while index > self.start:
            word = self.stems[index - 1]
            is_label = word in self.labels and not self.is_verb(index - 1)
            if not (is_label or word in PLAIN_ADJECTIVES or word in ("a", "an", "the", "only", "just", "+")):
                break
            index -= 1
        return index

    def _attachment(self) -> range:
        """The noun of "the cub's 14 Hull", "a door of 40 Hull" and "a door (Hull 40)"."""
        index = self.phrase - 1
        if index <= self.start:
            return range(0)
        if self.words[index] != POSSESSIVE:
            if self.words[index] not in _ATTACHING:
                return range(0)
            index -= self.words[index - 1] == ","
        if index <= self.start or not self.is_content(index - 1) or self.is_verb(index - 1):
            return range(0)
        noun = self._noun_phrase_to(index)
        is_idiom = (
            self.words[index] == "with"
            and self.words[noun.start - 1] == "the"
            and self.verb == noun.start - 2
        )
        return range(0) if is_idiom else noun  # "takes the field with 90"

    def _noun_phrase_to(self, end: int) -> range:
        start = end - 1
        while start > self.start and not self.is_verb(start - 1):
            if not (self.is_content(start - 1) or self.words[start - 1] == POSSESSIVE):
                break
            start -= 1
        return range(start, end)

    def _subject(self, verb: int) -> range:
        """The words before the verb that are its subject, with all that qualifies it."""
        end = verb
        while end > self.start:
            word = self.stems[end - 1]
            if word in ADVERBS or word in ("to", "not", "never") or self.is_verb(end - 1):
                end -= 1
            elif word in (",", ")") and (opening := self._aside_before(end - 1)) is not None:
                end = opening
            elif word in COORDINATORS or word == "but":
                earlier = self.verb_before(end - 1)
                return range(0) if earlier is None else self._subject(earlier)
            elif word in RELATIVES and end - 1 > self.start:
                return self._noun_phrase_to(end - 1 - (self.words[end - 2] == ","))
            else:
                break
        return range(self._opening(end), end)

    def _aside_before(self, closing: int) -> int | None:
        mark = "(" if self.words[closing] == ")" else ","
        return next((at for at in range(closing - 1, self.start, -1) if self.words[at] == mark), None)

    def _opening(self, end: int) -> int:
        start = end
        while start > self.start:
            word = self.stems[start - 1]
            if word in _PAUSES or word in SUBORDINATORS:
                break
            opens = self.stems[start] in DETERMINERS or self.stems[start] in PRONOUNS
            if opens and start < end and (word in COORDINATORS or word == "that" or self.is_verb(start - 1)):
                # What a relative clause says of the subject is part of the subject.
                relative = max(self.start, start - 4)
                if word == "that" or RELATIVES.isdisjoint(self.stems[relative : start - 1]):
                    break
            start -= 1
        if start < end and self.stems[start] in PREPOSITIONS:
            # "At dawn the barge ..."
            later = (at for at in range(start + 2, end) if self.stems[at] in DETERMINERS | PRONOUNS)
            return next((at for at in later if self.stems[at - 1] not in PREPOSITIONS), end)
        return start

    def _opening_subject(self) -> range:
        """Where the number comes before the verb, as in "At Hull 40 the skiff is safe"."""
        verb = next((at for at in range(self.at + 1, self.end) if self.is_verb(at)), None)
        return range(0) if verb is None else self._subject(verb)

    def _head(self, subject: range) -> range:
        """The subject's own noun phrase; for "the Hull of a skiff", that of the skiff."""
        found = self._first_phrase(subject.start, subject.stop)
        if not found or self.stems[found[-1]] not in self.labels or self.stems[found[-1]] in self.names:
            return found
        if found.start - 1 > self.start and self.words[found.start - 1] == "whose":
            return self._noun_phrase_to(found.start - 1 - (self.words[found.start - 2] == ","))
        owners = [at for at in found if self.words[at] == POSSESSIVE]
        if owners:
            return range(found.start, owners[-1])
        if found.stop < subject.stop and self.words[found.stop] in ("of", "for", "on", "at"):
            return self._first_phrase(found.stop + 1, subject.stop)
        return found

    def _first_phrase(self, start: int, stop: int) -> range:
        if stop - start == 1 and self.stems[start] in PRONOUNS:
            return range(start, stop)
        if start < stop and self.words[start].endswith("ing") and not self.is_known(start):
            return range(0)  # "Mending it takes ..."
        while start < stop and not self.is_content(start):
            start += 1
        end = start
        while end < stop and end != self.at:
            word = self.words[end]
            is_participle = end > start and word.endswith(("ed", "ing")) and not self.is_known(end)
            is_inner = word == POSSESSIVE or word in PLAIN_ADJECTIVES or word.isdigit() or self.is_known(end)
            is_participle = is_participle or (end > start and word in _PARTICIPLES)
            if is_participle or (end > start and self.is_verb(end)) or not (self.is_content(end) or is_inner):
                break
            end += 1
        while end > start and self.words[end - 1] == POSSESSIVE:
            end -= 1
        return range(start, end)
