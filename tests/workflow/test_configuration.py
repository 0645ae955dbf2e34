import json
import subprocess
import sys
import tomllib

import pytest
from jsonschema import Draft202012Validator
from support import ROOT, findings, run, write_files

from terhia_lint.loading.schemas import load_schema
from terhia_lint.loading.validation import fault_against
from terhia_lint.profile import built_in, known_games
from terhia_lint.profile.key_lines import key_line
from terhia_lint.profile.mistakes import mistake

BOOK = "# Rules\n\n## 1. Moving\n\nSee §7 before you run.\n"
CONFIG = "terhia-lint.toml"


def project(folder, config, name=CONFIG):
    return write_files(folder, {"my books/rules.md": BOOK, "notes.md": "# Notes\n", name: config})


def books_read(folder, *arguments):
    report = json.loads(run(folder, "check", *arguments, "--format", "json").stdout)
    return [file["path"] for file in report["summary"]["files"]]


@pytest.mark.parametrize(
    ("name", "head"),
    [(CONFIG, ""), ("pyproject.toml", "[tool.terhia-lint]\n"), ("pyproject.toml", '[tool."terhia-lint"]\n')],
)
def test_it_is_found_from_a_folder_below(tmp_path, name, head):
    project(tmp_path, head + 'paths = ["my books"]\n', name)
    write_files(tmp_path, {"a/b/pyproject.toml": "[tool.other\nnot ours, and broken"})
    assert books_read(tmp_path / "a" / "b") == ["../../my books/rules.md"]


def test_the_own_file_beats_pyproject(tmp_path):
    project(tmp_path, '[tool.terhia-lint]\npaths = ["my books"]\n', "pyproject.toml")
    write_files(tmp_path, {CONFIG: 'paths = ["notes.md"]'})
    assert books_read(tmp_path) == ["notes.md"]


def test_a_named_configuration_applies_to_a_path_anywhere(tmp_path):
    write_files(tmp_path, {"one/c.toml": 'paths = ["gone.md"]\nfail-on = "never"', "two/rules.md": BOOK})
    result = run(tmp_path, "check", tmp_path / "two", "--config", "one/c.toml")
    assert (result.exit_code, "1 error" in result.stdout) == (0, True)


def test_patterns_and_exclusions(tmp_path):
    project(tmp_path, 'paths = ["**/*.md"]\nexclude = ["notes.*", "my books/old/"]')
    write_files(tmp_path, {"my books/old/rules.md": BOOK})
    assert books_read(tmp_path) == books_read(tmp_path, ".") == ["my books/rules.md"]


@pytest.mark.parametrize(
    ("config", "flags", "status", "severities"),
    [
        ("", [], 1, ["error"]),
        ('severity.missing-target = "warning"', [], 0, ["warning"]),
        ('severity.missing-target = "warning"\nfail-on = "warning"', [], 1, ["warning"]),
        ('fail-on = "never"', ["--fail-on", "error"], 1, ["error"]),
        ('severity.missing-target = "off"', [], 0, []),
        ('severity.missing-target = "off"', ["--select", "missing-target"], 1, ["error"]),
        ('ignore = ["missing-target"]', [], 0, []),
        ('ignore = ["missing-target"]', ["--select", "unused-suppression,missing-target"], 1, ["error"]),
        ('select = ["unused-suppression"]', [], 0, []),
        ("", ["--select", "missing-target", "--ignore", "missing-target"], 0, []),
    ],
)
def test_rules_and_severities(tmp_path, config, flags, status, severities):
    project(tmp_path, config)
    assert run(tmp_path, "check", *flags).exit_code == status
    assert [finding["severity"] for finding in findings(tmp_path, *flags)] == severities


@pytest.mark.parametrize(
    ("config", "line", "cause"),
    [
        ("# mine\npahts = []", 2, "unknown key pahts; did you mean paths?"),
        ('fail_on = "never"', 1, "did you mean fail-on?"),
        ('\n\nfail-on = "warnings"', 3, "did you mean warning?"),
        ('paths = "rules.md"', 1, "paths must be a list"),
        ('paths = [\n  "notes.md",\n  "gone.md",\n]', 3, "paths names gone.md"),
        ('ignore = [\n  "missing-target",\n  "mising-target",\n]', 3, "did you mean missing-target?"),
        ('[severity]\nmissing-targets = "off"', 2, "did you mean missing-target?"),
        ('[books.A]\nfile = "a.md"\n[books.B]\nfile = "b.md"\naliasses = []', 5, "did you mean aliases?"),
        ('\n[entries.spell]\nbook = "A"', 2, "entries.spell lacks the key heading"),
        ('profile = "tehria"', 1, "did you mean terhia?"),
        ("schema-version = 2\nnovelty = 1", 1, "upgrade terhia-lint"),
        ("\npaths = [oops]", 2, "not valid TOML"),
        ('\npaths = ["a"', 2, "not valid TOML"),
        ("\npaths =\u00a0[]", 2, "no-break or invisible space"),
        ("profile = “terhia”", 1, "use straight quotes"),
        ('paths = ["my books\\guide.md"]', 1, "write / in a path"),
        ('exclude = ["old\\rules.md"]', 1, "write / for a backslash"),
        ('paths = ["a\\u0000/*.md"]', 1, "control character"),
        ("paths = []\rexclude = []", 1, "LF or CRLF"),
        ("```toml\npaths = []\n```", 1, "remove the Markdown fence"),
        ('schema-version = "1"', 1, "must be 1, not '1'"),
        ("[tool.terhia-lint]\npaths = []", 1, "belongs in pyproject.toml"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, config, line, cause):
    result = run(project(tmp_path, config), "check")
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"{CONFIG}:{line}: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("value", ["[" * 3000, "9" * 5000], ids=["deep", "long"])
def test_a_value_too_big_for_the_parser(tmp_path, value):
    assert run(project(tmp_path, f"paths = {value}"), "check").exit_code == 2


def test_a_mistake_in_pyproject_names_its_line(tmp_path):
    project(tmp_path, "[tool.other]\nselct = 1\n\n[tool.terhia-lint]\nselct = []\n", "pyproject.toml")
    assert "pyproject.toml:5: unknown key selct; did you mean select?" in run(tmp_path, "check").stderr


def test_a_misspelt_rule_in_a_flag(tmp_path):
    result = run(project(tmp_path, ""), "check", "--ignore", "missing-traget")
    assert (result.exit_code, "did you mean missing-target?" in result.stderr) == (2, True)


NESTED = """\
[[tables]]
heading = '''
colums = 1
'''
[[tables]]
heading = "b"
columns = [
  { name = "x" },
  { nmae = "y" },
]
"""


def test_a_misspelt_key_is_found_at_any_depth():
    column = {
        "type": "object",
        "additionalProperties": False,
        "required": ["name"],
        "properties": {"name": {}},
    }
    table = {"properties": {"columns": {"items": {"anyOf": [{"type": "string"}, column]}}}}
    fault = fault_against(tomllib.loads(NESTED), {"properties": {"tables": {"items": table}}})
    assert fault.cause == "unknown key tables[2].columns[2].nmae; did you mean name?"
    assert key_line(NESTED, fault.key) == 9


def test_lower_layers_can_point_at_a_key(tmp_path):
    file = write_files(tmp_path, {CONFIG: NESTED.replace("\n", "\r\n")}) / CONFIG
    assert mistake("wrong", file, "tables", 1, "heading").line == 6
    assert mistake("wrong", file, "tables", 1, "absent").line == 5
    assert mistake("wrong", file, "absent").line is None


@pytest.mark.parametrize("game", known_games())
def test_built_in_profiles_are_in_the_users_format(game):
    assert fault_against(built_in(game), load_schema("configuration")) is None


@pytest.mark.parametrize("file", sorted((ROOT / "schemas").glob("*.json")), ids=lambda file: file.name)
def test_schemas_are_valid(file):
    Draft202012Validator.check_schema(json.loads(file.read_text("utf-8")))


def test_the_everyday_run_imports_no_heavy_library(tmp_path):
    run(project(tmp_path, 'schema-version = 1\npaths = ["my books"]'), "check", "--write-baseline")
    command = [sys.executable, "-X", "importtime", "-m", "terhia_lint", "check"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 baselined" in done.stdout
    assert "jsonschema" not in done.stderr
    assert "networkx" not in done.stderr
