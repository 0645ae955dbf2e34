"""Which cells and entries have a subject and a label that a number's sentence names."""

from functools import lru_cache
from typing import NamedTuple

from terhia_lint.document.text import Text
from terhia_lint.language.frames import ADJACENT, LINKED, PER, tie
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, tokenise
from terhia_lint.language.word_classes import CHANGE_VERBS, FUNCTION_WORDS, MEASURED_BY, VALUE_VERBS, root
from terhia_lint.model.building import Model
from terhia_lint.model.found.reading import defined_in
from terhia_lint.model.found.records import ANY_LABEL, Found, Subject
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.lexicon.vocabulary import Label
from terhia_lint.model.passage_index import column_header
from terhia_lint.model.scope.scopes import is_set_against

_LABEL_REACH = 8  # tokens from a label to its number
_HOLDING = frozenset(("hold", "have", "ha", "keep", "store", "bank", "carry"))
_TIMES = frozenset(tokenise("seconds minutes hours days weeks months years rounds turns"))
MOST_SOURCES = 24  # a name that more numbers go by is a common word


class Match(NamedTuple):
    found: Found
    name: Label
    at: int  # where the subject is named
    word: str  # what the sentence calls the quantity


class FoundMatcher:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._found = model.found
        # The names of members that are not also those of quantities: "two Winter barges" counts no Winters.
        members = {
            word
            for own in model.context.dimensions.members.values()
            for word in tokenise(" ".join(own[:MOST_SOURCES]))
        }
        self._members = members - model.lexicon.vocabulary.by_last.keys()

    def matches(self, spoken: Spoken) -> list[Match]:
        passage, group, frame, _ = spoken
        tokens, at = passage.tokens, group.at
        heads = [(word, word, at) for word in frame.after[:2] if word in self._found and not frame.is_bare]
        for index in range(at - 1, max(frame.start, at - _LABEL_REACH) - 1, -1):
            word = tokens[index]
            if word in self._found or word in MEASURED_BY:
                heads += (
                    (head, word, index) for head in (word, *MEASURED_BY.get(word, ())) if head in self._found
                )
        if frame.relation == "at most":
            is_held = not _HOLDING.isdisjoint(tokens[max(frame.start, at - _LABEL_REACH) : at])
            heads = [(head, "most", at) for head in MEASURED_BY["most"] if is_held and head in self._found]
        elif group.first.form in ("signed", "times") or frame.relation == "change":
            heads.append((ANY_LABEL, "", at))
        if not heads or any(first <= at < last for first, last, _ in self._model.context.hits(passage)):
            return []
        heads = [head for head in heads if head[0] not in self._members]
        start, end = self._reach(spoken)
        words = set(tokens[start:end])
        form = "signed" if frame.relation == "change" and group.first.form == "plain" else group.first.form
        section, matches = passage.text.section, []
        for head, word, place in heads:
            by_subject = self._found.labelled(head)
            for last in sorted(words.intersection(by_subject)):
                for found in by_subject[last][: MOST_SOURCES + 1]:
                    # Of the many that share a last word, few can be meant, so the cheapest signs come first.
                    if found.group.first.form != form or not (
                        found.passage.text.section is section
                        or (not found.is_local and any(map(words.issuperset, found.subject.names)))
                    ):
                        continue
                    named = _named(found, spoken, start, end)
                    if (
                        named
                        and self._suits(found, spoken, place, named)
                        and self._is_meant(found, named[0], spoken, words)
                    ):
                        matches.append(Match(found, *named, word))
        return matches

    def understood(self, spoken: Spoken, earlier: Spoken, matches: list[Match]) -> list[Match]:
        """`A skiff has Hull 40 and a barge 90`: the label of the number before, for another subject."""
        tokens, at, label = spoken.passage.tokens, spoken.group.at, matches[0].found.label
        start, end = spoken.passage.bounds(at, CLAUSE_ENDS)
        if spoken.frame.start != earlier.group.at + 1 or spoken.group.shape != earlier.group.shape:
            return []
        first = start if is_respective(spoken) else spoken.frame.start
        by_subject = self._found.labelled(matches[0].found.head)
        return [
            Match(found, *named, matches[0].word)
            for word in sorted(by_subject.keys() & tokens[first:at])
            for found in by_subject[word][:MOST_SOURCES]
            if found.label == label and (named := _named(found, spoken, first, end))
            if {*named[0], *label, ","} | FUNCTION_WORDS >= set(tokens[spoken.frame.start : at])
        ]

    def _is_meant(self, found: Found, name: Label, spoken: Spoken, words: set[str]) -> bool:
        """Many tables have a row for Winter, so the sentence must also say which table it means."""
        source, own = found.passage.text, spoken.passage.text
        is_lead_in = source.lead.startswith(found.subject.title) and not source.row and len(name) == 1
        title, defined = _surroundings(own)
        if source.section is not own.section and len(name) == 1 and name[0] in title and title != name:
            return False  # under "Rope of Climbing", "the rope" is not the rope of the price list
        if source is not own and found.subject in defined:
            return False  # it is another entry of the same name
        if is_lead_in and source.section is not own.section and name[0].capitalize() not in own.plain:
            return False  # a paragraph headed "Cost" defines no thing called a cost
        if not self._members.issuperset(name) or found.is_local:
            return True
        kinds = self.kind_words(found) - self._members - set(found.label)
        return found.passage.text.row is not None and not kinds.isdisjoint(words)

    def _reach(self, spoken: Spoken) -> tuple[int, int]:
        """Its clause or, after an opening "it", the sentence before too."""
        passage, at = spoken.passage, spoken.group.at
        start, end = passage.bounds(at, CLAUSE_ENDS)
        opening = passage.text.sentence(spoken.group.first.start)[0]
        if start > 1 and passage.text.folded.startswith(("It ", "Its "), opening):
            start = passage.bounds(start - 2, SENTENCE_ENDS)[0]
        return start, end

    def _suits(self, found: Found, spoken: Spoken, place: int, named: tuple[Label, int]) -> bool:
        passage, group, frame, _ = spoken
        source, own = found.passage.text, passage.text
        if (source is own and found.group.at >= group.at) or (own.row and own.row is source.row):
            return False
        if named[1] <= place < named[1] + len(named[0]) or found.head in named[0]:
            return False
        if (group.shape == "#×#") != (found.group.shape == "#×#"):
            return False
        after = () if frame.is_bare else frame.after
        is_a_while = after and after[0] in _TIMES and passage.tokens[group.at - 1] == "for"
        if (
            is_a_while
            and after[0] not in (found.unit, *found.label)
            and found.head not in MEASURED_BY["last"]
        ):
            return False  # "blind checks for 1 minute" says how long, and not how many
        if PER in after[:3] and not set(after[after.index(PER) + 1 :][:1]) <= {
            *found.label,
            *found.passage.tokens,
        }:
            return False
        if frame.end == "" and not group.is_single and found.group.is_single:
            return False
        if found.head == ANY_LABEL:
            return _has_the_same_words(found, spoken)
        if found.head in MEASURED_BY["most"] and (place == group.at or passage.tokens[place] != found.head):
            # "Luck caps at 5", "the most Luck you can hold is 5", "up to 5 Luck"
            return named[1] == group.at + 1 or (not after and frame.start <= named[1] < group.at)
        if place == group.at:
            return after[0] == found.head or after[0] in found.label
        if found.is_unit and after[:1] != found.label:
            return not after and passage.tokens[place] == found.head and found.name[0].isupper()
        if found.unit and after and after[0] not in (found.unit, PER):
            return False
        firmness = tie(
            passage.tokens, place + 1, group.at, _places(found, named, passage.tokens, place, group.at)
        )
        is_verb = passage.tokens[place] != found.head
        return firmness >= LINKED and (firmness == ADJACENT or not is_verb or group.at - place < 4)

    def kind_words(self, found: Found) -> set[str]:
        """What the book calls such things, and the column's name: "the Skiff class of boat, in Winter"."""
        text = found.passage.text
        words = set(tokenise(text.section.title))
        for cell in (text.row.table.header[0], column_header(text)) if text.row else ():
            words.update(self._model.passage_index.passage(cell).tokens if cell else ())
        return words - FUNCTION_WORDS - {NUMBER}


@lru_cache(maxsize=1)  # every number of a text asks, for each thing that it may mean
def _surroundings(text: Text) -> tuple[Label, list[Subject]]:
    """The words of its section's title, and the subjects that it defines."""
    return tuple(tokenise(text.section.title)), [subject for _, subject in defined_in(text)]


def _named(found: Found, spoken: Spoken, start: int, end: int) -> tuple[Label, int] | None:
    """Within its own section, "the lynx" will do for the Grey Lynx."""
    tokens, names, source = spoken.passage.tokens, found.subject.names, found.passage.text
    if source.section is spoken.passage.text.section and not source.row:
        names += tuple(name[-1:] for name in names if len(name) > 1)
    for name in names:
        for at in range(start, end - len(name) + 1):
            if tokens[at] == name[0] and tuple(tokens[at : at + len(name)]) == name:
                return None if is_set_against(tokens, at) else (name, at)
    return None


def _places(found: Found, named: tuple[Label, int], tokens: list[str], start: int, end: int) -> set[int]:
    """The tokens that name its subject and its column."""
    column = {word for name in found.column.names for word in name} if found.column else set()
    return {
        *range(named[1], named[1] + len(named[0])),
        *(at for at in range(start, end) if tokens[at] in column),
    }


def is_respective(spoken: Spoken) -> bool:
    passage, at = spoken.passage, spoken.group.at
    return "respectively" in passage.tokens[at : passage.bounds(at, CLAUSE_ENDS)[1]]


def _has_the_same_words(found: Found, spoken: Spoken) -> bool:
    """A bonus with no label of its own is any of its subject's; with one, the source must have that word."""
    passage, group, frame, _ = spoken
    near = [*passage.tokens[max(frame.start, group.at - 2) : group.at], *frame.after[:3]]
    said = {"attack" if word == "hit" else word for word in near if word.isalpha()}
    said -= (
        FUNCTION_WORDS | VALUE_VERBS | CHANGE_VERBS | {word for name in found.subject.names for word in name}
    )
    source = found.passage.tokens[max(0, found.group.at - 4) : found.group.at + 5]
    return not said or not {root(word) for word in source}.isdisjoint(map(root, said))
