"""Helpers for the tests of the pack."""

import json

from support import FILE_OF, ROOT, run, write_files

BOOKS = ROOT / "tests" / "pack" / "books"
TEXTS = {name: (BOOKS / FILE_OF[name]).read_text("utf-8") for name in ("PG", "GMG")}


def edited(*replacements):
    """The fixture books with each `old, new` pair replaced. Every `old` must be there."""
    texts = dict(TEXTS)
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert any(old in text for text in texts.values()), old
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    return texts


def compiled(folder, files, *arguments):
    result = run(write_files(folder, files), "compile", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads((folder / "build" / "rules-pack.json").read_bytes())


def fields(record, *names):
    return [record[name] for name in names]
