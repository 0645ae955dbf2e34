"""From the odds of a number's readings to what becomes of it."""

from collections import defaultdict
from fractions import Fraction
from math import exp

from terhia_lint.claims.comparison import compare_steps, withdrawn
from terhia_lint.claims.likely.asking import Asking
from terhia_lint.claims.likely.linking import EQUAL, Linker
from terhia_lint.claims.likely.links import Link
from terhia_lint.claims.likely.ordinals import is_ordinal
from terhia_lint.claims.likely.questions import Question
from terhia_lint.claims.likely.weights import Weights, decode_weights
from terhia_lint.claims.records import Reading
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.language.numbers import ORDINALS, decimal, ordinal_in_digits
from terhia_lint.model.building import Model
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.store import HeldBack
from terhia_lint.model.figures import Figure, written_like
from terhia_lint.model.passages import Group

_MOST_POINTS = 200  # more would overflow
_CLEARER = 20
_UNSURE = "its sentence could as well be about something else"
_Odds = list[tuple[float, Link]]


def judge_all(asked: list[Question], model: Model, verdicts: Verdicts, encoded: bytes) -> list[Reading]:
    weights = decode_weights(encoded)
    linker = Linker(model, verdicts, weights)
    readings: list[Reading | None] = []
    for question in asked:
        if not question.spoken.group.is_single:
            readings += _doubted_series(question.spoken.group, verdicts)
            continue
        asking = linker.read(question)
        try:
            links = linker.links(asking)
        except HeldBack:
            continue
        readings.append(_judge(asking, links, verdicts.get(asking.spoken.group.first), weights))
    return list(filter(None, readings))


def _doubted_series(group: Group, verdicts: Verdicts) -> list[Reading]:
    """Where most of a series differs, it may well be a series of something else."""
    wrong = [each for each in map(verdicts.get, group.figures) if each and each.state == "disagrees"]
    return [each._replace(certain=False) for each in wrong if 2 * len(wrong) > len(group.figures)]


def _judge(asking: Asking, links: list[Link], known: Reading | None, weights: Weights) -> Reading | None:
    points = weights.for_words(asking.telling)
    nothing = exp(min(_MOST_POINTS, weights.of_nothing(asking.cues)))
    odds = [(exp(min(_MOST_POINTS, points(link))), link) for link in links]
    against = [each for each in odds if EQUAL not in each[1].signs]
    share = _sum(against) / (nothing + _sum(odds))
    if known and known.state == "disagrees":
        if share <= (weights.explained if known.certain else weights.warning):
            return withdrawn(known, _UNSURE)
        if share <= weights.warning or _likeliest(against).values == links[-1].values:
            return known._replace(certain=known.certain and share > weights.error)
    return _disagreement(asking, _likeliest(against)) if share > weights.warning else None


def _sum(odds: _Odds) -> float:
    return sum(each for each, _ in odds)


def _likeliest(odds: _Odds) -> Link:
    """The value with the best odds, by its best link. A declared quantity makes the clearer message."""
    by_values: dict[tuple[Fraction, ...], _Odds] = defaultdict(list)
    for each in odds:
        by_values[each[1].values].append(each)
    best = max(by_values.values(), key=_sum)
    return max(best, key=lambda each: each[0] * (_CLEARER if each[1].facts else 1))[1]


def _disagreement(asking: Asking, link: Link) -> Reading | None:
    group, figure = asking.spoken.group, asking.spoken.group.first
    expected = _to_write(figure, link)
    if link.printed is None:
        facts = [_worked(link.facts[0], link)] if link.step else list(link.facts)
        [reading] = compare_steps(group, [facts], facts[0].name)
        return reading._replace(certain=False, expected=expected) if reading.state == "disagrees" else None
    peers = link.printed.spoken.group.figures
    said = peers[0].text.plain[peers[0].start : peers[-1].end]
    if link.step:
        said += f", and {link.step.working.format(decimal(abs(peers[0].value)))} is {decimal(link.values[0])}"
    note = f"the passage that it seems to rest on says {said}"
    return Reading(figure, "disagrees", "restatement", "", (), note, expected, False, peers[:1])


def _worked(fact: Fact, link: Link) -> Fact:
    assert link.step
    value, working = link.values[0], link.step.working.format(fact.shown.lstrip("+−-"))
    scope, inputs = {**fact.scope, "step": f"({working})"}, (fact, *link.step.inputs)
    return Fact(f"{fact.quantity}_worked", fact.name, scope, value, decimal(value), None, inputs, working)


def _to_write(figure: Figure, link: Link) -> str | None:
    """The sentence keeps its own sign: "a penalty of 2" restates −2."""
    if len(link.values) > 1 or figure.dice:
        return None
    if is_ordinal(figure):
        place = int(link.values[0])
        return (
            ORDINALS[place - 1]
            if figure.in_words and 0 < place <= len(ORDINALS)
            else ordinal_in_digits(place)
        )
    return written_like(figure, link.values[0] * (-1 if figure.value < 0 else 1))
