"""Finding where the books state each of the profile's targets, and the figures that it governs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product

from terhia_lint.balance.bands import BOUNDS, Stated, band_at, stated_bands
from terhia_lint.balance.grades import graded_goals
from terhia_lint.balance.records import Band, Goal
from terhia_lint.balance.specs import Spec, specs_of
from terhia_lint.balance.supposing import NOTHING_GIVEN, Values
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.language.numbers import decimal
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import tokenise
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact, Scope
from terhia_lint.model.facts.store import MAX_SCOPES
from terhia_lint.model.figures import Figure
from terhia_lint.model.passages import Passage
from terhia_lint.model.scope.dimensions import OTHER
from terhia_lint.rulebook import Rulebook

TICKS = "✓✔✅"
_CLAUSE_ENDS = SENTENCE_ENDS | {";"}
_EACH_OTHER = (["each", "other"], ["one", "another"])


def goals_of(rulebook: Rulebook) -> list[Goal]:
    return [
        goal
        for spec in specs_of(rulebook.profile)
        for goal in (graded_goals(rulebook, spec) if spec.written.scale else goals_for(rulebook.model, spec))
    ]


def goals_for(model: Model, spec: Spec) -> list[Goal]:
    """Of a target with a formula. It needs no claims, so it is cheap for an earlier edition too."""
    if spec.written.band:
        return list(_against_facts(model, spec))
    if spec.written.each:
        return [goal for found in _statements(model, spec) if (goal := _verdict(model, spec, *found))]
    statement = next(_statements(model, spec), None)
    return _for_every_member(model, spec, *statement) if statement else []


def _statements(model: Model, spec: Spec) -> Iterator[tuple[Passage, Stated]]:
    """The current bands in the target's section. Where it gives words, the band nearest to them."""
    index = model.passage_index
    sections = index.sections(spec.written.stated)
    for text in (text for section in sections for inner in section.walk() for text in inner.texts):
        lower = text.folded.lower() if spec.words else ""
        if not all(any(word[:-1] in lower for word in choices) for choices in spec.words):
            continue
        passage = index.passage(text)
        found = []
        for stated in stated_bands(passage):
            start, end = passage.bounds(stated.at, _CLAUSE_ENDS)
            apart = [
                min(
                    (abs(at - stated.at) for at in range(start, end) if passage.tokens[at] in choices),
                    default=0,
                )
                for choices in spec.words
            ]
            if (
                all(apart)
                and stated.is_share == (spec.unit == "%")
                and not model.history.reason(passage, stated.at)
            ):
                found.append((sum(apart), stated))
        yield from ((passage, stated) for _, stated in sorted(found, key=lambda pair: pair[0]))


def _scopes(model: Model, spec: Spec) -> list[dict[str, str]]:
    members = product(*map(model.facts.dimensions.choices, spec.by))
    return [dict(zip(spec.by, each, strict=True)) for each in islice(members, MAX_SCOPES)]


def _goal(
    spec: Spec, scope: Scope, stated: Stated, place: Excerpt, given: Mapping[str, Figure] = NOTHING_GIVEN
) -> Goal:
    text = stated.figures[0].text
    return Goal(
        spec.key,
        spec.name,
        spec.unit,
        " ".join([*scope.values(), *(f"{word} {figure.written}" for word, figure in given.items())]),
        scope,
        lambda values: values.work_out(spec.key, spec.name, spec.tree, scope, given),
        partial(_band, stated),
        stated.excerpt,
        place,
        tuple(text.row.cells) if text.row else (text,),
    )


def _band(stated: Stated, values: Values) -> Band:
    key = stated.figures[0].text, stated.at
    if key not in values.bands:
        values.bands[key] = stated.band(values.figure)
    return values.bands[key]


def _for_every_member(model: Model, spec: Spec, passage: Passage, stated: Stated) -> list[Goal]:
    text = passage.text
    discussion = text.row.cells if text.row else [text]
    ticks = (Excerpt(t, at, at + 1) for t in discussion for tick in TICKS if (at := t.plain.find(tick)) >= 0)
    tick = next(ticks, None)
    place = tick or _naming_words(stated)
    goals = [
        _goal(spec, scope, stated, place)._replace(is_verdict=bool(tick)) for scope in _scopes(model, spec)
    ]
    spread = _spread(model, discussion, stated) if len(goals) > 1 else None
    if spread is None:
        return goals
    key, name = f"{spec.key}.spread", f"Spread of {spec.name[0].lower()}{spec.name[1:]}"
    spreading = _goal(spec._replace(key=key, name=name), {}, spread, spread.excerpt)
    return [
        *goals,
        spreading._replace(figure=partial(_spread_of, key, name, goals), discussion=(), is_verdict=True),
    ]


def _naming_words(stated: Stated) -> Excerpt:
    """The longer side of the band's clause: a band that an edit has just changed is not at fault."""
    text, start, end = stated.excerpt
    first, last = text.sentence(start)
    first = max(first, *(text.plain.rfind(mark, first, start) + 1 for mark in ";:"))
    last = min([last, *(at for mark in ";:," if (at := text.plain.find(mark, end, last)) >= 0)])
    begin, stop = max((first, start), (end, last), key=lambda side: side[1] - side[0])
    words = text.plain[begin:stop].strip(" ~≈.")
    at = text.plain.index(words, begin)
    return Excerpt(text, at, at + len(words)) if words else stated.excerpt


def _spread(model: Model, discussion: Sequence[Text], own: Stated) -> Stated | None:
    """`within 0.5 of each other`, said of the figures beside their target."""
    for passage in (model.passage_index.passage(text) for text in discussion if "ithin" in text.plain):
        for stated in stated_bands(passage):
            after = passage.tokens[stated.at + 1 : stated.at + 5]
            is_mutual = any(after[at : at + 2] in _EACH_OTHER for at in (1, 2))
            is_alike = own.is_share or not stated.is_share
            if stated.relation == "within" and is_mutual and is_alike and stated != own:
                return None if model.history.reason(passage, stated.at) else stated
    return None


def _spread_of(key: str, name: str, goals: list[Goal], values: Values) -> Fact | None:
    facts = [fact for goal in goals if (fact := goal.figure(values))]
    if len(facts) < 2:
        return None
    low, high = (pick(facts, key=lambda fact: fact.value) for pick in (min, max))
    rounded = [fact.value if fact.rounded is None else fact.rounded for fact in facts]
    value, working = high.value - low.value, f"{decimal(high.value)} − {decimal(low.value)}"
    return Fact(key, name, {}, value, decimal(value), None, (high, low), working, max(rounded) - min(rounded))


def _verdict(model: Model, spec: Spec, passage: Passage, stated: Stated) -> Goal | None:
    """`round 2 → 80, under half`: a bound on the one member that its sentence names."""
    named = {name: model.scopes.named(passage, stated.at, name).members for name in spec.by}
    if stated.relation not in BOUNDS or any(len(each) != 1 or OTHER in each for each in named.values()):
        return None
    start = passage.bounds(stated.at, _CLAUSE_ENDS)[0]
    before = [group for at, group in passage.groups.items() if start < at < stated.at and group.is_single]
    given = {
        word: group.first
        for word in spec.written.given
        for group in before
        if [passage.tokens[group.at - 1]] == tokenise(word)
    }
    if len(given) < len(spec.written.given):
        return None
    text, first, end = stated.excerpt
    lead = text.plain.rfind(stated.relation, max(0, first - len(stated.relation) - 3), first)
    place = Excerpt(text, first if lead < 0 else lead, end)
    scope = {name: members[0] for name, members in named.items()}
    return _goal(spec, scope, stated, place, given)._replace(discussion=(), is_verdict=True)


def _against_facts(model: Model, spec: Spec) -> Iterator[Goal]:
    """The band is a quantity, such as a budget by rank."""
    quantity = model.facts.quantities[spec.written.band]
    bands: dict[tuple[str, ...], Stated] = {}
    for fact in model.facts.printed.get(quantity.key, ()):
        if (figure := fact.figure) and (members := tuple(fact.scope[n] for n in quantity.by)) not in bands:
            passage = model.passage_index.passage(figure.text)
            group = next(group for group in passage.groups.values() if figure in group.figures)
            ends = tuple(end.figure for end in model.facts.stated(quantity, fact.scope) if end.figure)
            bare = Stated(group.at, "range" if len(ends) == 2 else "at most", ends[:2])
            bands[members] = band_at(passage, group) or bare
    if spec.written.entries:
        yield from _for_entries(model, spec, bands)
        return
    for scope in _scopes(model, spec):
        if stated := bands.get(tuple(scope.get(name, "") for name in quantity.by)):
            yield _goal(spec, scope, stated, _naming_words(stated))


def _for_entries(model: Model, spec: Spec, bands: dict[tuple[str, ...], Stated]) -> Iterator[Goal]:
    """An entry's band is that of the label which it is listed under. A form of another entry has none."""
    unit, exempting = tokenise(spec.unit), set(tokenise(" ".join(spec.written.unless)))
    for entry in model.targets.entries:
        text, about = entry.anchor, entry.attributes
        if (
            not text
            or about["kind"] != spec.written.entries
            or "group" in about
            or spec.unit not in text.plain
        ):
            continue
        passage = model.passage_index.passage(text)
        if not exempting.isdisjoint(passage.tokens):
            continue
        printed = [
            group.figures[-1]
            for at, group in passage.groups.items()
            if group.shape == "#"
            and passage.tokens[at + 1 : at + 1 + len(unit)] == unit
            and not model.history.reason(passage, at)
        ]
        if printed and (stated := bands.get((about["label"],)) or bands.get(())):
            yield _goal(spec, {}, stated, Excerpt(text, 0, len(text.lead)))._replace(
                member=f"{entry.key} ({about['owner']}, {about['label']})",
                figure=partial(_greatest, spec, entry.key, printed),
                discussion=(text,),
            )


def _greatest(spec: Spec, name: str, printed: list[Figure], values: Values) -> Fact:
    figure = max(map(values.figure, printed), key=lambda figure: figure.value)
    return Fact(
        spec.key, spec.name, {spec.written.entries: name}, figure.value, decimal(figure.value), figure
    )
