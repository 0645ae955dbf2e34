"""msgspec's records decide what is valid and the JSON Schemas explain it, so the two must agree."""

import json

import msgspec
import pytest
from jsonschema import Draft202012Validator
from support import run, write_files

from terhia_lint.loading.run_settings import RunSettings
from terhia_lint.loading.schemas import load_schema
from terhia_lint.profile import load_profile
from terhia_lint.profile.records import Game
from terhia_lint.workflow.baseline_file import StoredBaseline

CONFIGURATION, BASELINE = load_schema("configuration"), load_schema("baseline")
SAMPLES = ["", " ", "x", 0, 1, 2, 1.0, -0.5, True, [], [""], ["x"], [1], {}, {" ": {}}, {" ": "x"}, {"x": 1}]
ENTRY = {"rule": "missing-target", "words": "see *", "fingerprint": "0123456789abcdef"}


def places(part, root, path=()):
    """Each key that a schema describes, with the words that it lists for it. `*` is any name."""
    if "$ref" in part:
        part = root["$defs"][part["$ref"].rpartition("/")[2]]
    yield path, part.get("enum", [])
    for key, inner in part.get("properties", {}).items():
        yield from places(inner, root, (*path, key))
    if isinstance(part.get("additionalProperties"), dict):
        yield from places(part["additionalProperties"], root, (*path, "*"))
    for shape in part.get("anyOf", ()):
        yield from places(shape, root, path)
    if "$ref" in part.get("items", {}):
        yield from places(part["items"], root, path)


def keys(schema):
    return {path for path, _ in places(schema, schema)}


def fits(value, record):
    try:
        msgspec.convert(value, record)
    except msgspec.ValidationError:
        return False
    return True


def test_the_records_have_the_schemas_keys():
    assert keys(msgspec.json.schema(RunSettings)) | keys(msgspec.json.schema(Game)) == keys(CONFIGURATION)
    assert keys(msgspec.json.schema(StoredBaseline)) == keys(BASELINE)


@pytest.mark.parametrize("top", CONFIGURATION["properties"])
def test_a_configuration_key_takes_the_same_values(top):
    validator = Draft202012Validator(CONFIGURATION)
    record = Game if top in Game.__struct_fields__ else RunSettings
    for path, listed in places(CONFIGURATION["properties"][top], CONFIGURATION, (top,)):
        for value in (*SAMPLES, *listed):
            for key in reversed(path):
                value = {key: value}
            assert fits(value, record) == validator.is_valid(value), value


def test_a_baseline_key_takes_the_same_values():
    validator = Draft202012Validator(BASELINE)
    values, fields = [*SAMPLES, None], [*BASELINE["$defs"]["entry"]["properties"], "other"]
    entries = [ENTRY | {field: value} for field in fields for value in values]
    entries += [{key: value for key, value in ENTRY.items() if key != left_out} for left_out in ENTRY]
    empty = {"schema_version": 1, "findings": {}}
    files = [empty | {"findings": {"00": [entry]}} for entry in entries]
    files += [empty | {key: value} for key in (*empty, "other") for value in values]
    for stored in (*files, *values):
        assert fits(stored, StoredBaseline) == validator.is_valid(stored), stored


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("terhia-lint.toml", "\n[quantities.fare]\nround = nan\n", "terhia-lint.toml:2: quantities"),
        ("pyproject.toml", "[tool]\nterhia-lint = 3\n", "must be a table"),
        ("terhia-lint.baseline.json", "[" * 100_000, "nested too deeply"),
        (
            "terhia-lint.baseline.json",
            json.dumps({"schema_version": 1, "findings": {"0": [ENTRY | {"\ud800": ""}]}}),
            "is not a baseline",
        ),
    ],
    ids=["nan", "no table", "deep", "half a character"],
)
def test_odd_files_get_a_plain_error(tmp_path, name, text, cause):
    result = run(write_files(tmp_path, {"rules.md": "# Rules\n", name: text}), "check")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_profiles_identity_follows_what_it_says():
    atlas = {"citations": {"external": ["Atlas"]}}
    assert load_profile("generic", atlas).identity == load_profile("generic", atlas, "other.toml").identity
    assert load_profile("generic", atlas).identity != load_profile("generic").identity
