from support import findings, run, write_files


def test_a_broken_definition_is_reported_once_and_mended_in_place(tmp_path):
    book = "# Ferry\n\nSee [locks][l], and [again][l].\n\n[l]: #2-lock\n\n## 2. Locks\n\nWait.\n"
    write_files(tmp_path, {"rules.md": book})
    found = [each for each in findings(tmp_path) if each["rule"] == "missing-target"]
    assert [(each["line"], each["column"]) for each in found] == [(3, 6)]
    assert [(each["line"], each["column"]) for each in found[0]["related"]] == [(5, 6)]
    run(tmp_path, "check", "--fix", "--unsafe-fixes")
    assert (tmp_path / "rules.md").read_text("utf-8") == book.replace("#2-lock", "#2-locks")
