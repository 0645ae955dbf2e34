import json
import re
from urllib.parse import unquote

import jsonschema
import pytest
from support import NODE_MODULES, REAL_BOOKS, SAMPLE, load, needs_node, needs_shared, run, write_files

from terhia_lint.diagnostics import Diagnostic, Fix, Related
from terhia_lint.loading.schemas import load_schema
from terhia_lint.output import github_format, json_format, sarif_format
from terhia_lint.output.job_summary import append_summary
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result

PATH = "table top/règles, 100%.md"
LINE = "See §7 ##[error]and <b>[this](x)</b> | that"
BOOKS = [SAMPLE, pytest.param(REAL_BOOKS, marks=needs_shared)]


@pytest.fixture
def result(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {PATH: f"# Rules\n\n{LINE}\n"}))
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    span, title = Span(PATH, 3, 5, 3, 7), Span(PATH, 1, 3, 1, 8)
    finding = Diagnostic("error", span, f"50%\n::error::{LINE}", related=(Related(title, "the title"),))
    finding = finding._replace(fix=Fix(span, "§1", False), rule="missing-target", fingerprint="0" * 16)
    return Result(load(tmp_path), [finding, finding._replace(severity="info", span=Span(PATH, 1, 1, 3, 2))])


def validate_sarif(text):
    file = NODE_MODULES / "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    jsonschema.validate(json.loads(text), json.loads(file.read_text("utf-8")))


@pytest.mark.parametrize("books", BOOKS)
def test_json_fits_its_schema(tmp_path, books):
    report = json.loads(run(tmp_path, "check", books, "--format", "json").stdout)
    schema = load_schema("diagnostics")
    jsonschema.validate(report, schema)
    assert set(report["summary"]) == set(schema["$defs"]["summary"]["properties"])
    fingerprints = [diagnostic["fingerprint"] for diagnostic in report["diagnostics"]]
    assert len(set(fingerprints)) == len(fingerprints) > 0


def test_json_with_every_field_fits_its_schema(result):
    jsonschema.validate(json.loads(json_format.render(result)), load_schema("diagnostics"))


@needs_node
@pytest.mark.parametrize("books", BOOKS)
def test_sarif_fits_the_standards_schema(tmp_path, books):
    validate_sarif(run(tmp_path, "check", books, "--format", "sarif").stdout)


@needs_node
def test_sarif_with_every_field_fits_the_standards_schema(result):
    validate_sarif(sarif_format.render(result))


def test_sarif_doubles_braces_so_that_they_are_no_placeholders(result):
    finding = result.diagnostics[0]._replace(message="See {0} or {#ford}")
    (log,) = json.loads(sarif_format.render(result._replace(diagnostics=[finding])))["runs"]
    assert log["results"][0]["message"]["text"] == "See {{0}} or {{#ford}}"


def test_a_proposal_is_no_fix(result):
    finding = result.diagnostics[0]
    finding = finding._replace(fix=None, proposal=Fix(finding.span, "§8", safe=False))
    report = json.loads(json_format.render(result._replace(diagnostics=[finding])))
    jsonschema.validate(report, load_schema("diagnostics"))
    (record,) = report["diagnostics"]
    assert (record["fix"], record["proposal"]["replacement"], record["proposal"]["column"]) == (None, "§8", 5)


def test_sarif_has_what_code_scanning_requires(result):
    (log,) = json.loads(sarif_format.render(result))["runs"]
    rules = log["tool"]["driver"]["rules"]
    assert all(rule[key]["text"] for rule in rules for key in ("shortDescription", "fullDescription", "help"))
    first, second = log["results"]
    assert rules[first["ruleIndex"]]["id"] == first["ruleId"] == "missing-target"
    assert (first["level"], second["level"]) == ("error", "note")
    assert first["partialFingerprints"] == {"terhiaLint/v1": "0" * 16}
    assert r"\[this\](x)" in first["message"]["text"]
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "table%20top/r%C3%A8gles%2C%20100%25.md"},
        "region": {"startLine": 3, "startColumn": 5, "endLine": 3, "endColumn": 7},
    }
    assert first["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 1


def test_annotations_are_escaped_and_the_report_commands_nothing(result):
    first, second, *report = github_format.render(result).split("\n")
    properties, message = re.fullmatch(r"::error (.*?)::(.*)", first).groups()
    assert properties == (
        "file=table top/règles%2C 100%25.md,line=3,endLine=3,col=5,endColumn=7,"
        "title=terhia-lint (missing-target)"
    )
    assert unquote(message) == f"{result.diagnostics[0].message}\n{PATH}:1: the title"
    assert second.startswith("::notice ")
    assert "col=" not in second
    assert any("3 | See §7" in line for line in report)
    assert not any(line.lstrip().startswith("::") or "##[" in line or "\x1b" in line for line in report)


def test_paths_are_relative_to_githubs_checkout(result, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path.parent))
    assert f"file={tmp_path.name}/table top/" in github_format.render(result)


def test_the_job_summary_is_appended_and_keeps_text_as_text(result, tmp_path):
    from markdown_it import MarkdownIt

    file = write_files(tmp_path, {"summary": "Earlier.\n\n"}) / "summary"
    append_summary(result, file)
    html = MarkdownIt("commonmark").enable("table").render(file.read_text("utf-8"))
    assert html.startswith("<p>Earlier.</p>")
    assert html.count("&lt;b&gt;[this](x)&lt;/b&gt; | that</td>") == 2
