"""A formula of the profile as an expression tree, with the books' facts in place of their names."""

import ast

from terhia_lint.model.entities.records import ProfileFormula
from terhia_lint.model.facts.store import Facts, HeldBack
from terhia_lint.pack.records import Record, json_number

_OPERATORS = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
_FUNCTIONS = ("floor", "ceil", "min", "max")


def formula_tree(wanted: ProfileFormula, facts: Facts) -> Record | None:
    """None if the profile lacks the formula, or the books a fact that it needs."""

    def tree(node: ast.expr) -> Record:
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            return {"op": "number", "value": node.value}
        if isinstance(node, ast.BinOp):
            return {"op": _OPERATORS[type(node.op)], "args": [tree(node.left), tree(node.right)]}
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _FUNCTIONS:
            return {"op": node.func.id, "args": [tree(inner) for inner in node.args]}
        if isinstance(node, ast.Name) and node.id not in facts.quantities:
            return {"op": "input", "name": wanted.parameter}
        if (
            isinstance(node, ast.Name)
            and not facts.quantities[node.id].by
            and (fact := facts.value(node.id, {}))
        ):
            return {"op": "number", "value": json_number(fact.value)}
        raise LookupError

    formulas = [
        one for key in wanted.keys if key in facts.quantities for one in facts.quantities[key].formulas
    ]
    try:
        return tree(formulas[0].tree)
    except (LookupError, HeldBack):
        return None
