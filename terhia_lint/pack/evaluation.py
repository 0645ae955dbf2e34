"""The value of an expression tree. docs/pack.md defines each operation."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil, floor, prod
from typing import Any

from terhia_lint.errors import InputError
from terhia_lint.pack.records import Record, json_number

_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "add": lambda *values: sum(values),
    "subtract": lambda one, other: one - other,
    "multiply": lambda *values: prod(values),
    "divide": lambda one, other: one / other,
    "floor": floor,
    "ceil": ceil,
    "min": min,
    "max": max,
}


def evaluate(
    formula: str | Mapping[str, Any], inputs: Mapping[str, Any], records: Mapping[str, Record]
) -> int | float:
    tree = {"op": "formula", "id": formula, "args": []} if isinstance(formula, str) else formula
    name = formula if isinstance(formula, str) else "the formula"
    try:
        return json_number(_number(_value(tree, inputs, records)))
    except RecursionError:
        raise InputError(f"{name} depends on its own result") from None
    except ZeroDivisionError:
        raise InputError(f"{name} divides by zero") from None
    except (KeyError, IndexError, TypeError, ValueError, OverflowError):
        raise InputError(f"{name} is not a whole expression tree, or an input is of the wrong type") from None


def _number(value: Any) -> Fraction:
    """Nothing, such as no armor, counts as 0."""
    if isinstance(value, str):
        raise InputError(f"{value} is given where a number is needed")
    return Fraction(str(value)) if isinstance(value, float) else Fraction(value or 0)


def _record(record_id: Any, records: Mapping[str, Record]) -> Record:
    if record_id not in records:
        raise InputError(f"the pack has no record with the id {record_id}")
    return records[record_id]


def _input(name: Any, inputs: Mapping[str, Any]) -> Any:
    if name not in inputs:
        raise InputError(f"the formula needs the input {name}")
    return inputs[name]


def _field(record: Record, name: str) -> Any:
    if name in record.get("unread", ()):
        raise InputError(f"the {name} of {record['id']} could not be read from the books")
    if name not in record:
        raise InputError(f"{record['id']} has no {name}")
    return record[name]


def _value(tree: Mapping[str, Any], inputs: Mapping[str, Any], records: Mapping[str, Record]) -> Any:
    args = [_value(inner, inputs, records) for inner in tree.get("args", ())]
    match tree["op"]:
        case "number":
            return tree["value"]
        case "input":
            return _input(tree["name"], inputs)
        case "lookup":
            return _input(args[0], inputs)
        case "field":
            return None if args[0] is None else _field(_record(args[0], records), tree["name"])
        case "case":
            chosen = [case["then"] for case in tree["cases"] if case["is"] == args[0]]
            return _value(chosen[0], inputs, records) if chosen else 0
        case "formula":
            formula = _record(tree["id"], records)
            expression = _field(formula, "expression")
            return _value(
                expression, {**inputs, **dict(zip(formula["parameters"], args, strict=False))}, records
            )
        case operation:
            return _ARITHMETIC[operation](*map(_number, args))
