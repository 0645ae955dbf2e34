"""What a program can see of terhia-lint, as plain data. It uses public interfaces only."""

import dataclasses
import inspect
import json
from collections import Counter, defaultdict
from contextlib import chdir

import click
from click.testing import CliRunner

from terhia_lint import api
from terhia_lint.cli import main

_JSON_COMMANDS = (
    "check --format json",
    "check --format json --no-baseline",
    "check --format sarif --no-baseline",
    "coverage --format json",
    "coverage --format json --unread",
    "graph --format json",
    "register --format json",
)
_TARGETS = {"sample": "GMG §2.1", "rebalanced": "Vigor", "kilns": "Rules §1.1"}


def invoke(folder, *arguments):
    with chdir(folder):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def commands():
    """Command → its arguments in order, and its options by each of their spellings."""
    context = click.Context(main)
    found = {"": main} | {name: main.get_command(context, name) for name in main.list_commands(context)}
    return {
        name: {
            "arguments": [_parameter(p) for p in command.params if isinstance(p, click.Argument)],
            "options": {
                flag: _parameter(p)
                for p in command.params
                if isinstance(p, click.Option)
                for flag in (*p.opts, *p.secondary_opts)
            },
        }
        for name, command in found.items()
    }


def _parameter(parameter):
    return {
        "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
        "required": parameter.required,
        "repeats": parameter.multiple,
        "choices": list(getattr(parameter.type, "choices", ())),
    }


def rules(folder):
    return [line.split()[0] for line in invoke(folder, "explain").stdout.splitlines() if line.strip()]


def python_api():
    """Public name → the names of its attributes, and the parameters of each thing that a program calls."""
    attributes, signatures = {}, {}
    for name in api.__all__:
        value = getattr(api, name)
        attributes[name] = _attributes(value)
        # Only load_books makes Books, and Record is a type.
        if name not in ("Books", "Record"):
            signatures[name] = _signature(value)
        for member in attributes[name]:
            if inspect.isfunction(method := getattr(value, member, None)):
                signatures[f"{name}.{member}"] = _signature(method)
    return {"attributes": attributes, "signatures": signatures}


def _attributes(value):
    if not inspect.isclass(value):
        return []
    fields = [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    return sorted(name for name in {*vars(value), *fields} if not name.startswith("_"))


def _signature(function):
    return [
        {"name": p.name, "kind": p.kind.name, "default": None if p.default is p.empty else repr(p.default)}
        for p in inspect.signature(function).parameters.values()
    ]


def json_outputs(edition, folder, earlier_pack):
    """Command → the JSON that it prints about one edition."""
    lines = {line: line.split() for line in _JSON_COMMANDS}
    lines["impact --format json"] = ["impact", _TARGETS[edition], "--format", "json"]
    lines["diff --format json"] = ["diff", earlier_pack, ".", "--format", "json"]
    return {line: json.loads(invoke(folder, *arguments).stdout) for line, arguments in lines.items()}


def fields(documents):
    """A path such as `$.rows[].id` → the types found there, and whether every parent has the field."""
    types, seen, objects, parent_of = defaultdict(set), Counter(), Counter(), {}

    def visit(value, path):
        types[path].add(type(value).__name__)
        seen[path] += 1
        if isinstance(value, dict):
            objects[path] += 1
            for key, inner in value.items():
                parent_of[f"{path}.{key}"] = path
                visit(inner, f"{path}.{key}")
        elif isinstance(value, list):
            for inner in value:
                visit(inner, f"{path}[]")

    for document in documents:
        visit(document, "$")
    return {
        path: {"types": sorted(found), "always": seen[path] == objects[parent_of.get(path)]}
        for path, found in types.items()
    }
