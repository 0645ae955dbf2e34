"""Reading facts from the places that decide them."""

from collections.abc import Iterable, Iterator
from itertools import product

from terhia_lint.document.structure import Section
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END, ENDS, Facts
from terhia_lint.model.facts.tables import FactTable, fact_cells
from terhia_lint.model.figures import Figure
from terhia_lint.model.history import History
from terhia_lint.model.lexicon.matching import Labelled
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import Scopes


def table_facts(
    tables: Iterable[FactTable], passage_index: PassageIndex, facts: Facts, scopes: Scopes
) -> Iterator[Fact]:
    for found in tables:
        for cell, keys in fact_cells(found):
            passage = passage_index.passage(cell)
            group = next(iter(passage.groups.values()), None)
            if group is None or group.first.in_words or "(" in passage.tokens[: group.at]:
                continue
            steps = [group.steps] if len(keys) == 1 else [(step,) for step in group.steps]
            for key, own in zip(keys, steps, strict=False) if len(steps) == len(keys) else ():
                yield from _add(
                    facts.quantities[key], passage, Group(group.at, group.shape, own), facts, scopes
                )


def prose_facts(
    labelled: Iterable[Labelled],
    passage_index: PassageIndex,
    facts: Facts,
    scopes: Scopes,
    history: History,
    in_tables: set[str],
) -> Iterator[Fact]:
    """The first statement for each scope decides, within the place that the profile names."""
    places: dict[str, set[Section]] = {}
    for passage, group, matches in labelled:
        for key, role in dict.fromkeys(match.phrase[:2] for match in matches):
            quantity = facts.quantities.get(key)
            if (
                quantity is None
                or quantity.formulas
                or role != ("stated" if quantity.has_stated else "phrases")
            ):
                continue
            if quantity.decided:
                if quantity.decided not in places:
                    found = passage_index.sections(quantity.decided)
                    places[quantity.decided] = {inner for section in found for inner in section.walk()}
                if passage.text.section not in places[quantity.decided]:
                    continue
            elif key in in_tables:
                continue
            if (passage.text.row not in history.register_rows or quantity.has_stated) and not history.reason(
                passage, group.at
            ):
                yield from _add(quantity, passage, group, facts, scopes)


def _add(quantity: Quantity, passage: Passage, group: Group, facts: Facts, scopes: Scopes) -> Iterator[Fact]:
    if group.is_single and (entry := scopes.entry(passage)) and quantity.by == entry[:1]:
        if quantity.several or not facts.stated(quantity, {entry[0]: entry[1]}):
            yield facts.add(quantity, {entry[0]: entry[1]}, group.first)
        return
    along, members = _ladder(quantity, passage, group, facts, scopes)
    choices = {}
    for dimension in quantity.by:
        named = scopes.named(passage, group.at, dimension)
        members_named = scopes.ahead(passage, group.at, dimension) or named.members
        choices[dimension] = () if OTHER in members_named else members_named
    for step, member in zip(group.steps, members, strict=False):
        if along:
            choices[along] = (member,)
        for chosen in product(*choices.values()):
            scope = dict(zip(choices, chosen, strict=True))
            if quantity.several or not facts.stated(quantity, scope):
                yield from _add_step(quantity, scope, step, facts)


def _add_step(
    quantity: Quantity, scope: dict[str, str], step: tuple[Figure, ...], facts: Facts
) -> list[Fact]:
    if len(step) == 1:
        return [facts.add(quantity, scope, step[0])]
    return [facts.add(quantity, {**scope, END: end}, figure) for end, figure in zip(ENDS, step, strict=False)]


def _ladder(
    quantity: Quantity, passage: Passage, group: Group, facts: Facts, scopes: Scopes
) -> tuple[str, tuple[str, ...]]:
    """The dimension that a ladder runs along, and each step's member. A single number has neither."""
    count = len(group.steps)
    if count == 1:
        return "", ("",)
    if "step" in quantity.by:
        return "step", tuple(str(step + 1) for step in range(count))
    for dimension in quantity.by:
        if members := scopes.ladder(passage, group.at, dimension, count):
            return dimension, members
    for dimension in quantity.by:
        in_row = passage.text.row and len(scopes.named(passage, group.at, dimension).members) == 1
        if not in_row and count <= len(facts.dimensions.choices(dimension)) <= count + 1:
            return dimension, tuple(facts.dimensions.choices(dimension)[:count])
    return "", ()
