import json
import os

import pytest
from support import FILE_OF, run, write_files

TABLE_TOP = "adaptations/table top"
GUIDE = "# Terhia: Heroes — Game Master's Guide\n"
LAYOUT = {
    "README.md": "# Terhia\n",
    "Terhia-Canon.md": "# Terhia — Consolidated Canon\n",
    **{f"{TABLE_TOP}/{FILE_OF[book]}": f"# {book}\n" for book in ("GMG", "PG", "GB", "CF")},
    f"{TABLE_TOP}/Terhia-Game-Masters-Guide.md": "# Terhia: Chronicle — Game Master's Guide\n",
    f"{TABLE_TOP}/Terhia-Grand-Beasts.md": "# Terhia — Grand Beasts\n",
    f"{TABLE_TOP}/Terhia-Players-Manual.md": "# Terhia: Chronicle — Player's Manual\n",
    f"{TABLE_TOP}/legacy/{FILE_OF['GMG']}": GUIDE,
    f"{TABLE_TOP}/legacy/{FILE_OF['PG']}": "# Old\n",
    "episodes/scan.md": b"\0\1\2",
}


def read(folder, *arguments):
    summary = json.loads(run(folder, "check", *arguments, "--format", "json").stdout)["summary"]
    return {file["book"]: file["path"] for file in summary["files"]}


def test_the_authors_layout(tmp_path):
    wanted = {book: f"{TABLE_TOP}/{file}" for book, file in FILE_OF.items()} | {"Canon": "Terhia-Canon.md"}
    assert read(write_files(tmp_path, LAYOUT)) == wanted


def test_the_sister_game_never_stands_in(tmp_path):
    write_files(tmp_path, {name: text for name, text in LAYOUT.items() if "Heroes" not in name})
    assert list(read(tmp_path)) == ["Canon"]


def test_a_named_folder_or_file_wins(tmp_path):
    old = f"{TABLE_TOP}/legacy/{FILE_OF['GMG']}"
    write_files(tmp_path, LAYOUT)
    assert read(tmp_path, f"{TABLE_TOP}/legacy")["GMG"] == read(tmp_path, ".", old)["GMG"] == old


@pytest.mark.parametrize(
    "text", [GUIDE.encode(), f"---\ntags: x\n---\n\n{GUIDE[:-1]} v0.9\n".encode(), GUIDE.encode("utf-16")]
)
def test_a_renamed_book_beats_its_legacy_copy(tmp_path, text):
    write_files(tmp_path, {"guide.md": text, f"legacy/{FILE_OF['GMG']}": GUIDE})
    assert read(tmp_path) == {"GMG": "guide.md"}


def test_drafts_and_notes_beside_a_book_are_passed_over(tmp_path):
    files = {"README.md": GUIDE, "a/draft.md": GUIDE, f"a/{FILE_OF['GMG']}": GUIDE}
    write_files(tmp_path, {**files, "notes.md": f"{GUIDE[:-1]} — Handoff\n"})
    assert read(tmp_path) == {"GMG": f"a/{FILE_OF['GMG']}"}


def test_a_tie_names_both_and_the_configuration_settles_it(tmp_path):
    first, second = (f"{folder}/{FILE_OF['GMG']}" for folder in ("één", "two, too"))
    result = run(write_files(tmp_path, {first: GUIDE, second: GUIDE}), "check")
    assert (result.exit_code, first in result.stderr, second in result.stderr) == (2, True, True)
    write_files(tmp_path, {"terhia-lint.toml": f'paths = ["{second}"]'})
    assert read(tmp_path) == read(tmp_path, ".") == {"GMG": second}


def test_one_file_reached_twice_is_no_tie(tmp_path):
    write_files(tmp_path, {f"a/{FILE_OF['GMG']}": GUIDE, "b/.keep": ""})
    (tmp_path / "b" / FILE_OF["GMG"]).symlink_to(tmp_path / "a" / FILE_OF["GMG"])
    assert list(read(tmp_path, ".", "a")) == ["GMG"]


def test_other_files_join_a_known_game_only_when_named_or_configured(tmp_path):
    write_files(tmp_path, {"GMG": GUIDE, "errata.md": "# Errata\n"})
    assert list(read(tmp_path)) == ["GMG"]
    assert list(read(tmp_path, ".", "errata.md")) == ["GMG", "errata"]
    write_files(tmp_path, {"terhia-lint.toml": 'paths = [".", "errata.md"]'})
    assert list(read(tmp_path, ".")) == ["GMG", "errata"]


def test_an_unknown_game_is_read_without_the_clutter(tmp_path):
    clutter = [
        *(
            "LICENSE.md",
            "License.txt",
            "CHANGELOG.md",
            "CONTRIBUTING.md",
            "requirements-dev.txt",
            "~$rules.md",
        ),
        *("node_modules/x/a.md", ".github/a.md", "build/rules.md", "env/pyvenv.cfg", "env/lib/a.md"),
    ]
    rules = ["README.md", "driving-licence-rules.md", "quick.txt", "requirements.md", "solo/README.md"]
    write_files(tmp_path, dict.fromkeys(clutter + rules, "# Title\n"))
    write_files(tmp_path, {"dump.txt": b"\x89\0\1", "rolls.txt": "12 7 3\n" * 9000})
    os.mkfifo(tmp_path / "pipe.md")
    books = read(tmp_path)
    assert list(books.values()) == rules
    assert (books["README"], books["solo-README"]) == ("README.md", "solo/README.md")
    assert read(tmp_path, "LICENSE.md") == {"LICENSE": "LICENSE.md"}


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ({}, ["gone.md"], "gone.md: no such file or folder"),
        ({"cover.png": b"\x89PNG"}, [], ".: holds no Markdown or text files"),
        ({"rules.md": b"# Rules\n\nab\0cd"}, [], "rules.md:3: is not a text file"),
        ({"dump.txt": b"\x89\0\1"}, ["dump.txt"], "dump.txt:1: is not a text file"),
        ({"rules.md": "# Rules\n"}, ["--config", "gone.toml"], "gone.toml: cannot be read"),
        ({"rules.md": "# Rules\n"}, ["--baseline", "gone.json"], "gone.json: no such baseline"),
        ({"pyproject.toml": ""}, ["--config", "pyproject.toml"], "has no [tool.terhia-lint] table"),
    ],
)
def test_bad_input_exits_2(tmp_path, files, arguments, message):
    result = run(write_files(tmp_path, files), "check", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_book_that_cannot_be_opened_is_reported(tmp_path):
    (tmp_path / FILE_OF["GMG"]).symlink_to("nowhere.md")
    result = run(tmp_path, "check")
    assert (result.exit_code, f"{FILE_OF['GMG']}: cannot be read" in result.stderr) == (2, True)
