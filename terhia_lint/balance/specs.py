"""A profile's targets, checked and compiled."""

import ast
from typing import NamedTuple

from terhia_lint.language.tokens import tokenise
from terhia_lint.language.words import nearest
from terhia_lint.model.formulas.parsing import KEYWORDS, parse_formula
from terhia_lint.model.lexicon.quantities import lexicon_of
from terhia_lint.profile import Profile
from terhia_lint.profile.mistakes import mistake
from terhia_lint.profile.records import TargetSpec


class Spec(NamedTuple):
    key: str
    name: str
    unit: str
    by: tuple[str, ...]
    tree: ast.expr
    words: tuple[frozenset[str], ...]  # the statement has one word of each set
    written: TargetSpec


def specs_of(profile: Profile) -> list[Spec]:
    return profile.remember("target specs", lambda: [_blamed(profile, key) for key in profile.game.targets])


def _blamed(profile: Profile, key: str) -> Spec:
    try:
        return _compile(profile, key, profile.game.targets[key])
    except ValueError as error:
        raise mistake(f"targets.{key}: {error}", profile.origin, "targets", key) from None


def _compile(profile: Profile, key: str, written: TargetSpec) -> Spec:
    quantities, game = lexicon_of(profile).quantities, profile.game
    dimensions = {*game.dimensions, *(name for quantity in quantities.values() for name in quantity.by)}
    if sum(map(bool, (written.stated, written.band, written.scale))) != 1:
        raise ValueError("needs exactly one of stated, band and scale")
    if sum(map(bool, (written.formula, written.entries, written.scale))) != 1:
        raise ValueError("needs exactly one of formula, entries and scale")
    if not (written.formula or written.unit):
        raise ValueError("needs the unit of the numbers that it governs")
    if written.entries and not written.band:
        raise ValueError("needs a band beside its entries")
    formula = parse_formula(written.formula or "none")
    _require({written.entries} - {""}, set(game.entries), "kind of entry")
    _require(set(written.by), dimensions, "dimension")
    _require({written.band, written.scale} - {""}, set(quantities), "quantity")
    _require(set(formula.names), {*quantities, *dimensions, *KEYWORDS, *written.given}, "quantity")
    if written.scale and len(quantities[written.scale].by) != 1:
        raise ValueError(f"the scale {written.scale} must have one dimension, whose members are its grades")
    for name in filter(None, (written.band, written.scale)):
        if quantities[name].formulas:
            raise ValueError(f"{name} has a formula, and a target must be printed")
    named = quantities.get(formula.tree.id) if isinstance(formula.tree, ast.Name) else None
    by = written.by or (named.by if named else ())
    words = (frozenset(tokenise(word.replace("|", " "))) for word in written.says.split())
    return Spec(
        key,
        written.name or (named.name if named else key.replace("-", " ").replace("_", " ").capitalize()),
        written.unit,
        by,
        formula.tree,
        tuple(filter(None, words)),
        written,
    )


def _require(names: set[str], known: set[str], kind: str) -> None:
    if unknown := names - known:
        likely = nearest(min(unknown), sorted(known))
        raise ValueError(
            f"there is no {kind} called {min(unknown)}" + f"; did you mean {likely}?" * bool(likely)
        )
