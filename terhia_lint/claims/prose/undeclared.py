"""Comparing a sentence's number with the cell or the entry that has its subject and its label."""

from typing import NamedTuple

from terhia_lint.claims.comparison import compare_steps, count_disagreements, withdrawn
from terhia_lint.claims.evidence import Evidence, Question, Weight
from terhia_lint.claims.prose import derivations
from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import Section
from terhia_lint.language import moods
from terhia_lint.language.clauses import Clause
from terhia_lint.language.frames import ADJACENT, LINKED, PER, tie
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, tokenise
from terhia_lint.language.word_classes import CHANGE_VERBS, FUNCTION_WORDS, MEASURED_BY, VALUE_VERBS, root
from terhia_lint.model.building import Model
from terhia_lint.model.facts.store import END
from terhia_lint.model.found.reading import defined_in
from terhia_lint.model.found.records import ANY_LABEL, Found
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.lexicon.vocabulary import Label
from terhia_lint.model.passage_index import column_header

_LABEL_REACH = 8  # tokens from a label to its number
_HOLDING = frozenset(("hold", "have", "ha", "keep", "store", "bank", "carry"))
_MOST_SOURCES = 24  # a name that more numbers go by is a common word


class _Match(NamedTuple):
    found: Found
    name: Label
    at: int  # where the subject is named
    word: str  # what the sentence calls the quantity


class Undeclared:
    def __init__(self, model: Model, evidence: Evidence) -> None:
        self._model = model
        self._found = model.found
        self._evidence = evidence
        self._last: tuple[Spoken, list[_Match], Weight] | None = None
        # The names of members that are not also those of quantities: "two Winter barges" counts no Winters.
        members = {
            word
            for own in model.context.dimensions.members.values()
            for word in tokenise(" ".join(own[:_MOST_SOURCES]))
        }
        self._members = members - model.lexicon.vocabulary.by_last.keys()

    def judge(self, spoken: Spoken) -> list[Reading]:
        passage, group, frame, _ = spoken
        if frame.relation in ("term", "beyond") or len(group.steps) > 1 or group.shape == "1/#":
            return []
        matches, weight = self._meant(spoken)
        self._last = (spoken, matches, weight) if matches else None
        matches = _of_one_place(matches, passage.text.section)
        facts = list(dict.fromkeys(fact for match in matches for fact in self._found.facts(match.found)))
        if frame.end:
            facts = [fact for fact in facts if fact.scope.get(END) == frame.end]
        if not facts:
            return []
        readings = compare_steps(group, [facts], facts[0].name)
        if group.is_single and count_disagreements(readings):
            count = derivations.count_before(passage, matches[0].at)
            worked = [derivations.total([(count, fact)]) for fact in facts if count > 1]
            if worked := worked or derivations.shares(facts, passage, group.at):
                readings, weight = (
                    compare_steps(group, [worked], facts[0].name),
                    weight._replace(certain=False),
                )
        if weight.doubt:
            return [withdrawn(reading, weight.doubt) for reading in readings if reading.state != "agrees"]
        is_sure = weight.certain and len({fact.figure.text for fact in facts if fact.figure}) == 1
        return [reading._replace(certain=is_sure and reading.expected is not None) for reading in readings]

    def _meant(self, spoken: Spoken) -> tuple[list[_Match], Weight]:
        matches = self._matches(spoken)
        if len(matches) > _MOST_SOURCES:
            return [], Weight()
        own, weight = self._of_its_holder(spoken, _narrowed(matches, spoken))
        last = self._last
        if not own and last and last[0].passage is spoken.passage and spoken.frame.is_bare:
            return _in_turn(self._understood(spoken, *last[:2]), spoken), last[2]._replace(certain=False)
        if own and _is_respective(spoken):
            alike = [match for match in matches if match.found.label == own[0].found.label]
            return _in_turn(alike, spoken), weight._replace(certain=False)
        return own, weight

    def _understood(self, spoken: Spoken, earlier: Spoken, matches: list[_Match]) -> list[_Match]:
        """`A skiff has Hull 40 and a barge 90`: the label of the number before, for another subject."""
        tokens, at, label = spoken.passage.tokens, spoken.group.at, matches[0].found.label
        start, end = spoken.passage.bounds(at, CLAUSE_ENDS)
        if spoken.frame.start != earlier.group.at + 1 or spoken.group.shape != earlier.group.shape:
            return []
        first = start if _is_respective(spoken) else spoken.frame.start
        by_subject = self._found.labelled(matches[0].found.head)
        return [
            _Match(found, *named, matches[0].word)
            for word in sorted(by_subject.keys() & tokens[first:at])
            for found in by_subject[word][:_MOST_SOURCES]
            if found.label == label and (named := _named(found, spoken, first, end))
            if {*named[0], *label, ","} | FUNCTION_WORDS >= set(tokens[spoken.frame.start : at])
        ]

    def _matches(self, spoken: Spoken) -> list[_Match]:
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
        matches = []
        for head, word, place in heads:
            by_subject = self._found.labelled(head)
            for last in sorted(words.intersection(by_subject)):
                for found in by_subject[last][: _MOST_SOURCES + 1]:
                    named = _named(found, spoken, start, end)
                    if (
                        named
                        and self._suits(found, spoken, place, named)
                        and self._is_meant(found, named[0], spoken, words)
                    ):
                        matches.append(_Match(found, *named, word))
        return matches

    def _is_meant(self, found: Found, name: Label, spoken: Spoken, words: set[str]) -> bool:
        """Many tables have a row for Winter, so the sentence must also say which table it means."""
        source, own = found.passage.text, spoken.passage.text
        is_lead_in = source.lead.startswith(found.subject.title) and not source.row and len(name) == 1
        title = tuple(tokenise(own.section.title))
        if source.section is not own.section and len(name) == 1 and name[0] in title and title != name:
            return False  # under "Rope of Climbing", "the rope" is not the rope of the price list
        if source is not own and any(subject == found.subject for _, subject in defined_in(own)):
            return False  # it is another entry of the same name
        if is_lead_in and source.section is not own.section and name[0].capitalize() not in own.plain:
            return False  # a paragraph headed "Cost" defines no thing called a cost
        if not self._members.issuperset(name) or found.is_local:
            return True
        kinds = self._kind_words(found) - self._members - set(found.label)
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
        if found.is_local and source.section is not own.section:
            return False
        if named[1] <= place < named[1] + len(named[0]) or found.head in named[0]:
            return False
        form = "signed" if frame.relation == "change" and group.first.form == "plain" else group.first.form
        if form != found.group.first.form or (group.shape == "#×#") != (found.group.shape == "#×#"):
            return False
        after = () if frame.is_bare else frame.after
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

    def _of_its_holder(self, spoken: Spoken, matches: list[_Match]) -> tuple[list[_Match], Weight]:
        """Those whose subject is what the clause gives the number to."""
        for name in sorted(dict.fromkeys(match.name for match in matches), key=len, reverse=True):
            own = [match for match in matches if match.name == name]
            labels = {word for m in own for word in (*m.found.label, m.word, m.found.unit)}
            names = set(name).union(*(self._kind_words(match.found) - labels for match in own))
            if any(match.found.is_unit for match in own):
                labels.add("deal")
            if all(match.found.head == ANY_LABEL for match in own):
                labels.update(
                    CHANGE_VERBS, spoken.frame.after, *(match.found.passage.tokens for match in own)
                )
            question = Question(spoken.passage, spoken.group, labels, names, changes=True)
            clause = self._evidence.clause(question)
            if all(map(_is_fixed, own)) and clause.verb is not None:
                weight = self._evidence.weigh(question._replace(changes=False, is_topical=True), clause)
                return own, weight._replace(certain=False)
            if self._holds(clause, own[0], spoken) and any(_is_measure(m, clause) for m in own):
                is_local = any(match.found.is_local or match.found.head == ANY_LABEL for match in own)
                is_defined = clause.words[clause.phrase - 1] == ":" or (is_local and not clause.is_owned)
                if is_defined and clause.verb is None:
                    continue
                is_aside = clause.words[clause.phrase - 1] == "("
                is_common = is_local or name[-1].capitalize() not in spoken.passage.text.plain
                if (is_aside and is_common) or (not clause.is_attached and moods.has_object(clause)):
                    continue
                weight = self._evidence.weigh(question, clause)
                weight = weight._replace(certain=weight.certain and not is_local)
                is_whole = all(set(m.found.label) <= {*clause.stems, m.found.head} for m in own)
                return own, weight._replace(certain=weight.certain and is_whole)
        return [], Weight()

    def _holds(self, clause: Clause, match: _Match, spoken: Spoken) -> bool:
        holder = [clause.stems[at] for at in clause.holder]
        if match.at < spoken.passage.bounds(spoken.group.at, CLAUSE_ENDS)[0]:
            start = spoken.passage.bounds(match.at, SENTENCE_ENDS)[0]
            is_pronoun = holder == ["it"] or (clause.words[0] == "its" and not moods.has_stranger(clause))
            return match.at == start and is_pronoun
        is_bought = spoken.passage.tokens[match.at - 1] == "for" and 0 < match.at - spoken.group.at <= 3
        if is_bought and "pay" in clause.stems[: clause.at]:
            return True
        return match.name[-1] in holder and not moods.has_stranger(clause)

    def _kind_words(self, found: Found) -> set[str]:
        """What the book calls such things, and the column's name: "the Skiff class of boat, in Winter"."""
        text = found.passage.text
        words = set(tokenise(text.section.title))
        for cell in (text.row.table.header[0], column_header(text)) if text.row else ():
            words.update(self._model.passage_index.passage(cell).tokens if cell else ())
        return words - FUNCTION_WORDS - {NUMBER}


def _named(found: Found, spoken: Spoken, start: int, end: int) -> tuple[Label, int] | None:
    """Within its own section, "the lynx" will do for the Grey Lynx."""
    tokens, names, source = spoken.passage.tokens, found.subject.names, found.passage.text
    if source.section is spoken.passage.text.section and not source.row:
        names += tuple(name[-1:] for name in names if len(name) > 1)
    for name in names:
        for at in range(start, end - len(name) + 1):
            if tokens[at] == name[0] and tuple(tokens[at : at + len(name)]) == name:
                return name, at
    return None


def _places(found: Found, named: tuple[Label, int], tokens: list[str], start: int, end: int) -> set[int]:
    """The tokens that name its subject and its column."""
    column = {word for name in found.column.names for word in name} if found.column else set()
    return {
        *range(named[1], named[1] + len(named[0])),
        *(at for at in range(start, end) if tokens[at] in column),
    }


def _is_respective(spoken: Spoken) -> bool:
    passage, at = spoken.passage, spoken.group.at
    return "respectively" in passage.tokens[at : passage.bounds(at, CLAUSE_ENDS)[1]]


def _in_turn(matches: list[_Match], spoken: Spoken) -> list[_Match]:
    """With "respectively", the first number is the first subject's."""
    if not matches or not _is_respective(spoken):
        return matches
    subjects = sorted({match.at for match in matches})
    end = spoken.passage.bounds(spoken.group.at, CLAUSE_ENDS)[1]
    numbers = [at for at in range(subjects[-1], end) if at in spoken.passage.groups]
    meant = dict(zip(numbers, subjects, strict=True)) if len(numbers) == len(subjects) else {}
    return [match for match in matches if match.at == meant.get(spoken.group.at)]


def _narrowed(matches: list[_Match], spoken: Spoken) -> list[_Match]:
    """Where the sentence names a column, the row's other columns are not meant."""
    if len(matches) < 2:
        return matches
    start, end = spoken.passage.bounds(spoken.group.at, CLAUSE_ENDS)
    words = set(spoken.passage.tokens[start:end])
    named = [m for m in matches if m.found.column and any(map(words.issuperset, m.found.column.names))]
    rows = {match.found.passage.text.row for match in named}
    return [match for match in matches if match in named or match.found.passage.text.row not in rows]


def _of_one_place(matches: list[_Match], section: Section) -> list[_Match]:
    """Where several sections each have a Bite, a sentence means its own section's, or cannot be told."""
    own = [match for match in matches if match.found.passage.text.section is section]
    sections = {match.found.passage.text.section for match in matches}
    is_alike = len({match.found.group.first.value for match in matches}) == 1
    return own or (matches if len(sections) == 1 or is_alike else [])


def _is_measure(match: _Match, clause: Clause) -> bool:
    """A unit alone says little: "takes 3 days" need not be the 30 days that it takes to build."""
    if not match.found.is_unit or match.found.name[0].isupper() or clause.verb is None:
        return True
    verb = clause.stems[clause.verb]
    return verb in ("is", "are", "ha", "have") or (verb in VALUE_VERBS and verb in match.found.passage.tokens)


def _is_fixed(match: _Match) -> bool:
    """The subject of a limit only says which, and need not be the clause's: "you can hold up to 5 Luck"."""
    return match.found.head in MEASURED_BY["most"]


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
