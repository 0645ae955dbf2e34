"""Sums as the Player's Guide writes them, `9 + Poise modifier + Rank Bonus`, as expression trees."""

from collections.abc import Sequence
from typing import Any

from terhia_lint.model.entities.parts import Part
from terhia_lint.model.entities.records import Link

Tree = dict[str, Any]
_OTHER_FORMULAS = {"Key": "Key", "attribute modifier": "Key", "your attack bonus": "Attack"}


def number(value: object) -> Tree:
    return {"op": "number", "value": value}


def given(name: object) -> Tree:
    return {"op": "input", "name": name}


def field(of: Tree, name: str) -> Tree:
    return {"op": "field", "name": name, "args": [of]}


def apply(op: str, *args: Tree) -> Tree:
    return args[0] if op == "add" and len(args) == 1 else {"op": op, "args": list(args)}


def formula(name: str, *args: Tree) -> Tree:
    return {"op": "formula", "id": Link("formulas", name, needed=True), "args": list(args)}


def case(of: Tree, cases: Sequence[tuple[object, Tree]]) -> Tree:
    return {"op": "case", "args": [of], "cases": [{"is": key, "then": then} for key, then in cases]}


LEVEL = field(given("level"), "level")
CLASS_TYPE = field(given("class"), "type")
_RANK = field(given("level"), "rank")
_WORDS = {
    r"Rank Bonus|RB": field(_RANK, "rank_bonus"),
    r"Capacity by rank": field(_RANK, "strain_capacity"),
    r"[Aa]rmor": field(given("armor"), "guard"),
    r"[Ss]hield": apply("multiply", given("shield"), field(given("class"), "shield")),
    r"(?:your )?level": LEVEL,
}


def read_sum(part: Part, types: Sequence[str] = ()) -> Tree | None:
    """None unless every word is understood. `types` are those of the classes, such as Martial."""
    addends: list[Tree | None] = []
    for clause in part.before(r"; current|\.$").split(";"):
        if adding := clause.after(r"^\w+ classes add (?:the )?"):
            addends.append(_by_type([(clause.before(" ").plain, _addend(adding, types))], types))
            continue
        # A plus without a space after it is a sign: `Martial +6`.
        for piece in clause.split(r",? \+ "):
            addends += [_addend(piece.before(r" \("), types), *_asides(piece, types)]
    known = [addend for addend in addends if addend]
    return apply("add", *known) if known and len(known) == len(addends) else None


def _addend(part: Part, types: Sequence[str]) -> Tree | None:
    if value := part.integer(r"^#(?: squares| per \w+)?$"):
        return number(value)
    if len(factors := part.split("×")) > 1:
        trees = [tree for factor in factors if (tree := _addend(factor, types))]
        return apply("multiply", *trees) if len(trees) == len(factors) else None
    if part.search(r"^\w+ #(?: ?· ?\w+ #)*$"):
        steps = [(step.before(" ").plain, number(step.number())) for step in part.split("·")]
        return _by_type(steps, types) if {name for name, _ in steps} >= set(types) else None
    if part.plain in _OTHER_FORMULAS:
        return formula(_OTHER_FORMULAS[part.plain])
    if attribute := part.group(r"^([A-Z]\w+) modifier$"):
        return formula("Modifier", given(Link("attributes", attribute.plain, needed=True)))
    if own := part.group(r"^(?:= )?your ([A-Z]\w+)$"):
        return formula(own.plain)
    return next((tree for words, tree in _WORDS.items() if part.search(f"^(?:{words})$")), None)


def _by_type(cases: Sequence[tuple[str, Tree | None]], types: Sequence[str]) -> Tree | None:
    known = [(name, tree) for name, tree in cases if tree and name in types]
    return case(CLASS_TYPE, known) if known and all(tree for _, tree in cases) else None


def _asides(piece: Part, types: Sequence[str]) -> list[Tree | None]:
    """`(+1 for Martial classes)` and `(heavy armor −1)` count; a citation or a gloss does not."""
    aside = piece.group(r"\((.*)\)")
    if bonus := aside.integer(r"^# for [\w ,]+ classes$"):
        names = aside.group(r"for (.+) classes").split(",| and ")
        return [_by_type([(name.plain, number(bonus)) for name in names], types)]
    if bonus := aside.integer(r"^\w+ armor #$"):
        return [case(given("armor"), [(Link("armors", aside.before(" ").plain, needed=True), number(bonus))])]
    return [None] if aside.search(r"(?<![\w§.])[+-]\d") else []
