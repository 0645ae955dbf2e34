"""A profile's quantities, compiled."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from terhia_lint.model.formulas.parsing import Formula, check_formulas, parse_formula
from terhia_lint.model.lexicon.phrase_index import PhraseIndex
from terhia_lint.model.lexicon.phrases import SHAPES, Phrase, compile_phrase
from terhia_lint.profile import Profile, Settings
from terhia_lint.profile.mistakes import mistake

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


def lexicon_of(profile: Profile) -> Lexicon:
    return profile.remember("lexicon", lambda: _compile(profile))


def _compile(profile: Profile) -> Lexicon:
    lexicon = Lexicon({}, {shape: PhraseIndex() for shape in SHAPES}, [])
    dimensions = {*profile.table("dimensions"), "step"}
    specs = dict(profile.table("quantities"))
    for table in profile.table("tables").values():
        dimensions |= {table.get("members", "step"), *table.get("links", {})}
        for named in (*table.get("columns", {}).values(), *table.get("rows", {}).values()):
            for key in [named] if isinstance(named, str) else named:
                specs.setdefault(key, {"by": [table["members"]] if "members" in table else []})
    captures: dict[str, set[str]] = defaultdict(set)
    for section, roles, entries in (
        ("quantities", ("phrases", "stated"), specs),
        ("tallies", TALLY_ROLES, profile.table("tallies")),
    ):
        for key, spec in entries.items():
            try:
                if section == "quantities":
                    lexicon.quantities[key] = _quantity(key, spec, dimensions)
                for role in roles:
                    for source in spec.get(role, ()):
                        phrase = _phrase(source, key, role, spec)
                        captures[key] |= {word.capture for word in phrase.left + phrase.right}
                        lexicon.phrases[phrase.shape].add(phrase)
                        lexicon.every_phrase.append(phrase)
            except ValueError as error:
                raise mistake(f"{section}.{key}: {error}", profile.origin, section, key) from None
    formulas = {key: quantity.formulas for key, quantity in lexicon.quantities.items()}
    if fault := check_formulas(formulas, dimensions, captures):
        key, cause = fault
        raise mistake(f"quantities.{key}: {cause}", profile.origin, "quantities", key, "formula")
    return lexicon


def _quantity(key: str, spec: dict[str, Any], dimensions: set[str]) -> Quantity:
    by, needs, close = (tuple(spec.get(field, ())) for field in ("by", "needs", "close"))
    if unknown := set(by + needs + close) - dimensions:
        raise ValueError(f"there is no dimension called {min(unknown)}")
    formula = spec.get("formula", [])
    formulas = tuple(map(parse_formula, [formula] if isinstance(formula, str) else formula))
    return Quantity(
        key,
        spec.get("name", key.replace("_", " ").capitalize()),
        by,
        needs,
        close,
        spec.get("decided", ""),
        spec.get("several", False),
        formulas,
        Fraction(str(spec["round"])) if "round" in spec else None,
        spec.get("unit", ""),
        spec.get("probable", False),
        spec.get("changes", False),
        "stated" in spec,
        any(each.counts for each in formulas),
        any("header" in each.names for each in formulas),
    )


def _phrase(source: str, owner: str, role: str, spec: Settings) -> Phrase:
    try:
        skips = frozenset(f"<{name}>" for name in spec.get("by", ()))
        return compile_phrase(source, owner, role, spec.get("near", ""), skips)
    except ValueError as error:
        raise ValueError(f"the phrase {source!r} {error}") from None
