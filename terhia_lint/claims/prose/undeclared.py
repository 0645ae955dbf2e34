"""Comparing a sentence's number with the cell or the entry that has its subject and its label."""

import re
from itertools import pairwise

from terhia_lint.claims.comparison import compare_steps, count_disagreements, withdrawn
from terhia_lint.claims.evidence import Evidence, Question, Weight
from terhia_lint.claims.prose import derivations
from terhia_lint.claims.prose.found_matches import MOST_SOURCES, FoundMatcher, Match, is_respective
from terhia_lint.claims.records import Reading
from terhia_lint.document.structure import Section
from terhia_lint.language import moods
from terhia_lint.language.clauses import Clause
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, tokenise
from terhia_lint.language.word_classes import CHANGE_VERBS, INDEFINITE, MEASURED_BY, VALUE_VERBS
from terhia_lint.model.building import Model
from terhia_lint.model.facts.store import END
from terhia_lint.model.found.records import ANY_LABEL
from terhia_lint.model.lexicon.naming import Spoken

_BY_NOW = frozenset(("now", "still", "already"))
_BLOWS = frozenset(tokenise("hits struck loses suffers wounded heals"))
_EXAMPLE = re.compile(r"\bexample\b", re.IGNORECASE)


class Undeclared:
    def __init__(self, model: Model, evidence: Evidence) -> None:
        self._matcher = FoundMatcher(model)
        self._found = model.found
        self._evidence = evidence
        self._last: tuple[Spoken, list[Match], Weight] | None = None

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

    def _meant(self, spoken: Spoken) -> tuple[list[Match], Weight]:
        matches = self._matcher.matches(spoken)
        if len(matches) > MOST_SOURCES:
            return [], Weight()
        own, weight = self._of_its_holder(spoken, _narrowed(matches, spoken))
        last = self._last
        if not own and last and last[0].passage is spoken.passage and spoken.frame.is_bare:
            return _in_turn(self._matcher.understood(spoken, *last[:2]), spoken), last[2]._replace(
                certain=False
            )
        if own and is_respective(spoken):
            alike = [match for match in matches if match.found.label == own[0].found.label]
            return _in_turn(alike, spoken), weight._replace(certain=False)
        return own, weight

    def _of_its_holder(self, spoken: Spoken, matches: list[Match]) -> tuple[list[Match], Weight]:
        """Those whose subject is what the clause gives the number to."""
        for name in sorted(dict.fromkeys(match.name for match in matches), key=len, reverse=True):
            own = [match for match in matches if match.name == name]
            labels = {word for m in own for word in (*m.found.label, m.word, m.found.unit)}
            names = set(name).union(*(self._matcher.kind_words(match.found) - labels for match in own))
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
                is_field = own[0].at + len(name) == spoken.group.at  # "Speed 40 ft." is about no Speed
                is_defined = (
                    is_field or clause.words[clause.phrase - 1] == ":" or (is_local and not clause.is_owned)
                )
                if is_defined and clause.verb is None:
                    continue
                is_aside = clause.words[clause.phrase - 1] == "("
                is_common = is_local or name[-1].capitalize() not in spoken.passage.text.plain
                if (is_aside and is_common) or (not clause.is_attached and moods.has_object(clause)):
                    continue
                if _tells_of_play(spoken, clause):
                    return own, Weight("it tells of one moment in play")
                weight = self._evidence.weigh(question, clause)
                weight = weight._replace(certain=weight.certain and not is_local)
                is_whole = all(set(m.found.label) <= {*clause.stems, m.found.head} for m in own)
                return own, weight._replace(certain=weight.certain and is_whole)
        return [], Weight()

    def _holds(self, clause: Clause, match: Match, spoken: Spoken) -> bool:
        holder = [clause.stems[at] for at in clause.holder]
        if match.at < spoken.passage.bounds(spoken.group.at, CLAUSE_ENDS)[0]:
            start = spoken.passage.bounds(match.at, SENTENCE_ENDS)[0]
            is_pronoun = holder == ["it"] or (clause.words[0] == "its" and not moods.has_stranger(clause))
            return match.at == start and is_pronoun
        is_bought = spoken.passage.tokens[match.at - 1] == "for" and 0 < match.at - spoken.group.at <= 3
        if is_bought and "pay" in clause.stems[: clause.at]:
            return True
        return match.name[-1] in holder and not moods.has_stranger(clause)


def _in_turn(matches: list[Match], spoken: Spoken) -> list[Match]:
    """With "respectively", the first number is the first subject's."""
    if not matches or not is_respective(spoken):
        return matches
    subjects = sorted({match.at for match in matches})
    end = spoken.passage.bounds(spoken.group.at, CLAUSE_ENDS)[1]
    numbers = [at for at in range(subjects[-1], end) if at in spoken.passage.groups]
    meant = dict(zip(numbers, subjects, strict=True)) if len(numbers) == len(subjects) else {}
    return [match for match in matches if match.at == meant.get(spoken.group.at)]


def _narrowed(matches: list[Match], spoken: Spoken) -> list[Match]:
    """Where the sentence names a column, the row's other columns are not meant."""
    if len(matches) < 2:
        return matches
    start, end = spoken.passage.bounds(spoken.group.at, CLAUSE_ENDS)
    words = set(spoken.passage.tokens[start:end])
    named = [m for m in matches if m.found.column and any(map(words.issuperset, m.found.column.names))]
    rows = {match.found.passage.text.row for match in named}
    named += (m for m in matches if not (m.found.column or m.found.is_unit) and words >= set(m.found.label))
    return [match for match in matches if match in named or match.found.passage.text.row not in rows]


def _of_one_place(matches: list[Match], section: Section) -> list[Match]:
    """Where several sections each have a Bite, a sentence means its own section's, or cannot be told."""
    own = [match for match in matches if match.found.passage.text.section is section]
    sections = {match.found.passage.text.section for match in matches}
    is_alike = len({match.found.group.first.value for match in matches}) == 1
    return own or (matches if len(sections) == 1 or is_alike else [])


def _is_measure(match: Match, clause: Clause) -> bool:
    """A unit alone says little: "takes 3 days" need not be the 30 days that it takes to build."""
    if not match.found.is_unit or match.found.name[0].isupper() or clause.verb is None:
        return True
    verb = clause.stems[clause.verb]
    return verb in ("is", "are", "ha", "have") or (verb in VALUE_VERBS and verb in match.found.passage.tokens)


def _tells_of_play(spoken: Spoken, clause: Clause) -> bool:
    """`The skiff now has 12 Hull`, or `It has 12 Hull` in an example or after a blow."""
    passage, text = spoken.passage, spoken.passage.text
    if clause.verb is None or clause.is_attached or clause.words[clause.start] in INDEFINITE:
        return False
    start = passage.bounds(spoken.group.at, SENTENCE_ENDS)[0]
    before = passage.tokens[passage.bounds(start - 2, SENTENCE_ENDS)[0] : start] if start > 1 else []
    return (
        not _BY_NOW.isdisjoint(clause.words[clause.start : clause.at])
        or any(word in _BLOWS and after != "point" for word, after in pairwise([*before, ""]))
        or bool(_EXAMPLE.search(f"{text.section.title} {text.lead}"))
    )


def _is_fixed(match: Match) -> bool:
    """The subject of a limit only says which, and need not be the clause's: "you can hold up to 5 Luck"."""
    return match.found.head in MEASURED_BY["most"]
