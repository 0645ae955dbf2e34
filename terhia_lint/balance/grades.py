"""Numbers that the books give a grade, as in `9 Peril: Grim for four heroes`."""

import re
from collections.abc import Iterator
from functools import partial

from terhia_lint.balance.records import Band, Goal
from terhia_lint.balance.specs import Spec
from terhia_lint.balance.supposing import Values
from terhia_lint.claims.records import HELD_BACK, Reading
from terhia_lint.document.text import Excerpt
from terhia_lint.language.numbers import decimal, read_number
from terhia_lint.language.sentences import SENTENCE_ENDS
from terhia_lint.language.tokens import tokenise
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.figures import Figure
from terhia_lint.model.passages import Group, Passage
from terhia_lint.rulebook import Rulebook

_ENDS = SENTENCE_ENDS | {";", "·", "and", "but", "or"}
# With one of these in its clause, the grade may be denied, compared, moved or of something else.
_QUALIFIERS = frozenset(
    tokenise(
        "not no never than as if unless when with without plus + each per more less extra add adds "
        "above below over under past beyond between from to up short nearly almost"
    )
)
_AFTER_A_GRADE = frozenset(tokenise("for fight encounter battle combat challenge")) | {"one"}
_BEFORE_A_GRADE = frozenset(tokenise(": — ( = is are it"))


def graded_goals(rulebook: Rulebook, spec: Spec) -> Iterator[Goal]:
    model = rulebook.model
    scale = model.facts.printed.get(spec.written.scale, [])
    found = [
        graded
        for book in (model.books if len(scale) > 1 else ())
        for passage in model.numbers(book).passages
        if spec.unit in passage.text.plain
        for group in passage.groups.values()
        if (graded := _graded(model, spec, scale, passage, group))
    ]
    texts = {figure.text for figure, _, _ in found}
    readings = {r.figure: r for r in (rulebook.claims.readings if found else ()) if r.figure.text in texts}
    for figure, word, step in found:
        reading = readings.get(figure)
        if step.figure is None or (reading and any(f.quantity == spec.written.scale for f in reading.facts)):
            continue  # it restates the scale
        name = rulebook.by_path[figure.text.path].name
        yield Goal(
            spec.key,
            spec.name,
            spec.unit,
            f"{word.written} at {name}:{word.span.line}",
            step.scope,
            partial(_number, spec, figure, reading, _source(rulebook.remember(Values), reading)),
            partial(_band, spec.written.scale, step),
            Excerpt(*step.figure[:3]),
            word,
        )


def _graded(
    model: Model, spec: Spec, scale: list[Fact], passage: Passage, group: Group
) -> tuple[Figure, Excerpt, Fact] | None:
    """The number, the word that grades it and that grade's step of the scale, if nothing qualifies them."""
    tokens, unit, at = passage.tokens, tokenise(spec.unit), group.at
    if not group.is_single or unit not in (
        tokens[at + 1 : at + 1 + len(unit)],
        tokens[max(0, at - len(unit)) : at],
    ):
        return None
    (dimension,) = model.facts.quantities[spec.written.scale].by
    start, end = passage.bounds(at, _ENDS)
    grades = [m for m in model.scopes.mentions(passage, dimension) if start <= m.at < end]
    if len(grades) != 1 or not _QUALIFIERS.isdisjoint(tokens[start:end]) or model.history.reason(passage, at):
        return None
    grade = grades[0]
    following = tokens[grade.end] if grade.end < len(tokens) else "."
    stands_alone = not following.isalpha() and tokens[grade.at - 1] in _BEFORE_A_GRADE
    if not (following in _AFTER_A_GRADE or stands_alone):  # "a Standard guard" is no grade
        return None
    step = next((fact for fact in scale if fact.scope[dimension] == grade.member), None)
    if step is None or step.figure is None:
        return None
    # The scale is for some size of party. Any other number, or a second rank, may shift the grade.
    lead = model.passage_index.passage(step.figure.text).groups.values()
    sizes = {g.first.value for g in lead if g.first.start < min(f.figure.start for f in scale if f.figure)}
    others = (g for g in passage.groups.values() if start <= g.at < end and g is not group and g.is_single)
    named = ({m.member for m in model.scopes.mentions(passage, n) if start <= m.at < end} for n in spec.by)
    if any(other.first.value not in sizes for other in others) or any(len(each) > 1 for each in named):
        return None
    words = re.finditer(rf"\b{re.escape(grade.member)}\b", passage.text.plain)
    word = next((word for word in words if passage.index_at(word.start()) == grade.at), None)
    return (group.first, Excerpt(passage.text, *word.span()), step) if word else None


def _source(values: Values, reading: Reading | None) -> tuple[Fact, int] | None:
    """The fact that a number is a copy of, and which of its quantity's formulas gave it."""
    facts = reading.facts if reading else ()
    if reading and len(facts) > 1:
        right = read_number(reading.expected).value if reading.expected else reading.figure.value
        facts = tuple(fact for fact in facts if fact.value == right)
    if not facts or not reading or not reading.certain:
        return None
    options = [fact.value for fact in values.settled(facts[0].quantity, facts[0].scope)]
    return (facts[0], options.index(facts[0].value)) if facts[0].value in options else None


def _number(
    spec: Spec, figure: Figure, reading: Reading | None, source: tuple[Fact, int] | None, values: Values
) -> Fact | None:
    """What the number should be, whether or not it has been fixed yet."""
    if source:
        options = values.settled(source[0].quantity, source[0].scope)
        return options[source[1]] if source[1] < len(options) else None
    if reading and (reading.state == "disagrees" or reading.method == HELD_BACK):
        return None
    return Fact(spec.key, spec.name, {}, figure.value, figure.written, figure)


def _band(key: str, step: Fact, values: Values) -> Band | None:
    """Books seldom say which grade a number between two steps has, so it may have either."""
    scale = values.settled(key, {})
    if not scale:
        return None
    own = values.fact(step)
    low = max((fact.value for fact in scale if fact.value < own.value), default=None)
    high = min((fact.value for fact in scale if fact.value > own.value), default=None)
    ends = [f"{word} {decimal(end)}" for word, end in (("over", low), ("under", high)) if end is not None]
    steps = sorted(((" ".join(fact.scope.values()), fact.value) for fact in scale), key=lambda step: step[1])
    return Band(low, high, " and ".join(ends), None, strict=True, scale=tuple(steps))
