"""Reading facts from the places that decide them."""

from collections.abc import Iterable, Iterator
from itertools import product

from terhia_lint.document.structure import Section
from terhia_lint.language.cues import running_prose
from terhia_lint.language.frames import LOOSE
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import END, ENDS, Allowed, Facts
from terhia_lint.model.facts.stray_labels import stray_label
from terhia_lint.model.figures import Figure
from terhia_lint.model.history import History
from terhia_lint.model.lexicon.matching import Labelled
from terhia_lint.model.lexicon.naming import Spoken
from terhia_lint.model.lexicon.quantities import Quantity
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.model.passages import Group, Passage
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.model.scope.scopes import Scopes
from terhia_lint.model.tables.reading import Tables
from terhia_lint.profile import Profile


def table_facts(tables: Tables, passage_index: PassageIndex, facts: Facts, scopes: Scopes) -> Iterator[Fact]:
    listed = {found.spec.members for found in tables.found if found.rows}
    for found in tables.found:
        if found.in_another_form and found.table is None:
            # Without the names of its rows, a number's scope would be guessed from further away.
            unnamed = {found.spec.members} - listed
            for key, quantity in facts.quantities.items():
                if key in found.spec.decides or not unnamed.isdisjoint(quantity.by):
                    facts.hold(key, {}, f"the {found.key} table is in a form that is not read")
        for name in found.missing if found.table else ():
            for key in found.spec.quantities(name):
                facts.hold(key, {}, f"the {found.key} table has no {name}")
        for row in found.rows:
            member = tables.in_doubt.get(row, row.member)
            for key, text, at, steps in row.deciding:
                quantity, passage = facts.quantities[key], passage_index.passage(text)
                known = {found.spec.members: (member,)} if found.spec.members in quantity.by else {}
                if fault := stray_label(quantity, found, row, text, scopes, facts.dimensions):
                    tables.faults.extend({fault} - set(tables.faults))
                    facts.hold(key, {}, _unfinished(passage))
                elif steps and row not in tables.in_doubt and not passage_index.is_in_conflict(text):
                    group = Group(at, passage.groups[at].shape, steps)
                    yield from _add(quantity, passage, group, facts, scopes, known)
                else:
                    _hold(quantity, passage, at, facts, scopes, known)


def prose_facts(
    labelled: Iterable[Labelled],
    passage_index: PassageIndex,
    facts: Facts,
    scopes: Scopes,
    history: History,
    profile: Profile,
) -> Iterator[Fact]:
    """The first statement for each scope decides, within the place that the profile names."""
    in_tables = {key for spec in profile.game.tables.values() for key in spec.decides}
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
            if passage.text.row in history.register_rows and not quantity.has_stated:
                continue
            if any(facts.dimensions.spec(name).entries for name in quantity.by) and (
                not scopes.entry(passage) or is_about_an_entry(passage, group, scopes)
            ):
                continue
            if not history.reason(passage, group.at):
                for fact in _add(quantity, passage, group, facts, scopes, {}):
                    if passage_index.is_in_conflict(passage.text):
                        facts.hold(key, fact.scope, _unfinished(passage))
                    yield fact


def _is_afterthought(number: Spoken) -> bool:
    """A paragraph's closing sentence tends to apply a rule, so it decides only what nothing else does."""
    text, figure = number.passage.text, number.group.first
    if text.row or ". " in text.folded[figure.end :]:
        return False
    first, last = text.sentence(figure.start)
    return first > len(text.lead) + 2 and bool(running_prose(text.folded, first, last, figure.start, False))


def is_about_an_entry(passage: Passage, group: Group, scopes: Scopes) -> bool:
    """Within an entry, a later sentence that opens on a name repeats that entry, and decides nothing."""
    entry = scopes.entry(passage)
    start, end = passage.bounds(group.at, SENTENCE_ENDS)
    if entry is None or not start or "·" in passage.tokens[start:end]:
        return False
    return any(start <= mention.at < group.at for mention in scopes.mentions(passage, entry[0]))


def spoken_facts(
    spoken: Iterable[Spoken], passage_index: PassageIndex, facts: Facts, scopes: Scopes
) -> Iterator[Fact]:
    """Where no phrase has found a quantity in its deciding place, the first number there that names it."""
    places: dict[str, set[Section]] = {}
    for key, quantity in facts.quantities.items():
        if quantity.decided and not (quantity.formulas or quantity.has_stated or facts.printed.get(key)):
            places[key] = {
                inner for section in passage_index.sections(quantity.decided) for inner in section.walk()
            }
    for passage, group, _, namings in sorted(spoken, key=_is_afterthought):
        for key, firmness, by_noun, topics in namings:
            if passage.text.section in places.get(key, ()) and firmness > LOOSE and (by_noun or topics):
                for fact in _add(facts.quantities[key], passage, group, facts, scopes, {}):
                    if passage_index.is_in_conflict(passage.text):
                        facts.hold(key, fact.scope, _unfinished(passage))
                    yield fact


def _hold(
    quantity: Quantity, passage: Passage, at: int, facts: Facts, scopes: Scopes, known: Allowed
) -> None:
    """A dimension that the cell leaves open, as a ladder does, is held back whole."""
    named = {name: known.get(name) or scopes.named(passage, at, name).members for name in quantity.by}
    scope = {
        name: members[0] for name, members in named.items() if len(members) == 1 and OTHER not in members
    }
    facts.hold(quantity.key, scope, _unfinished(passage))


def _unfinished(passage: Passage) -> str:
    return f"what decides it is in mid-edit, at {passage.text.path}:{passage.text.line}"


def _add(
    quantity: Quantity, passage: Passage, group: Group, facts: Facts, scopes: Scopes, known: Allowed
) -> Iterator[Fact]:
    """`known` are the members that a table's row gives."""
    if group.is_single and (entry := scopes.entry(passage)) and quantity.by == entry[:1]:
        if quantity.several or not facts.stated(quantity, {entry[0]: entry[1]}):
            yield facts.add(quantity, {entry[0]: entry[1]}, group.first)
        return
    along, members = _ladder(quantity, passage, group, facts, scopes)
    choices = {}
    for dimension in quantity.by:
        named = scopes.named(passage, group.at, dimension)
        members_named = known.get(dimension) or scopes.ahead(passage, group.at, dimension) or named.members
        choices[dimension] = () if OTHER in members_named else members_named
        if OTHER in members_named and facts.has_range_held(dimension):
            facts.hold(quantity.key, {}, f"the range of a {dimension} is in mid-edit")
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
