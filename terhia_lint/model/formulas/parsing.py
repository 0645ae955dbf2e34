"""Formulas are parsed and checked here, and never passed to `eval`. See docs/profiles.md."""

import ast
import re
import warnings
from collections.abc import Mapping
from typing import NamedTuple

MAX_FORMULA_LENGTH = 500
MAX_FORMULA_DEPTH = 60  # of operators within a formula, and of formulas that use formulas
# Each function, with the fewest and most arguments it takes.
FUNCTIONS = {
    **dict.fromkeys(("floor", "ceil", "low", "high", "sides", "count", "index", "citing"), (1, 1)),
    **dict.fromkeys(("sum", "mean", "chance", "listed"), (2, 2)),
    **dict.fromkeys(("min", "max", "first"), (2, 9)),
    "entries": (0, 0),
}
LISTED = ("rows", "items", "paragraphs", "sections")
_COUNTING = ("listed(", "count(", "entries(", "citing(")
KEYWORDS = ("previous", "last", "header", "none")
_ALLOWED = (
    *(
        ast.BinOp,
        ast.UnaryOp,
        ast.Call,
        ast.keyword,
        ast.Name,
        ast.Constant,
        ast.IfExp,
        ast.Compare,
        ast.Tuple,
    ),
    *(ast.BoolOp, ast.And, ast.Or, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.Load),
    *(ast.Eq, ast.NotEq, ast.In, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)


class Formula(NamedTuple):
    tree: ast.expr
    names: frozenset[str]  # the quantities, dimensions and captured numbers that it uses
    counts: bool  # it is a count of what the books list, and nothing more


def parse_formula(source: str) -> Formula:
    """Raises ValueError with the cause."""
    if len(source) > MAX_FORMULA_LENGTH:
        raise ValueError(f"the formula is over the limit of {MAX_FORMULA_LENGTH} characters")
    plain = " ".join(source.replace("×", "*").replace("−", "-").replace("÷", "/").split())
    try:
        # Games have classes, and Python reserves the word.
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(re.sub(r"\bclass\b", "class_", plain), mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ValueError(f"the formula {source!r} is not arithmetic") from None
    names: set[str] = set()
    _inspect(tree.body, names, 0)
    return Formula(
        tree.body, frozenset(names), isinstance(tree.body, ast.Call) and plain.startswith(_COUNTING)
    )


def _inspect(node: ast.AST, names: set[str], depth: int) -> None:
    if depth > MAX_FORMULA_DEPTH:
        raise ValueError(f"the formula is over the limit of {MAX_FORMULA_DEPTH} nested operations")
    if not isinstance(node, _ALLOWED) or (isinstance(node, ast.Compare) and len(node.ops) > 1):
        raise ValueError("a formula may use only numbers, names, + - * /, comparisons, if/else and functions")
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Constant):
        is_number = (
            isinstance(node.value, int | float)
            and not isinstance(node.value, bool)
            and abs(node.value) < 1e15
        )
        if not is_number and not isinstance(node.value, str):
            raise ValueError(f"{node.value!r} is not a number that a formula can use")
    elif isinstance(node, ast.Name):
        node.id = node.id.removesuffix("_")
        names.add(node.id)
    elif isinstance(node, ast.keyword) and node.arg:
        node.arg = node.arg.removesuffix("_")
        names.add(node.arg)
    elif isinstance(node, ast.Call):
        _inspect_call(node, names)
        children = [*node.args, *node.keywords]
    for child in children:
        _inspect(child, names, depth + 1)


def _inspect_call(call: ast.Call, names: set[str]) -> None:
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    if name not in FUNCTIONS:
        if not name or call.args or not all(keyword.arg for keyword in call.keywords):
            raise ValueError(f"there is no function called {name or ast.unparse(call.func)}")
        names.add(name)
        return
    fewest, most = FUNCTIONS[name]
    if call.keywords or not fewest <= len(call.args) <= most:
        raise ValueError(f"{name}() takes {fewest}{' or more' * (most > fewest)} arguments")
    if name in ("sum", "mean", "count", "index") and not isinstance(call.args[-1], ast.Name):
        raise ValueError(f"the last argument of {name}() is a dimension")
    if name in ("listed", "citing") and not all(isinstance(getattr(a, "value", 0), str) for a in call.args):
        raise ValueError(f"{name}() takes quoted words")
    if name == "listed" and getattr(call.args[1], "value", "") not in LISTED:
        raise ValueError(f"listed() counts one of {', '.join(LISTED)}")


def check_formulas(
    formulas: Mapping[str, tuple[Formula, ...]], dimensions: set[str], captures: Mapping[str, set[str]]
) -> tuple[str, str] | None:
    """The first quantity whose formula names something unknown or depends on itself, and the cause."""
    uses = {key: {name for formula in own for name in formula.names} for key, own in formulas.items()}
    known = {*formulas, *dimensions, *KEYWORDS}
    for key, names in uses.items():
        if unknown := names - known - captures.get(key, set()):
            from terhia_lint.language.words import nearest

            likely = nearest(min(unknown), sorted(known))
            return key, f"there is no quantity called {min(unknown)}" + (
                f"; did you mean {likely}?" if likely else ""
            )
    waiting = {key: names & uses.keys() for key, names in uses.items() if names}
    for _ in range(MAX_FORMULA_DEPTH):
        ready = [key for key, names in waiting.items() if names.isdisjoint(waiting)]
        if not ready:
            return (
                (min(waiting), "the formula depends on its own result, or on one that does")
                if waiting
                else None
            )
        for key in ready:
            del waiting[key]
    return (min(waiting), f"formulas nest over the limit of {MAX_FORMULA_DEPTH}") if waiting else None
