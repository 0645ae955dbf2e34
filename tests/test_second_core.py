"""A run that forks gives what a run in one process gives."""

import os
import sys

import pytest
from support import REAL_BOOKS, SAMPLE, load, needs_shared

from terhia_lint.rules import _second_core, rule_names, run_rules

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@pytest.fixture(autouse=True)
def always_worth_a_fork(monkeypatch):
    monkeypatch.setattr(_second_core, "_WORTH_A_FORK", 0)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})


@pytest.mark.parametrize("books", [SAMPLE, pytest.param(REAL_BOOKS, marks=needs_shared)])
def test_the_findings_are_the_same(books):
    serial = run_rules(load(books), rule_names())
    assert serial
    assert run_rules(load(books), rule_names(), may_fork=True) == serial


@pytest.mark.parametrize("books", [SAMPLE, pytest.param(REAL_BOOKS, marks=needs_shared)])
def test_numbers_read_by_the_copy_are_read_the_same(books):
    def states(rulebook):
        return [(r.figure.span, r.state, r.method, r.name) for r in rulebook.ledger.readings]

    forked = load(books)
    _second_core.findings_beside_numbers(forked, [], None)
    assert states(forked) == states(load(books))


@pytest.mark.parametrize("failing", ["_send", "_WithoutNumbers"])
def test_a_copy_that_fails_changes_nothing(monkeypatch, failing):
    monkeypatch.setattr(_second_core, failing, None)
    assert run_rules(load(SAMPLE), rule_names(), may_fork=True) == run_rules(load(SAMPLE), rule_names())


def test_a_refused_fork_changes_nothing(monkeypatch):
    def refuse():
        raise OSError

    monkeypatch.setattr(os, "fork", refuse)
    assert run_rules(load(SAMPLE), rule_names(), may_fork=True) == run_rules(load(SAMPLE), rule_names())
