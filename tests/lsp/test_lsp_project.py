import sys

from support import FILE_OF, run, write_files
from versions import commit

from terhia_lint.lsp.buffers import Buffer, identity
from terhia_lint.lsp.project import Project, project_folder


def test_only_the_changed_book_is_read_again(books):
    buffers = {}
    project = Project(books, None, buffers)
    before = project.rulebook()
    assert project.rulebook() is before

    buffers[identity(books / FILE_OF["GB"])] = Buffer("", "\ufeff# Beasts\n", 1)
    project.survey_again()
    after = project.rulebook()
    assert after.profile is before.profile
    assert [new.name for new in after.books if new not in before.books] == ["GB"]
    assert after.by_name["GB"].document.title == "Beasts"


def test_unsaved_text_is_compared_with_head_until_it_is_committed(tmp_path):
    commit(tmp_path, {"rules.md": "# Rules\n\nA raft seats 4.\n"})
    buffers = {}
    project = Project(tmp_path, None, buffers)
    (first,) = project.rulebook().books
    buffers[identity(tmp_path / "rules.md")] = Buffer("", "# Rules\n\nA raft seats 5.\n", 1)
    assert project.rulebook().earlier.books == (first,)
    assert project.rulebook() is project.rulebook()
    assert not project.has_new_commit
    earlier = project.rulebook().earlier
    buffers[identity(tmp_path / "rules.md")].text = "# Rules\n\nA raft seats 6.\n"
    assert project.rulebook().earlier is earlier

    commit(tmp_path, {"rules.md": "# Rules\n\nA raft seats 6.\n"})
    assert project.has_new_commit
    assert project.rulebook().earlier is None


def test_unsaved_text_has_the_size_limit_of_a_file(tmp_path):
    write_files(tmp_path, {"rules.md": "# Rules\n"})
    project = Project(tmp_path, None, {identity(tmp_path / "rules.md"): Buffer("", "é" * 10_000_001, 1)})
    assert project.check().diagnostics == []
    assert ["file size limit" in problem.cause for problem in project.problems] == [True]


def test_a_configuration_marks_a_project_inside_the_workspace(tmp_path):
    write_files(tmp_path, {"game/terhia-lint.toml": "broken ["})
    assert project_folder(tmp_path / "game/books/a.md", [tmp_path]) == tmp_path / "game"
    assert project_folder(tmp_path / "other/a.md", [tmp_path]) == tmp_path
    assert project_folder(tmp_path / "other/a.md", []) == tmp_path / "other"


def test_without_the_extra_the_command_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls", None)
    result = run(tmp_path, "lsp")
    assert result.exit_code == 2
    assert "terhia-lint[lsp]" in result.stderr
