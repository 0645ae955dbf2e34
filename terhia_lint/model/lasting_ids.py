"""Names for the facts and entities that `Ids` tells apart only by their order."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import floor

from terhia_lint.model.building import Model
from terhia_lint.model.entities.records import Entity
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure
from terhia_lint.model.ids import Ids, id_part

_WORD = re.compile(r"\b[^\W\d_]{2,}\b")  # no figure, so that a rebalance keeps the id
_MOST_WORDS = 12


def lasting_ids(model: Model, ids: Ids) -> dict[str, str]:
    """Each id that depends on order → one that does not. Facts that are the same get the same id."""
    renamed = _derived(model, ids)
    ordered = {own_id.partition("~")[0] for own_id in ids.facts.values() if "~" in own_id}
    places = {
        own_id: _words_at(fact.figure)
        for fact, own_id in ids.facts.items()
        if fact.figure and own_id.partition("~")[0] in ordered
    }
    for kind, entities in model.entities.kinds.items():
        repeated = {own_id.partition("~")[0] for own_id in ids.entities[kind] if "~" in own_id}
        for entity, own_id in zip(entities, ids.entities[kind], strict=True):
            if own_id.partition("~")[0] in repeated:
                places[own_id] = _words_of(entity)
    groups: dict[str, list[str]] = defaultdict(list)
    for own_id in places:
        groups[own_id.partition("~")[0]].append(own_id)
    for base, members in groups.items():
        if len(members) > 1:
            names = _telling_apart([places[member] for member in members])
            renamed |= {member: f"{base}/{name}" for member, name in zip(members, names, strict=True)}
    return {old: new for old, new in renamed.items() if old != new}


def rounded_down(facts: Sequence[Fact]) -> dict[Fact, Fact]:
    """Where a profile allows a value both exact and rounded down, the game plays with the whole number."""
    whole = {
        (fact.quantity, *fact.scope.items(), fact.inputs, fact.value): fact
        for fact in facts
        if not fact.figure
    }
    wanted = {
        fact: whole.get((fact.quantity, *fact.scope.items(), fact.inputs, floor(fact.value)))
        for fact in facts
        if not fact.figure and fact.working
    }
    return {fact: other for fact, other in wanted.items() if other and fact.working in other.working}


def _derived(model: Model, ids: Ids) -> dict[str, str]:
    """By the formula, where there is a choice of them, and by the numbers that a claim put into it."""
    names: dict[Fact, str] = {}
    for identity, fact in model.facts.derived.items():
        if fact in ids.facts and isinstance(identity, tuple):
            choice = next((part for part in identity if isinstance(part, int)), 0)
            formula = model.facts.quantities[fact.quantity].formulas[choice]
            parts = [
                fact.quantity,
                *(member for _, member in sorted(fact.scope.items())),
                *([ast.unparse(formula.tree).replace("-", "minus")] if choice else []),
                *(f"of {_written(part)}" for part in identity if isinstance(part, Figure)),
            ]
            names[fact] = "/".join(["facts", *(id_part(part.replace("−", "minus ")) for part in parts)])
    for exact, whole in rounded_down(list(names)).items():
        names[whole] = min(names[exact], names[whole], key=len)
        names[exact] = names[whole]
    # Two that are named alike and differ all the same keep the ids that they have.
    values = defaultdict(set)
    for fact, name in names.items():
        values[name].add(floor(fact.value))
    taken = {own_id: names.get(fact) for fact, own_id in ids.facts.items()}
    return {
        ids.facts[fact]: name
        for fact, name in names.items()
        if len(values[name]) == 1 and taken.get(name, name) == name
    }


def _written(figure: Figure) -> str:
    return str(figure.value) if figure.in_words else figure.written


def _words_at(figure: Figure) -> list[list[str]]:
    """What may name a printed number: the words after it, those before it, or the rest of its row."""
    text = figure.text
    others = [cell.plain for cell in text.row.cells if cell is not text] if text.row else []
    before, after = text.plain[: figure.start], text.plain[figure.end :]
    return [_WORD.findall(after), _WORD.findall(before)[::-1], _WORD.findall(" ".join(others))]


def _words_of(entity: Entity) -> list[list[str]]:
    own = set(_WORD.findall(entity.name))
    words = [word for word in _WORD.findall(entity.fields.get("text", "")) if word not in own]
    return [words, _WORD.findall(entity.anchor.section.title)]


def _telling_apart(members: list[list[list[str]]]) -> list[str]:
    """For each, its first few words; more only where another opens with the same."""

    def name(member: list[list[str]], source: int, length: int) -> str:
        words = member[source][:length]
        backwards = source == 1 and len(member) > 2
        return id_part(" ".join(["after", *words[::-1]] if backwards else words)) if words else ""

    tries = [(source, length) for length in (3, 6, _MOST_WORDS) for source in range(len(members[0]))]
    uses = {attempt: Counter(name(member, *attempt) for member in members) for attempt in tries}
    names: list[str] = []
    seen: Counter[str] = Counter()
    for member in members:
        own = (found for attempt in tries if (found := name(member, *attempt)) and uses[attempt][found] == 1)
        chosen = next(own, name(member, *tries[0]) or "untitled")
        seen[chosen] += 1
        names.append(chosen if seen[chosen] == 1 else f"{chosen}~{seen[chosen]}")
    return names
