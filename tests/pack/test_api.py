import json
import re
import shutil
import subprocess
import sys
from contextlib import chdir

import pytest
from pack_support import BOOKS, edited
from support import ROOT, SAMPLE, run, write_files

from terhia_lint import api

VERSION_1 = ROOT / "tests" / "pack" / "version-1.json"


def test_check_returns_the_findings(tmp_path):
    books = api.load_books(write_files(tmp_path, edited("(§1.1).", "(§1.9).")))
    assert list(books.files) == ["PG", "GMG"]
    assert "missing-target" in [finding.rule for finding in api.check(books)]


def test_saved_pack_is_the_one_that_compile_writes(tmp_path, pack):
    run(tmp_path, "compile", BOOKS)
    assert pack.save(tmp_path).read_bytes() == (tmp_path / "build/rules-pack.json").read_bytes()
    assert api.open_pack(tmp_path) == pack


def test_pack_of_version_1_keeps_opening(tmp_path):
    assert api.open_pack(VERSION_1)["stat_blocks/novice-brute"]["vigor"] == 12
    assert run(tmp_path, "export", "foundry", VERSION_1).exit_code == 0
    assert run(tmp_path, "diff", VERSION_1, BOOKS).exit_code == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"schema_version": 2}', "schema version 2.*upgrade"),
        (b'{\n"schema_version": ', r":2: is not valid JSON"),
        (b"[]", "is not a rules pack"),
        (b"\xff\xff\xff", "is not a rules pack"),
        (json.dumps({**json.loads(VERSION_1.read_bytes()), "books": 3}).encode(), r"\$\.books"),
    ],
    ids=["newer", "cut short", "other JSON", "binary", "damaged"],
)
def test_unusable_pack_is_refused(tmp_path, content, cause):
    (tmp_path / "pack.json").write_bytes(content)
    with pytest.raises(api.InputError, match=cause):
        api.open_pack(tmp_path / "pack.json")


def test_documented_examples_run(tmp_path, capsys):
    shutil.copytree(SAMPLE, tmp_path / "sources")
    with chdir(tmp_path):
        exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)[1], {})
    assert "Novice Brute" in capsys.readouterr().out

    command = [sys.executable, "-X", "utf8", ROOT / "examples/encounter_builder.py", "build", "adept", "hard"]
    output = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, encoding="utf-8").stdout
    pack = api.open_pack(tmp_path / "build")
    costs = {block["name"]: block["threat_points"] for block in pack.entities("stat_blocks")}
    totals = [
        sum(int(count) * costs[name] for count, name in re.findall(r"(\d+) × (Adept \w+)", encounter))
        for encounter in output.split("Encounter")[1:]
    ]
    assert totals == [pack["encounter_budgets/hard"]["threat_points"]] * 3


def test_books_are_compared_with_the_edition_that_since_names(tmp_path):
    rules = (
        "# Ferry\n\n## Fares\n\n| Boat | Fare |\n|:--|:--|\n| Skiff | 15 |\n| Barge | 45 |\n\n"
        "## Haggling\n\nNobody talks the Barge fare down from its 45 pence, however they plead.\n"
    )
    old = write_files(tmp_path / "old", {"rules.md": rules})
    new = write_files(tmp_path / "new", {"rules.md": rules.replace("| 45 |", "| 55 |")})
    (found,) = api.check(api.load_books(new, since=old))
    assert (found.found, found.expected, found.cause.span.line) == ("45", "55", 8)
    assert not [each for each in api.check(api.load_books(new, since="none")) if each.cause]
