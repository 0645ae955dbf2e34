"""Whether a clause states a rule, or tells of a supposition, a past event, a roll or one case."""

from terhia_lint.language.clauses import MODALS, POSSESSIVE, Clause
from terhia_lint.language.numbers import WORD_VALUES
from terhia_lint.language.word_classes import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    INDEFINITE,
    IRREGULAR_PAST,
    PREPOSITIONS,
    PRONOUNS,
    RELATIVES,
    VALUE_VERBS,
    VERBS,
)

_CONDITIONS = frozenset(("if", "unless", "suppose", "supposing", "imagine", "assuming", "say"))
_TIMES = frozenset(("while", "when", "whenever", "until", "once", "after"))
_SUPPOSING = MODALS - {"may"}  # which in a rulebook more often allows
_COUNTS = frozenset((*WORD_VALUES, "pair", "couple", "both")) - {"one"}
_INVERTED = frozenset(("had", "should", "were"))
_PARTITIVES = frozenset(("one", "some", "most", "many", "few", "plenty", "several", "other", "certain"))
_DENIALS = frozenset(("not", "never", "no"))
_ROLLING = frozenset(("roll", "rolled", "rolling", "natural", "totalled", "totaled"))
_RESTRICTING = frozenset(("who", "that", "whose", "with", "without"))


def unreal(clause: Clause) -> str:
    """Why the clause states no rule, or nothing."""
    words, at = clause.words, clause.at
    if "?" in words[at:]:
        return "its sentence asks"
    if clause.is_owned and clause.words[clause.holder.start - 1] == "the":
        return "its sentence tells of something that happened" if _is_past(clause) else ""
    before = words[clause.start : at]
    if (
        not _SUPPOSING.isdisjoint(before)
        or words[0] in _INVERTED
        or _has_condition(words[:at])
        or "instead" in words[at - 2 : at + 4]
    ):
        return "its sentence supposes"
    if _is_denied(clause):
        return "its sentence denies it"
    if _is_past(clause):
        return "its sentence tells of something that happened"
    if words[0] in _PARTITIVES and words[1] not in PREPOSITIONS - {"of"} and not clause.is_known(1):
        return "its sentence is about some, and not all"
    if words[0] in _PARTITIVES - {"one"}:
        return "its sentence is about some, and not all"
    return "it is a condition" if _is_condition(clause) else ""


def _has_condition(before: list[str]) -> bool:
    """The "if" of `Speed 0 if moored, Hull 40` ends at its comma."""
    return any(
        word in _CONDITIONS and not (at and before[at - 1].isdigit() and "," in before[at:])
        for at, word in enumerate(before)
    )


def is_roll(clause: Clause) -> bool:
    """`rolls a 5`, `a roll of 15`, `a 6 on the die`"""
    words, at = clause.words, clause.at
    near = [word for word in clause.stems[max(0, at - 2) : at] if word not in ("a", "an", "of")]
    is_face = words[at - 1] in ("a", "an") and words[at + 1 : at + 2] == ["on"]
    return is_face or (bool(near) and near[-1] in _ROLLING)


def is_result(clause: Clause) -> bool:
    """`takes it to 7`"""
    before = clause.stems[max(0, clause.phrase - 3) : clause.phrase]
    return before[1:] in (["it", "to"], ["them", "to"], ["that", "to"])


def _is_denied(clause: Clause) -> bool:
    first = clause.at - 3 if clause.verb is None else min(clause.verb - 1, clause.at - 3)
    near = clause.words[max(clause.start, first) : clause.at]
    near = near[near.index(":") :] if ":" in near else near
    # "No more than 4" and "cannot go past 4" give a limit.
    return not _DENIALS.isdisjoint(near[-5:]) and {"than", "past", "above"}.isdisjoint(near[-2:])


def _is_past(clause: Clause) -> bool:
    verb = clause.verb
    if verb is None:
        verb = next((at for at in range(clause.at + 1, clause.end) if clause.is_verb(at)), None)
    if verb is None:
        return False
    word = clause.words[verb]
    if word not in IRREGULAR_PAST and (not word.endswith("ed") or clause.stems[verb] in VERBS):
        return False
    earlier = clause.verb_before(verb)
    if earlier is not None and all(
        clause.is_content(at) or clause.stems[at] in DETERMINERS for at in range(earlier + 1, verb)
    ):
        return clause.words[earlier] in IRREGULAR_PAST or clause.words[earlier] in (
            "has",
            "have",
        )  # "leaves it slowed for 2"
    helper = verb - 1
    while helper > 0 and clause.stems[helper] in ADVERBS:
        helper -= 1
    return helper < 0 or clause.words[helper] not in ("is", "are", "be")


def _is_condition(clause: Clause) -> bool:
    """`while the tally shows 4`"""
    opening = clause.subject.start - 1
    is_inside = bool(clause.subject) and clause.verb is not None
    is_contrast = clause.words[max(0, opening - 1) : opening + 1] == [",", "while"]
    return is_inside and opening >= 0 and clause.words[opening] in _TIMES and not is_contrast


def picks_out(clause: Clause, anywhere: bool) -> bool:
    """`A pilot who holds 2 Luck`, `a skiff with 12 Hull`: the number chooses which, and is no rule.

    Unless `anywhere`, only the sentence's own subject counts.
    """
    words = clause.words
    verbs = 0
    for index in range(clause.at - 1, clause.start, -1):
        word = words[index]
        if word in (",", "(", ":", "—"):
            return False
        is_participle = word.endswith("ing") and clause.is_content(index) and not clause.is_known(index)
        if (
            word in _RESTRICTING and not (word == "that" and clause.stems[index + 1] in DETERMINERS)
        ) or is_participle:
            allowed = 1 if word in RELATIVES else 0
            is_on_noun = clause.is_content(index - 1) and not clause.is_verb(index - 1)
            if verbs <= allowed and (is_on_noun or words[index - 1] in INDEFINITE):
                return _is_indefinite(clause, index) and (anywhere or clause.verb_before(index) is None)
        elif clause.is_verb(index):
            verbs += not (words[index - 1] == "to" or clause.stems[index - 1] in AUXILIARIES)
    return False


def _is_indefinite(clause: Clause, end: int) -> bool:
    for index in range(end - 1, clause.start - 1, -1):
        word = clause.words[index]
        if word in INDEFINITE or word in ("any", "every"):
            return True
        if not (clause.is_content(index) or word.isdigit()):
            return word != "the" and word != POSSESSIVE and word not in PRONOUNS
    return True


def is_restricted(clause: Clause) -> bool:
    """`A holed skiff`, `a skiff that has lost an oar`: do unknown words narrow the subject?"""
    rest = () if clause.is_attached and clause.holder.start not in clause.subject else clause.subject
    narrowing = [*clause.holder[:-1], *(at for at in rest if at >= clause.holder.stop)]
    if any(clause.words[at] == POSSESSIVE for at in clause.holder):
        owner = max(at for at in clause.holder if clause.words[at] == POSSESSIVE)
        narrowing = [at for at in narrowing if at > owner]
    return any(
        at < clause.phrase
        and not is_count(clause, at)
        and clause.is_content(at)
        and not clause.is_known(at)
        and not clause.is_verb(at)
        for at in narrowing
    ) or any(clause.words[at] in ("who", "that") for at in rest[1:] if at < clause.at)


def has_object(clause: Clause) -> bool:
    """`gives a rower 8 Luck`, `sheds light to a range of 8`: the number is the object's."""
    between = range(0) if clause.verb is None else range(clause.verb + 1, clause.phrase)
    return any(
        clause.is_content(at) and not clause.is_known(at) and clause.stems[at] not in VERBS for at in between
    )


def is_counted(clause: Clause) -> bool:
    """`Two skiffs cost 4`"""
    return any(is_count(clause, at) for at in clause.subject)


def is_count(clause: Clause, index: int) -> bool:
    return not _COUNTS.isdisjoint(clause.words[index : index + 1])


def has_stranger(clause: Clause) -> bool:
    """Is the number given to something that has no place in the rule: the barge's rudder, its cub?"""
    if not clause.holder:
        return False
    head = clause.holder[-1]
    return not (clause.is_known(head) or clause.stems[head] in PRONOUNS)


def has_longer_label(clause: Clause) -> bool:
    """`a swim Speed of 8`, `two Hull plates`: the label is part of the name of something else."""
    first, last = clause.phrase, clause.at + 1
    has_label_before = first < clause.at and clause.stems[first] in clause.labels
    if has_label_before and first > clause.start and _is_strange_noun(clause, first - 1):
        return True
    while last < clause.end and clause.stems[last] in clause.labels:
        last += 1
    return clause.at + 1 < last < clause.end and _is_strange_noun(clause, last)


def has_unknown_object(clause: Clause, preposition: int) -> bool:
    """`behind a boom`, but not `in Winter`"""
    stems = clause.stems
    for later in range(preposition + 1, clause.end):
        is_new = later > preposition + 1 and (stems[later] in DETERMINERS or stems[later] in PRONOUNS)
        if stems[later] == "," or later == clause.at or (is_new and clause.is_content(later - 1)):
            break
        if clause.is_content(later) and not clause.is_known(later) and stems[later] not in VERBS:
            return True
    return False


def has_unit(clause: Clause) -> bool:
    """`at 40 days`: does a noun that the rule does not know follow the number?"""
    return clause.at + 1 < clause.end and _is_strange_noun(clause, clause.at + 1)


def _is_strange_noun(clause: Clause, index: int) -> bool:
    word = clause.words[index]
    return (
        clause.is_content(index)
        and not (clause.is_known(index) or clause.is_verb(index))
        and not word.endswith(("ing", "ly", "ed"))
        and clause.stems[index] not in VERBS
    )


def left_over(clause: Clause) -> list[str]:
    """The words of the clause that neither the grammar nor the rule explains."""
    return [
        clause.words[at]
        for at in range(clause.start, clause.end)
        if clause.is_content(at)
        and not clause.is_known(at)
        and clause.stems[at] not in VALUE_VERBS | AUXILIARIES
    ]
