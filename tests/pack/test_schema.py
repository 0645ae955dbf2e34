import copy
import json
import random
import re
import subprocess

import pytest
from jsonschema import Draft202012Validator
from support import NODE_MODULES, ROOT, needs_node

from terhia_lint.loading.schemas import load_schema
from terhia_lint.output.pack_docs import field_reference
from terhia_lint.pack.validation import first_fault

SCHEMA = load_schema("rules-pack")


def places(value):
    """Every container and key within `value`."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def test_schema_is_strict_and_documented():
    Draft202012Validator.check_schema(SCHEMA)
    for name, definition in SCHEMA["$defs"].items():
        assert definition["description"]
        assert all(field["description"] for field in definition.get("properties", {}).values())
        if "properties" in definition and name != "TerhiaEntities":
            assert definition["additionalProperties"] is False


def test_field_reference_is_current():
    assert (ROOT / "docs/pack-fields.md").read_text("utf-8") == field_reference() + "\n"


def test_validation_agrees_with_jsonschema_on_damaged_packs(pack):
    small = {key: value[:2] if isinstance(value, list) else value for key, value in pack.data.items()}
    small["entities"] = {kind: records[:1] for kind, records in small["entities"].items()}
    validator, chance, verdicts = Draft202012Validator(SCHEMA), random.Random(1), set()
    for _ in range(150):
        damaged = copy.deepcopy(small)
        container, key = chance.choice(list(places(damaged)))
        harm = chance.choice([None, True, 1, 1.5, "two words", [], [1], {}, "drop", "add"])
        if harm == "drop":
            del container[key]
        else:
            container["surplus" if harm == "add" and isinstance(container, dict) else key] = harm
        verdicts.add(valid := validator.is_valid(damaged))
        assert (first_fault(damaged) is None) == valid, (key, harm)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("field", "value", "fault"),
    [
        ("cohesion", "30", r'\.cohesion: "30" is not of type.*"integer"'),
        ("cohesion", "\ud800", r'\.cohesion: "\?" is not of type.*"integer"'),
        ("cohesion", ["long"] * 999, r'\.cohesion: .{,200}"integer"$'),
        ("block", {"width": "3", "length": 4}, r'\.block\.width: "3" is not of type "integer"'),
        ("block", {"width": 3}, r'\.block: "length" is a required property'),
        ("colour", "red", r": .*'colour' was unexpected"),
    ],
    ids=["type", "half a surrogate pair", "long value", "within an alternative", "missing", "surplus"],
)
def test_fault_names_its_place_and_cause(pack, field, value, fault):
    damaged = copy.deepcopy(pack.data)
    damaged["entities"]["mobs"][0][field] = value
    assert re.match(r"\$\.entities\.mobs\[0\]" + fault, first_fault(damaged))


def test_deeply_nested_value_is_a_fault(pack):
    assert first_fault({**pack.data, "game": json.loads("[" * 400 + "]" * 400)})


@needs_node
def test_typescript_types_are_generated():
    command = [NODE_MODULES / ".bin/json2ts", "--input", ROOT / "schemas/rules-pack.schema.json"]
    types = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert "export interface RulesPack" in types
    assert "strain: number | null;" in types
    entities = types.partition("export interface TerhiaEntities")[2].partition("\n}")[0]
    assert "abilities: Ability[];" in entities
    # tsc refuses an interface whose fields do not fit its index signature.
    assert "[k: string]: unknown;" in entities
    assert "interface Source1" not in types
