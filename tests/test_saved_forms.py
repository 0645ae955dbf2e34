"""However the books are saved, they give the same findings and the same pack values."""

import json
from functools import cache

import pytest
from saved_forms import FORMS
from support import REAL_BOOKS, SAMPLE, load, needs_shared, run, write_files

from terhia_lint.document.parser import parse
from terhia_lint.document.source import decode
from terhia_lint.document.text import Text
from terhia_lint.rules import rule_names, run_rules

ALIKE = str.maketrans({"−": "-", "–": "-", "×": "x"})
PLACES = {"line", "column", "end_line", "end_column", "fingerprint", "sha256"}


def books_in(folder):
    return {file.name: file.read_text("utf-8") for file in sorted(folder.glob("Terhia-*.md"))}


def saved(folder, form, into):
    return write_files(into, {name: form(text) for name, text in books_in(folder).items()})


def token(rulebook, span):
    """What a span underlines, without the differences that a form may make."""
    lines = rulebook.by_path[span.path].document.lines[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    lines[0] = lines[0][span.column - 1 :]
    return Text("", "paragraph", [(1, 0, " ".join(lines))]).plain.translate(ALIKE)


def outcome(folder):
    rulebook = load(folder)
    findings = [(d.rule, d.severity, token(rulebook, d.span)) for d in run_rules(rulebook, rule_names())]
    readings = [(r.figure.value, r.state, r.method) for r in rulebook.claims.readings]
    return findings, readings, [(r.citation.key, r.status) for r in rulebook.references]


def pack_values(folder, out):
    run(folder, "compile", "--out", out)
    text = (out / "rules-pack.json").read_text("utf-8")
    pack = json.loads(text.translate(ALIKE), object_hook=lambda d: {k: d[k] for k in d if k not in PLACES})
    return {key: pack[key] for key in ("tables", "register_rows", "facts", "entities")}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return outcome(SAMPLE), pack_values(SAMPLE, tmp_path_factory.mktemp("clean"))


@pytest.mark.parametrize("form", FORMS)
def test_the_sample_edition(form, clean, tmp_path):
    folder = saved(SAMPLE, FORMS[form], tmp_path / "books")
    assert outcome(folder) == clean[0]
    assert pack_values(folder, tmp_path / "build") == clean[1]


@cache
def words(text):
    document = parse(decode(text if isinstance(text, bytes) else text.encode(), "book"))
    return [(text.kind, text.section.number, text.folded.translate(ALIKE)) for text in document.texts]


@needs_shared
@pytest.mark.parametrize(
    "form", ["google-docs", "wrapped-80", "no-outer-pipes", "no-break-spaces", "comments", "sentence-a-line"]
)
def test_the_real_books_read_the_same(form):
    for text in books_in(REAL_BOOKS).values():
        assert words(FORMS[form](text)) == words(text)
