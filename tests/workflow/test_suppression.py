import pytest
from support import findings, run, write_files

HEAD = "# Rules\n\n## 1. Moving\n\n"
TABLE = "| Act | Where |\n|:--|:--|\n"


def reported(folder, body, *flags):
    text = HEAD + body.replace("{", "<!-- terhia-lint: ").replace("}", " -->")
    found = findings(write_files(folder, {"rules.md": text}), *flags)
    return [d["found"] if d["rule"] == "missing-target" else d["rule"] for d in found]


@pytest.mark.parametrize(
    ("body", "left"),
    [
        ("See §7. {ignore}\nAnd §8.", ["§8"]),
        ("{ignore} See §7.", []),
        ("See §7. {ignore missing-target -- comes with the next printing}", []),
        ("See §7. {ignore[missing-target]: later}", []),
        ("See §7. {ignore missing-target — later}", []),
        ("See §7. {ignore -- missing-target is fine here}", []),
        ("{ignore-next}\nSee §7,\nand §8.\n\nAnd §9.", ["§9"]),
        ("First §6.\n{ignore-next}\nSee §7.", ["§6"]),
        ("{ignore-next}\n\n- §7\n- §8\n\nAnd §9.", ["§9"]),
        ("- §6\n{ignore-next}\n- §7\n- §8", ["§6", "§8"]),
        ("{ignore-next}\n```\n§7\n§8\n```\nAnd §9.", ["§9"]),
        (f"{{ignore-next}}\n{TABLE}| Run | §7 |\n| Hide | §8 |\n\nAnd §9.", ["§9"]),
        (f"{TABLE}| Run | §6 |\n{{ignore-next}}\n| Hide | §7 |\n| Rest | §8 |", ["§6", "§8"]),
        (f"{TABLE}| Run | §7 {{ignore}} |\n| Hide | §8 | {{ignore -- a | b}}\n| Rest | §9 |", ["§9"]),
        ("See §7.\n\n{ignore-section}\n\n### 1.1 Far\n\n§8\n\n## 2. Resting\n\nSee §9.", ["§9"]),
        ("See §7.\n\n## 2. Resting {ignore-section}\n\nSee §8.", ["§7"]),
        ("See §7.\n\n## 2. Resting\n\n{ignore-file missing-target}\n\nSee §8.", []),
        ("- A step\n\n    See §7. {ignore}", []),
    ],
)
def test_what_a_comment_covers(tmp_path, body, left):
    assert reported(tmp_path, body) == left


@pytest.mark.parametrize(
    "code", ["`{ignore-file}`", "``{ignore-file}``", "```\n{ignore-file}\n```", "    {ignore-file}"]
)
def test_it_is_inert_in_code(tmp_path, code):
    assert reported(tmp_path, f"See §7.\n\n{code}\n") == ["§7"]


def test_it_covers_its_own_file_only(tmp_path):
    write_files(tmp_path, {"other.md": HEAD + "See §8."})
    assert reported(tmp_path, "See §7. {ignore-file}") == ["§8"]


@pytest.mark.parametrize(
    ("comment", "hint"),
    [
        ("ignore", "ignore-next covers the next block"),
        ("ignore-file missing-targte", "did you mean missing-target?"),
        ("ignore-file because I say so", "put ` -- ` before it"),
        ("disable", "use one of: ignore, ignore-next"),
    ],
)
def test_one_that_hides_nothing_is_reported(tmp_path, comment, hint):
    assert reported(tmp_path, f"{{{comment}}}\nSee §7.") == ["unused-suppression", "§7"]
    assert hint in run(tmp_path, "check").stdout


def test_it_is_not_unused_because_its_rule_is_left_out(tmp_path):
    assert reported(tmp_path, "See §7. {ignore}", "--ignore", "missing-target") == []


def test_it_is_not_unused_because_a_companion_is_absent(tmp_path):
    write_files(tmp_path, {"GMG": HEAD + "See PG §7. <!-- terhia-lint: ignore -->"})
    assert findings(tmp_path) == []


def test_the_report_of_an_unused_one_can_be_switched_off(tmp_path):
    assert reported(tmp_path, "Fine. {ignore}", "--ignore", "unused-suppression") == []
    assert reported(tmp_path, "Fine. {ignore}\n\n{ignore-file unused-suppression}") == []


def test_the_summary_counts_what_is_hidden(tmp_path):
    reported(tmp_path, "See §7 and §8. {ignore}")
    assert "(2 suppressed)" in run(tmp_path, "check").stdout
