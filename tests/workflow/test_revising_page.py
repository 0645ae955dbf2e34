"""docs/revising.md, followed step by step."""

import re
from contextlib import chdir

from click.testing import CliRunner
from support import FILE_OF, ROOT, SAMPLE, findings, run, write_files
from versions import commit

from terhia_lint.cli import main


def test_from_an_edit_to_a_clean_commit(tmp_path):
    books = write_files(tmp_path / "books", {file.name: file.read_bytes() for file in SAMPLE.glob("*.md")})
    run(books, "init")
    run(books, "check", "--write-baseline")
    start = commit(books, {})
    write_files(books, {"GMG": (books / FILE_OF["GMG"]).read_bytes().replace(b"**380**", b"**400**")})

    checked = run(books, "check")
    shown = re.search(r"```text\n(.*?)```", (ROOT / "docs/revising.md").read_text("utf-8"), re.DOTALL)[1]
    assert [line for line in shown.splitlines() if line.removesuffix("…") not in checked.stdout] == []

    with chdir(books):
        reviewed = CliRunner().invoke(main, ["review"], "r\n" * 30)
    assert (checked.exit_code, reviewed.exit_code) == (1, 0)
    assert not any("380" in (books / FILE_OF[book]).read_text("utf-8") for book in ("GMG", "GB"))
    commit(books, {})
    assert findings(books) == findings(books, "--since", start) == []
