"""action.yml, with its shell steps run as GitHub's runner would run them."""

import json
import re
import subprocess
import sys

import pytest
import yaml
from support import ROOT, write_files
from versions import commit, git

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = {step["name"].split()[0]: step for step in ACTION["runs"]["steps"] if "run" in step}


@pytest.fixture
def run_step(repository, environment, tmp_path):
    environment |= {"GITHUB_WORKSPACE": str(repository), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    environment["GITHUB_OUTPUT"] = str(tmp_path / "outputs")

    def run(name, event=None, cwd=repository, **given):
        inputs = {key: spec["default"] for key, spec in ACTION["inputs"].items()} | given
        variables = {
            key: re.sub(r"\$\{\{ inputs\.([\w-]+) \}\}", lambda match: inputs[match[1]], value)
            for key, value in STEPS[name].get("env", {}).items()
        }
        variables = {key: "" if "${{" in value else value for key, value in variables.items()} | (event or {})
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"]]
        return subprocess.run(command, cwd=cwd, env=environment | variables, capture_output=True, text=True)

    return run


def test_it_fits_githubs_schema():
    command = [
        sys.executable,
        "-m",
        "check_jsonschema",
        "--builtin-schema",
        "vendor.github-actions",
        "action.yml",
    ]
    assert subprocess.run(command, cwd=ROOT).returncode == 0


def test_every_step_in_a_fresh_python(run_step, installable, repository, environment, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "python"], check=True)
    environment |= {
        "PATH": f"{tmp_path}/python/bin:{environment['PATH']}",
        "GITHUB_ACTION_PATH": str(installable),
    }
    assert run_step("Install").returncode == 0
    assert (tmp_path / "python/bin/terhia-lint").exists()
    checked = run_step("Check")
    assert checked.returncode == 1
    assert "::error file=adaptations/table top/" in checked.stdout
    assert "| error | missing-target | adaptations/table top/" in (tmp_path / "summary.md").read_text("utf-8")
    assert run_step("Compile").returncode == 0
    assert len(json.loads((repository / "build/rules-pack.json").read_text("utf-8"))["books"]) == 3


def test_inputs_arrive_as_they_were_written(run_step, repository):
    odd = "-é, $(echo no) *.md"
    write_files(repository, {odd: "# Odd\n", "my settings.toml": "severity.missing-target = 'warning'"})
    inputs = {"paths": f"adaptations/table top\n\n{odd}\n", "config": "my settings.toml"}
    checked = run_step("Check", **inputs, **{"fail-on": "never"})
    assert (checked.returncode, "Read 4 files" in checked.stdout) == (0, True)
    assert "warning[missing-target]" in checked.stdout
    assert run_step("Compile", **inputs, out="my pack").returncode == 0
    assert (repository / "my pack/rules-pack.json").exists()


@pytest.fixture
def remote(tmp_path):
    """Three commits on a branch, and one more on main since they parted."""
    folder, ids = tmp_path / "remote", {}
    for name in ("start", "one", "two", "three", "moved"):
        ids[name] = commit(folder, {"rules.md": f"# Rules\n\nEdition {name}.\n"})
        if name == "start":
            git(folder, "switch", "--create", "work")
        elif name == "three":
            git(folder, "switch", "main")
    git(folder, "config", "uploadpack.allowAnySHA1InWant", "true")
    return folder, ids


@pytest.mark.parametrize(
    ("base", "since", "compared"),
    [
        ("two", "", "two"),
        ("one", "", "one"),
        ("moved", "", "start"),
        ("0" * 40, "", "start"),
        ("1" * 40, "", "start"),
        ("two", "origin/main", "moved"),
        ("two", "HEAD~2", "one"),
        ("two", "none", None),
        ("two", "--upload-pack=false", None),
        ("", "", None),
    ],
)
def test_a_shallow_checkout_fetches_the_edition_to_compare_with(
    run_step, remote, tmp_path, base, since, compared
):
    folder, ids = remote
    git(tmp_path, "clone", "--depth=1", "--branch=work", folder.as_uri(), "clone")
    event = {"BASE": ids.get(base, base), "DEFAULT_BRANCH": "main"}
    checked = run_step("Check", event, tmp_path / "clone", since=since)
    expected = f"Compared with {ids[compared][:10]}: rules changed" if compared else "Not compared"
    assert (checked.returncode, expected in checked.stdout) == (0, True), checked


def test_the_report_shows_the_changes_since_the_checks_base(run_step, remote, tmp_path):
    folder, ids = remote
    git(tmp_path, "clone", "--depth=1", "--branch=work", folder.as_uri(), "clone")
    run_step("Check", {"BASE": ids["two"]}, tmp_path / "clone")
    outputs = dict(line.split("=") for line in (tmp_path / "outputs").read_text().splitlines())
    assert run_step("Write", {"SINCE": outputs["since"]}, tmp_path / "clone", out="my pack").returncode == 0
    assert f"Changes since {ids['two'][:10]}" in (tmp_path / "clone/my pack/report.html").read_text("utf-8")
    run_step("Link", {"URL": "https://example.com/7"})
    assert "[Download the report](https://example.com/7)" in (tmp_path / "summary.md").read_text("utf-8")


def test_a_full_clone_stays_full(run_step, remote, tmp_path):
    git(tmp_path, "clone", "--branch=work", remote[0].as_uri(), "clone")
    run_step("Check", {"BASE": "0" * 40, "DEFAULT_BRANCH": "main"}, tmp_path / "clone")
    assert not (tmp_path / "clone/.git/shallow").exists()


def test_no_input_is_pasted_into_a_script():
    assert not any("${{" in step["run"] for step in STEPS.values())
