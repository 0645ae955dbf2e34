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


def test_the_copy_leaves_the_rules_that_need_numbers():
    def run(rulebook, name):
        return [os.getpid(), len(getattr(rulebook, name))]

    done = _second_core.findings_beside_numbers(load(SAMPLE), ["ledger", "books"], run)
    assert list(done) == ["books"]
    assert done["books"][0] != os.getpid()


def test_a_copy_that_fails_leaves_every_rule_to_the_caller():
    def run(rulebook, name):
        raise RuntimeError

    assert _second_core.findings_beside_numbers(load(SAMPLE), rule_names(), run) == {}


def test_a_refused_fork_changes_nothing(monkeypatch):
    def refuse():
        raise OSError

    monkeypatch.setattr(os, "fork", refuse)
    assert run_rules(load(SAMPLE), rule_names(), may_fork=True) == run_rules(load(SAMPLE), rule_names())
