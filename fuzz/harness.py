"""What the fuzzers share. Run one with `pip install atheris`, then for example:

    python fuzz/tables.py -max_total_time=60 -timeout=5

A finding is an exception other than InputError, a span outside its file, or a hang. atheris saves the
input as `crash-…`; pass that file to the same fuzzer to print the text and fail again.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["terhia_lint"]):
    from terhia_lint.document.book import Book
    from terhia_lint.document.parser import parse
    from terhia_lint.document.source import Source
    from terhia_lint.errors import InputError
    from terhia_lint.profile import Profile
    from terhia_lint.rulebook import Rulebook
    from terhia_lint.rules import load_rule, rule_names

    RULES = [load_rule(name) for name in rule_names()]


def check(text: str, profile: Profile, name: str = "rules") -> None:
    document = parse(Source("rules.md", text))
    rulebook = Rulebook([Book(name, Path("rules.md"), document)], profile)
    spans = [finding.span for rule in RULES for finding in rule.check(rulebook)]
    spans += [reference.citation.span for reference in rulebook.references]
    spans += [reading.figure.span for reading in rulebook.claims.readings]
    for _, line, column, end_line, end_column in spans:
        assert (1, 1) <= (line, column) <= (end_line, end_column)
        assert end_column <= len(document.lines[end_line - 1]) + 1


def fuzz(tokens: Sequence[str], target: Callable[[str], None]) -> None:
    """Each byte of input is one token, so that mutations stay inside the reader's language."""

    def run_one(data: bytes) -> None:
        text = "".join(tokens[byte % len(tokens)] for byte in data)
        try:
            with suppress(InputError):
                target(text)
        except Exception:
            print(repr(text), file=sys.stderr)
            raise

    atheris.Setup([*sys.argv, "-max_len=120", "-len_control=20"], run_one)
    atheris.Fuzz()
