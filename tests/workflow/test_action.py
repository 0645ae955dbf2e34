"""action.yml, with its shell steps run as GitHub's runner would run them."""

import json
import re
import subprocess
import sys

import pytest
import yaml
from support import ROOT, write_files

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = {step["name"].split()[0]: step for step in ACTION["runs"]["steps"] if "run" in step}


@pytest.fixture
def run_step(repository, environment, tmp_path):
    environment |= {"GITHUB_WORKSPACE": str(repository), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}

    def run(name, **given):
        inputs = {key: spec["default"] for key, spec in ACTION["inputs"].items()} | given
        variables = {
            key: re.sub(r"\$\{\{ inputs\.([\w-]+) \}\}", lambda match: inputs[match[1]], value)
            for key, value in STEPS[name].get("env", {}).items()
        }
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]["run"]]
        return subprocess.run(
            command, cwd=repository, env=environment | variables, capture_output=True, text=True
        )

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


def test_no_input_is_pasted_into_a_script():
    assert not any("${{" in step["run"] for step in STEPS.values())
