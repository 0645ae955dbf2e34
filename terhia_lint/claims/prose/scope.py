"""Which members a number in a sentence is about, where the sentence may name several, or point back."""

from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import CLAUSE_ENDS, NUMBER, tokenise
from terhia_lint.language.word_classes import FUNCTION_WORDS
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.context import Context
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import LABEL, SEGMENT, SENTENCE, UNKNOWN, Mention, Named, Scopes

_BEFORE_SCOPE = frozenset(("at", "for", "from", "on", "in", "by", "as"))
_COORDINATORS = frozenset((",", "and", "or", "/"))
_POINTING = frozenset(("it", "they", "thi", "that", "such", "these", "she", "he"))
_NEAR = 4  # tokens from a number to the "at Winter" that closes its phrase


def members_at(spoken: Spoken, dimension: str, scopes: Scopes, context: Context) -> Named:
    passage, at = spoken.passage, spoken.group.at
    if passage.text.row or context.dimensions.spec(dimension).column_of:
        return scopes.named(passage, at, dimension)
    start, end = passage.bounds(at, SENTENCE_ENDS)
    every = [m for m in scopes.mentions(passage, dimension) if start <= m.at < end and not m.at <= at < m.end]
    clause_end = passage.bounds(at, CLAUSE_ENDS)[1]
    # The Winter of "toll 3 (Winter 9)" has a number of its own.
    aside = passage.tokens.index("(", at, clause_end) if "(" in passage.tokens[at:clause_end] else clause_end
    clause_end = aside if NUMBER in passage.tokens[aside:clause_end] else clause_end
    mentions = [m for m in every if m.member != OTHER and m.at < clause_end]
    is_others = any(m.end == at for m in every) and not any(
        spoken.frame.start <= m.at < at for m in mentions if "(" not in passage.tokens[m.end : at]
    )
    if mentions and not is_others:
        return _chosen(spoken, mentions)
    inherited = scopes.inherited(passage, dimension)
    if any(m.at < clause_end for m in every) and own_words(passage, context).isdisjoint(
        passage.tokens[start:end]
    ):
        return Named((OTHER,), SEGMENT)
    if inherited.reach == UNKNOWN and start and not _POINTING.isdisjoint(passage.tokens[start:at]):
        first = passage.bounds(start - 2, SENTENCE_ENDS)[0]
        earlier = {m.member for m in scopes.mentions(passage, dimension) if first <= m.at < start}
        if len(earlier) == 1:
            return Named(tuple(earlier), LABEL)
    return inherited


def names_one(spoken: Spoken, dimension: str, scopes: Scopes) -> bool:
    """Does the sentence name a member before the number, or just after it?"""
    passage, at = spoken.passage, spoken.group.at
    start = passage.bounds(at, SENTENCE_ENDS)[0]
    mentions = scopes.mentions(passage, dimension)
    return any(start <= m.at < at + _NEAR for m in mentions)


def own_words(passage: Passage, context: Context) -> set[str]:
    """What the entry that holds a passage is called: the words of its lead-in and of its heading."""
    text = passage.text
    heading = text.section.heading
    words = {
        *tokenise("" if text.row else text.lead),
        *(context.passage_index.passage(heading).tokens if heading else ()),
    }
    return {word for word in words if word.isalpha()} - FUNCTION_WORDS


def _chosen(spoken: Spoken, mentions: list[Mention]) -> Named:
    passage, group, frame, _ = spoken
    tokens, at = passage.tokens, group.at
    members = _members(mentions)
    if len(members) == 1:
        return Named(members, SEGMENT if mentions[-1].at >= frame.start else SENTENCE)
    end = passage.bounds(at, CLAUSE_ENDS)[1]
    if "respectively" in tokens[at:end]:
        places = [g.at for g in passage.groups.values() if mentions[-1].at < g.at < end]
        if len(places) == len(members) and at in places:
            return Named((members[places.index(at)],), SEGMENT)
    closing = [m for m in mentions if m.at > at and _closes(tokens, at, m)]
    if closing:
        return Named(_members(_listed_with(closing[0], mentions, tokens)), SEGMENT)
    own = [m for m in mentions if frame.start <= m.at < at and not _closes(tokens, frame.start - 1, m)]
    if own:
        # Only what stands after the last comma, if that names any: "unlike a skiff, a barge has 6".
        last = [m for m in own if "," not in tokens[m.end : at]]
        return Named(_members(_listed_with(last[0], mentions, tokens) + last if last else own), SEGMENT)
    earlier = [m for m in mentions if m.at < at]
    if earlier and earlier[-1].at < frame.start:
        return Named(_members(_listed_with(earlier[-1], mentions, tokens)), SENTENCE)
    return Named(members, SENTENCE)


def _closes(tokens: list[str], at: int, mention: Mention) -> bool:
    """Is it the Winter of "9 pence in Winter"?"""
    between = tokens[at + 1 : mention.at]
    return (
        at >= 0
        and tokens[at] == NUMBER
        and 0 < len(between) <= _NEAR
        and between[-1] in _BEFORE_SCOPE
        and all(word.isalpha() and word not in _COORDINATORS for word in between)
    )


def _listed_with(mention: Mention, mentions: list[Mention], tokens: list[str]) -> list[Mention]:
    def joined(first: Mention, second: Mention) -> bool:
        between = tokens[first.end : second.at]
        return _COORDINATORS.issuperset(between) and between != [","]

    low = high = mentions.index(mention)
    while low and joined(mentions[low - 1], mentions[low]):
        low -= 1
    # "9 in Winter and Summer", but not "9 in Winter and Summer 7".
    while high + 1 < len(mentions) and joined(mentions[high], mentions[high + 1]):
        if (
            tokens[mentions[high + 1].end : mentions[high + 1].end + 1] == [NUMBER]
            and tokens[mention.at - 1] in _BEFORE_SCOPE
        ):
            break
        high += 1
    return mentions[low : high + 1]


def _members(mentions: list[Mention]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(mention.member for mention in mentions))
