"""For each number that the grammar ties to a declared quantity: which quantities, in which scope."""

from functools import partial
from typing import NamedTuple

from terhia_lint.claims.prose.scope import members_at, names_one
from terhia_lint.document.book import Book
from terhia_lint.language.frames import ADJACENT
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.model.building import Model
from terhia_lint.model.facts.statements import is_about_an_entry
from terhia_lint.model.lexicon.naming import Naming, Spoken
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import LABEL, SENTENCE, SHORT_CELL, Named


class Candidate(NamedTuple):
    naming: Naming
    allowed: dict[str, tuple[str, ...]]
    reach: dict[str, int]  # how far away each dimension's members were named
    fit: int  # how much of the sentence it accounts for


class Claim(NamedTuple):
    spoken: Spoken
    candidates: list[Candidate]  # the best fit first


def claims_of(book: Book, model: Model) -> list[Claim]:
    # A level's rank is all that one book's scopes take from the facts.
    specs = model.context.dimensions.specs.values()
    ranges = tuple(
        (*fact.scope.values(), fact.value)
        for spec in specs
        if spec.ranges
        for fact in model.facts.printed.get(spec.ranges.quantity, ())
    )
    held = tuple(map(model.facts.has_range_held, model.context.dimensions.specs))
    key = ("claims", model.context.signature, ranges, held, book.name, model.profile)
    return book.document.remember(key, partial(_claims, book, model))


def _claims(book: Book, model: Model) -> list[Claim]:
    claims = []
    for spoken in model.numbers(book).spoken:
        named: dict[str, Named] = {}
        candidates = [found for each in spoken.namings if (found := _candidate(spoken, each, named, model))]
        if candidates:
            claims.append(Claim(spoken, sorted(candidates, key=lambda candidate: -candidate.fit)))
    return claims


def _candidate(spoken: Spoken, naming: Naming, named: dict[str, Named], model: Model) -> Candidate | None:
    quantity, passage = model.lexicon.quantities[naming.key], spoken.passage
    start, end = passage.bounds(spoken.group.at, SENTENCE_ENDS)
    defined = model.context.defined.get(passage.text)
    if defined and (not start or "·" in passage.tokens[start:end]):
        return None
    if (
        defined
        and defined[0] in quantity.by
        and not is_about_an_entry(spoken.passage, spoken.group, model.scopes)
    ):
        return None  # an entry decides its own numbers
    close = LABEL if passage.text.row and len(passage.tokens) < SHORT_CELL else SENTENCE
    is_ladder = len(spoken.group.steps) > 1
    allowed, reach = {}, {}
    for dimension in quantity.by:
        if dimension not in named:
            named[dimension] = members_at(spoken, dimension, model.scopes, model.context)
        members, distance = named[dimension]
        if members == (OTHER,):
            return None
        is_close = distance <= close and (distance == LABEL or names_one(spoken, dimension, model.scopes))
        if members and (dimension not in quantity.close or is_close):
            allowed[dimension], reach[dimension] = members, distance
        elif dimension in quantity.needs and not is_ladder:
            return None
    in_sentence = sum(distance <= close for distance in reach.values())
    # A unit is shared by many quantities, so something else must choose this one.
    if not (naming.by_noun or naming.topics or in_sentence):
        return None
    fit = naming.topics + in_sentence + len(reach) + naming.by_noun + (naming.firmness == ADJACENT)
    return Candidate(naming, allowed, reach, fit)
