"""How much a sentence says against the rule: enough for an error, for a warning, or for nothing."""

from collections.abc import Set
from itertools import takewhile
from typing import NamedTuple

from terhia_lint.language import moods
from terhia_lint.language.clauses import Clause
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import NUMBER, SEGMENT_ENDS, tokenise
from terhia_lint.language.word_classes import CHANGE_VERBS, FUNCTION_WORDS, VALUE_VERBS
from terhia_lint.model.lexicon.phrases import LINKING_VERBS, Phrase
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.context import Context
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import SHORT_CELL
from terhia_lint.profile import Profile

_BESIDE = 3  # tokens on either side of a number that qualify it directly
_SPECIFIC = 6  # a phrase of this weight says enough about its sentence by itself
_PASSING = "it is a change or a passing state"
_PARTICULAR = "its sentence may be about a particular case"
_STRANGER = "its sentence is about something else"


class Weight(NamedTuple):
    doubt: str = ""  # why a number that differs may still be right
    certain: bool = False


class Question(NamedTuple):
    """A number, with what a rule explains of its sentence."""

    passage: Passage
    group: Group
    labels: Set[str]  # the words that name the quantity
    names: Set[str]  # those that name what has it
    changes: bool  # play raises and lowers it
    is_borrowed: bool = False  # its scope comes from outside the sentence
    is_topical: bool = False  # the sentence names what the quantity is about, which leaves less to doubt


class Evidence:
    def __init__(self, context: Context, profile: Profile) -> None:
        self._context = context
        cues = profile.game.history
        self._hedges = [f" {' '.join(tokenise(words))} " for words in cues.hedging]
        self._passing, self._circumstances, self._neutral = (
            frozenset(tokenise(" ".join(words))) for words in (cues.passing, cues.circumstances, cues.neutral)
        )

    def names(self, passage: Passage, quantity: Quantity) -> set[str]:
        """The words in a passage for the members that may have the quantity. Poisoned is a state."""
        names: set[str] = set()
        for start, end, meaning in self._context.hits(passage):
            own = [member for name in quantity.by for member, _ in meaning.members.get(name, ())]
            words = passage.tokens[start:end]
            if set(own) != {OTHER} and (own or not words[-1:] or not words[-1].endswith(("ed", "ing"))):
                names.update(words)
        return names - {NUMBER}

    def of_phrase(self, quantity: Quantity, passage: Passage, group: Group, phrase: Phrase) -> Weight:
        words = phrase.left + phrase.right
        own = frozenset(tokenise(quantity.name)).union(
            *(word.choices for word in words if word.choices is not LINKING_VERBS)
        )
        topics = {word for condition in phrase.conditions if condition.wanted for word in condition.choices}
        names = self.names(passage, quantity) | topics
        is_topical = (
            sum(
                word.choices is not LINKING_VERBS and not word.optional and "<" not in min(word.choices)
                for word in words
            )
            > 1
        )
        question = Question(passage, group, own, names, quantity.changes, is_topical=is_topical)
        is_open = any(word.choices is LINKING_VERBS for word in phrase.left)
        if is_open or (phrase.weight < _SPECIFIC and len(group.steps) == 1 and NUMBER not in own):
            clause = self.clause(question)
            if passage.tokens[group.at + 1 : group.at + 3] == ["to", NUMBER]:
                return Weight("it opens a range")
            if not phrase.right and clause.stems[clause.at - 1] in FUNCTION_WORDS and moods.has_unit(clause):
                return Weight("it counts something else")
            if is_open and moods.is_counted(clause):
                return Weight("it is for several together")
            weight = self.weigh(question, clause)
            # "The fare 4 is paid aboard": label and number are one noun, whatever is said of it.
            is_noun = not clause.verb and clause.stems[clause.at - 1] in own - FUNCTION_WORDS
            return weight._replace(certain=True) if is_noun and not quantity.changes else weight
        clause = self.clause(question)
        is_compound = passage.text.folded.startswith("-", group.figures[-1].end) and not phrase.right
        if is_compound and moods.has_unit(clause):
            return Weight("it counts something else")
        is_cell = passage.text.row is not None and len(passage.tokens) < SHORT_CELL
        # In `387 of 450`, the other number is the passing one.
        is_passing = len(group.steps) == 1 and NUMBER not in own and self._is_passing(question)
        doubt = self._hedge(passage, group.at) or (_PASSING if is_passing else "")
        is_specific = phrase.weight >= _SPECIFIC and not moods.unreal(clause)
        return Weight(doubt, is_specific or is_cell or self.is_field(question) or len(group.steps) > 1)

    def clause(self, question: Question) -> Clause:
        text, figures = question.passage.text, question.group.figures
        start, end = text.sentence(figures[0].start)
        before, after = text.folded[start : figures[0].start], text.folded[figures[-1].end : end]
        return Clause(before, after, question.labels, question.names, self._neutral)

    def weigh(self, question: Question, clause: Clause | None = None) -> Weight:
        passage, group = question[:2]
        if doubt := self._hedge(passage, group.at) or (_PASSING if self._is_passing(question) else ""):
            return Weight(doubt)
        is_field = self.is_field(question)
        if is_field and passage.text.row and len(passage.tokens) < SHORT_CELL and not group.at:
            return Weight(certain=True)
        clause = clause or self.clause(question)
        is_aside = is_field and clause.words[clause.phrase - 1] == "("
        is_apart = is_aside and (moods.has_stranger(clause) or not clause.is_attached)
        if is_apart and question.changes:
            return Weight(_STRANGER)
        if is_aside and not is_apart and not moods.unreal(clause):
            return Weight(certain=not moods.is_restricted(clause))
        if is_field and clause.verb is None:
            return Weight(certain=not is_apart)
        if doubt := moods.unreal(clause) or self._doubt(question, clause):
            return Weight(doubt)
        return Weight(certain=not moods.left_over(clause))

    def is_field(self, question: Question) -> bool:
        """Is it a cell, or a part of a stat line that holds only labels and numbers?"""
        passage, at = question.passage, question.group.at
        if passage.text.row and len(passage.tokens) < SHORT_CELL and at < _BESIDE:
            return True
        start, end = passage.bounds(at, SEGMENT_ENDS | {"/"})
        return all(
            word in question.labels or word in question.names or not word.isalpha()
            for word in passage.tokens[start:end]
        )

    def _doubt(self, question: Question, clause: Clause) -> str:
        figure, verb = question.group.first, clause.stems[clause.verb] if clause.verb is not None else ""
        if figure.form == "plain" and moods.is_roll(clause):
            return "it is the result of a roll"
        if "may" in clause.words[clause.start : clause.at] and (question.changes or not question.is_topical):
            return "its sentence supposes"
        if moods.is_result(clause):
            return _PASSING
        is_near = clause.verb is not None and clause.phrase - clause.verb < _BESIDE
        is_amount = figure.form == "plain" and clause.stems[clause.at - 1] not in question.labels
        if is_amount and is_near and verb in CHANGE_VERBS and verb not in question.labels:
            return _PASSING
        if moods.picks_out(clause, anywhere=question.changes and not question.is_topical):
            return "it describes the one that the sentence is about"
        if question.changes and moods.has_longer_label(clause):
            return _STRANGER
        is_open = question.changes or question.is_borrowed or (clause.is_attached and not question.is_topical)
        if is_open and moods.has_stranger(clause):
            return _STRANGER
        if clause.is_owned:
            return _PARTICULAR if question.changes and moods.is_restricted(clause) else ""
        if self._has_circumstance(question, clause):
            return _PARTICULAR
        if not question.changes:
            return ""
        if verb in self._passing and verb not in question.labels and (is_near or verb not in VALUE_VERBS):
            return _PASSING
        is_able = "can" in clause.words[clause.start : clause.at]
        return _PARTICULAR if is_able or moods.is_restricted(clause) else ""

    def _has_circumstance(self, question: Question, clause: Clause) -> bool:
        """`Behind cover it has Armour 24`, `on feast days a barge costs 3`

        A fixed quantity needs more: the circumstance must open the sentence.
        """
        stems, first = clause.stems, clause.start
        if (
            clause.words[first].endswith(("ing", "ed"))
            and "," in stems[first : first + 4]
            and not clause.is_known(first)
        ):
            return True
        if stems[first] in ("for", "with") and moods.is_count(clause, first + 1):
            return True  # "For three rowers the fare is 6"
        if question.is_topical and not question.changes:
            return stems[first] == "after"
        for index in range(first, clause.end if question.changes else first + 1):
            word = stems[index]
            if index > clause.at and word == ",":
                break
            is_opening = index == first and (
                word == "on" or (question.changes and word in ("in", "with", "at"))
            )
            is_cue = word in self._circumstances and (question.changes or word not in ("when", "once", "as"))
            if (is_opening or (is_cue and word not in question.labels)) and moods.has_unknown_object(
                clause, index
            ):
                return True
        return False

    def _is_passing(self, question: Question) -> bool:
        passage, group = question[:2]
        if not question.changes:
            return False
        at = group.at
        earlier = passage.groups.get(at - 2) if passage.tokens[at - 1 : at] == ["→"] else None
        if earlier and earlier.first.value > group.first.value:
            return True
        start, end = passage.bounds(at, SEGMENT_ENDS)
        before, after = (
            passage.tokens[max(start, at - _BESIDE) : at],
            passage.tokens[at + 1 : min(end, at + _BESIDE + 1)],
        )
        # "Takes 5" is a loss, and "takes the field with 5" is not.
        beside = [
            *(word for word in before[:-1] if word not in VALUE_VERBS),
            *before[-1:],
            *takewhile(_is_no_verb, after),
        ]
        return any(word in self._passing and word not in question.labels for word in beside)

    def _hedge(self, passage: Passage, at: int) -> str:
        tokens = passage.tokens
        start, end = passage.bounds(at, SENTENCE_ENDS)
        segment = passage.bounds(at, SEGMENT_ENDS)[0]
        words = f" ^ {' '.join(tokens[segment:at])} "
        if segment > start and passage.bounds(segment - 2, SEGMENT_ENDS)[0] == start:
            # An opening such as "House rule:" or "If you like," governs what comes next.
            words += f"^ {' '.join(tokens[start : segment - 1])} "
        is_denied = not {"not", "t"}.isdisjoint(tokens[max(segment, at - _BESIDE) : at])  # the t of "isn't"
        is_hedged = (
            tokens[end : end + 1] == ["?"] or is_denied or any(hedge in words for hedge in self._hedges)
        )
        return "its sentence asks, suggests or denies" if is_hedged else ""


def _is_no_verb(word: str) -> bool:
    return word not in ("is", "are")
