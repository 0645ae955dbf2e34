import json
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import pytest
import yaml
from support import FILE_OF, run, write_files

from terhia_lint.workflow import templates
from terhia_lint.workflow.setup import HOOKS, WORKFLOW

CONFIG = "terhia-lint.toml"
GUIDE = f'règles, "2"/table [top]/{FILE_OF["GMG"]}'
BOTH = ("--pre-commit", "--workflow")


def installed_from(monkeypatch, url):
    record = json.dumps({"url": url, "vcs_info": {"vcs": "git", "commit_id": "1234567"}})
    monkeypatch.setattr(
        templates.metadata, "distribution", lambda _: SimpleNamespace(read_text=lambda _: record)
    )


def test_it_pins_a_known_games_books_and_shows_the_rest(tmp_path):
    result = run(write_files(tmp_path, {GUIDE: "# Guide\n", "notes.md": "See §9."}), "init")
    settings = tomllib.loads((tmp_path / CONFIG).read_text("utf-8"))
    assert (settings["profile"], settings["paths"]) == ("terhia", [GUIDE])
    assert "always_run: true" in result.stdout
    assert "actions/checkout" in result.stdout
    assert not (tmp_path / HOOKS).exists()
    assert run(tmp_path, "check").exit_code == 0


def test_an_unknown_game_is_configured_by_its_folder(tmp_path):
    run(write_files(tmp_path, {"rules/one.md": "# One\n", "blog.md": "# Blog\n"}), "init", "rules")
    assert tomllib.loads((tmp_path / CONFIG).read_text("utf-8"))["paths"] == ["rules"]


def test_without_books_it_writes_nothing(tmp_path):
    assert (run(tmp_path, "init", *BOTH).exit_code, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize("config", [{CONFIG: "# mine\n"}, {"pyproject.toml": "[tool.terhia-lint]\n"}])
def test_it_overwrites_nothing(tmp_path, config):
    files = {**config, HOOKS: "repos: []\n", WORKFLOW: "# mine\n", "rules.md": "# Rules\n"}
    result = run(write_files(tmp_path, files), "init", *BOTH)
    now = {
        file.relative_to(tmp_path).as_posix(): file.read_text()
        for file in tmp_path.rglob("*")
        if file.is_file()
    }
    assert (result.exit_code, now) == (0, files)
    assert "- repo: local" in result.stdout


def test_below_the_root_the_hook_and_workflow_name_the_configuration(tmp_path):
    run(write_files(tmp_path, {".git/HEAD": "", "my game/rules.md": "# Rules\n"}) / "my game", "init", *BOTH)
    hook = yaml.safe_load((tmp_path / HOOKS).read_text())["repos"][0]["hooks"][0]
    step = yaml.safe_load((tmp_path / WORKFLOW).read_text())["jobs"]["terhia-lint"]["steps"][-1]
    assert hook["args"][1] == step["with"]["config"] == f"my game/{CONFIG}"


def test_a_copy_installed_from_git_names_its_own_repository(tmp_path, monkeypatch):
    installed_from(monkeypatch, "https://login@github.com/example/tool.git")
    run(write_files(tmp_path, {"rules.md": "# Rules\n"}), "init", *BOTH)
    assert yaml.safe_load((tmp_path / HOOKS).read_text())["repos"] == [
        {"repo": "https://github.com/example/tool.git", "rev": "1234567", "hooks": [{"id": "terhia-lint"}]}
    ]
    assert "uses: example/tool@1234567\n" in (tmp_path / WORKFLOW).read_text()


@pytest.mark.parametrize("url", ["https://github.com/example/tool", "https://example.invalid/tool"])
def test_the_workflow_fits_githubs_schema(tmp_path, monkeypatch, url):
    installed_from(monkeypatch, url)
    result = run(write_files(tmp_path, {"rules.md": "# Rules\n"}), "init", "--workflow")
    assert (f"Replace {templates.PLACEHOLDER}" in result.stdout) == ("github" not in url)
    command = [
        sys.executable,
        "-m",
        "check_jsonschema",
        "--builtin-schema",
        "vendor.github-workflows",
        WORKFLOW,
    ]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
