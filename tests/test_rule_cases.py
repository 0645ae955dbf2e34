"""Every file in tests/rules/RULE/ is a case of that rule, so a new case needs no code.

`<!-- error: 240 -> 360 -->` on a line expects an error that underlines `240` there and names `360` as
the right value. `-> …` is optional; `warning` and `info` work alike. The rule may report nothing else.
`==> GMG <==` or `==> terhia-lint.toml <==` on a line of its own starts another file of the case.
`{120 => 140}` is text that an edit changed: the case then has an earlier edition, which said 120.
"""

import re
from pathlib import Path

import pytest
from edited import load_edited
from support import FILE_OF, split_case

from terhia_lint.rules import rule_names, run_rules

CASES = sorted((Path(__file__).parent / "rules").glob("*/*.md"))
MARKER = re.compile(r" ?<!-- (error|warning|info): (.*?)(?: -> (.*?))? -->")
# These are reported after the rules have run: see pack/test_entities.py and workflow/test_suppression.py.
TESTED_ELSEWHERE = {"unread-entry", "unused-suppression"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_case(case, tmp_path):
    files = split_case(case.read_text("utf-8"))
    wanted = {
        (FILE_OF.get(name, name), number, marker[1], marker[2]): marker[3]
        for name, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for marker in MARKER.finditer(line)
    }
    rulebook = load_edited(tmp_path, {name: MARKER.sub("", text) for name, text in files.items()})
    reported = {}
    for diagnostic in run_rules(rulebook, [case.parent.name]):
        span, book = diagnostic.span, rulebook.by_path[diagnostic.span.path]
        end = span.end_column - 1 if span.end_line == span.line else None
        key = (
            book.file.name,
            span.line,
            diagnostic.severity,
            book.document.lines[span.line - 1][span.column - 1 : end],
        )
        reported[key] = diagnostic.expected if wanted.get(key) else None
    assert reported == wanted


@pytest.mark.parametrize("rule", sorted(set(rule_names()) - TESTED_ELSEWHERE))
def test_every_rule_has_a_case_that_fires(rule):
    assert any(MARKER.search(case.read_text("utf-8")) for case in CASES if case.parent.name == rule)
