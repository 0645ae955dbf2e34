"""A profile's quantities, compiled."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from terhia_lint.model.formulas.parsing import Formula, check_formulas, parse_formula
from terhia_lint.model.lexicon.phrase_index import PhraseIndex
from terhia_lint.model.lexicon.phrases import SHAPES, Phrase, compile_phrase
from terhia_lint.model.lexicon.vocabulary import Vocabulary
from terhia_lint.profile import Profile
from terhia_lint.profile.mistakes import mistake
from terhia_lint.profile.records import QuantitySpec, Words, one_or_more

TALLY_ROLES = ("start", "add", "subtract", "total")


class Quantity(NamedTuple):
    key: str
    name: str
    by: tuple[str, ...]  # the dimensions that its value depends on
    needs: tuple[str, ...]  # those that a claim must name or inherit, or it is left unread
    close: tuple[str, ...]  # those that count only when the claim's own sentence or cell names them
    decided: str
    several: bool  # every statement in the deciding place is a fact, even for one scope
    formulas: tuple[Formula, ...]  # a claim may agree with any of them
    step: Fraction | None  # what the books round it to before they work on with it
    unit: str
    probable: bool  # a disagreement is a warning
    changes: bool  # play raises and lowers it, so "loses 5" and "5 left" are not its value
    has_stated: bool
    counts: bool  # it is a count of what the books list
    uses_header: bool


class Lexicon(NamedTuple):
    quantities: dict[str, Quantity]
    phrases: dict[str, PhraseIndex]  # by the number's shape
    every_phrase: list[Phrase]
    vocabulary: Vocabulary


def lexicon_of(profile: Profile) -> Lexicon:
    return profile.remember("lexicon", lambda: _compile(profile))


def _compile(profile: Profile) -> Lexicon:
    lexicon = Lexicon({}, {shape: PhraseIndex() for shape in SHAPES}, [], Vocabulary())
    game = profile.game
    dimensions = {*game.dimensions, "step"}
    specs = dict(game.quantities)
    for table in game.tables.values():
        dimensions |= {table.members or "step", *table.links}
        for key in table.decides:
            specs.setdefault(key, QuantitySpec(by=(table.members,) if table.members else ()))
    captures: dict[str, set[str]] = defaultdict(set)

    def add(key: str, role: str, sources: Words, near: str, by: Words = ()) -> None:
        for source in sources:
            phrase = _phrase(source, key, role, near, by)
            captures[key] |= {word.capture for word in phrase.left + phrase.right}
            lexicon.phrases[phrase.shape].add(phrase)
            lexicon.every_phrase.append(phrase)

    for key, spec in specs.items():
        with _blaming(profile, "quantities", key):
            lexicon.quantities[key] = _quantity(key, spec, dimensions)
            lexicon.vocabulary.add(key, lexicon.quantities[key].name, spec)
            add(key, "phrases", spec.phrases, spec.near, spec.by)
            add(key, "stated", spec.stated or (), spec.near, spec.by)
    for key, tally in game.tallies.items():
        with _blaming(profile, "tallies", key):
            for role in TALLY_ROLES:
                add(key, role, getattr(tally, role), tally.near)
    formulas = {key: quantity.formulas for key, quantity in lexicon.quantities.items()}
    if fault := check_formulas(formulas, dimensions, captures):
        key, cause = fault
        raise mistake(f"quantities.{key}: {cause}", profile.origin, "quantities", key, "formula")
    return lexicon


@contextmanager
def _blaming(profile: Profile, section: str, key: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise mistake(f"{section}.{key}: {error}", profile.origin, section, key) from None


def _quantity(key: str, spec: QuantitySpec, dimensions: set[str]) -> Quantity:
    if unknown := {*spec.by, *spec.needs, *spec.close} - dimensions:
        raise ValueError(f"there is no dimension called {min(unknown)}")
    formulas = tuple(map(parse_formula, one_or_more(spec.formula)))
    return Quantity(
        key=key,
        name=spec.name or key.replace("_", " ").capitalize(),
        by=spec.by,
        needs=spec.needs,
        close=spec.close,
        decided=spec.decided,
        several=spec.several,
        formulas=formulas,
        step=Fraction(str(spec.round)) if spec.round else None,
        unit=spec.unit,
        probable=spec.probable,
        changes=spec.changes,
        has_stated=spec.stated is not None,
        counts=any(each.counts for each in formulas),
        uses_header=any("header" in each.names for each in formulas),
    )


def _phrase(source: str, owner: str, role: str, near: str, by: Words) -> Phrase:
    try:
        return compile_phrase(source, owner, role, near, frozenset(f"<{name}>" for name in by))
    except ValueError as error:
        raise ValueError(f"the phrase {source!r} {error}") from None
