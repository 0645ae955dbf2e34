"""A profile's quantities, compiled."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.profiles import Profile
from terhia_lint.values.formulas import Formula, check_formulas, parse_formula
from terhia_lint.values.phrases import EDGE, GAP, Phrase, compile_phrase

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

    @property
    def counts(self) -> bool:
        return any(formula.counts for formula in self.formulas)


class Vocabulary(NamedTuple):
    quantities: dict[str, Quantity]
    # Phrases by shape and by the token just left of the number, just right of it, or somewhere near it.
    left: dict[tuple[str, str], list[Phrase]]
    right: dict[tuple[str, str], list[Phrase]]
    distant: dict[str, dict[str, list[Phrase]]]


def vocabulary_of(profile: Profile) -> Vocabulary:
    return profile.remember("vocabulary", lambda: _compile(profile))


def _compile(profile: Profile) -> Vocabulary:
    vocabulary = Vocabulary({}, defaultdict(list), defaultdict(list), defaultdict(lambda: defaultdict(list)))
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
                    vocabulary.quantities[key] = _quantity(key, spec, dimensions)
                for role in roles:
                    for source in spec.get(role, ()):
                        phrase = _phrase(source, key, role, spec.get("near", ""))
                        phrase = phrase._replace(skips=frozenset(f"<{name}>" for name in spec.get("by", ())))
                        captures[key] |= {word.capture for word in phrase.left + phrase.right}
                        _index(vocabulary, phrase)
            except ValueError as error:
                raise setting_error(profile, f"{section}.{key}", str(error)) from None
    formulas = {key: quantity.formulas for key, quantity in vocabulary.quantities.items()}
    if mistake := check_formulas(formulas, dimensions, captures):
        raise setting_error(profile, f"quantities.{mistake[0]}.formula", mistake[1])
    return vocabulary


def setting_error(profile: Profile, key: str, cause: str) -> InputError:
    return InputError(f"{key}: {cause}", profile.origin or f"the {profile.name} profile")


def _quantity(key: str, spec: dict[str, Any], dimensions: set[str]) -> Quantity:
    by, needs, close = (tuple(spec.get(field, ())) for field in ("by", "needs", "close"))
    if unknown := set(by + needs + close) - dimensions:
        raise ValueError(f"there is no dimension called {min(unknown)}")
    formula = spec.get("formula", [])
    return Quantity(
        key,
        spec.get("name", key.replace("_", " ").capitalize()),
        by,
        needs,
        close,
        spec.get("decided", ""),
        spec.get("several", False),
        tuple(map(parse_formula, [formula] if isinstance(formula, str) else formula)),
        Fraction(str(spec["round"])) if "round" in spec else None,
        spec.get("unit", ""),
        spec.get("probable", False),
        spec.get("changes", False),
        "stated" in spec,
    )


def _phrase(source: str, owner: str, role: str, near: str) -> Phrase:
    try:
        return compile_phrase(source, owner, role, near)
    except ValueError as error:
        raise ValueError(f"the phrase {source!r} {error}") from None


def _index(vocabulary: Vocabulary, phrase: Phrase) -> None:
    sides = ((vocabulary.left, phrase.left), (vocabulary.right, phrase.right))
    adjacent = [(index, words[0]) for index, words in sides if words and not words[0].optional]
    adjacent = [(index, word) for index, word in adjacent if GAP not in word.choices]
    if adjacent:
        # A word selects fewer numbers than a mark or a dimension does.
        index, word = max(adjacent, key=lambda side: all(map(str.isalpha, side[1].choices)))
        for choice in word.choices:
            index[phrase.shape, choice].append(phrase)
        return
    required = [word.choices for word in phrase.left + phrase.right if not word.optional]
    words = next((choices for choices in required if all(map(str.isalpha, choices))), frozenset([EDGE]))
    for choice in words:
        vocabulary.distant[phrase.shape][choice].append(phrase)
