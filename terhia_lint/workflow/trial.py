"""A change, made in memory and checked: what it would move, break and leave to rewrite."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from terhia_lint.balance import Outcome, Target, assess
from terhia_lint.diagnostics import Diagnostic, Fix
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.lasting_ids import rounded_down
from terhia_lint.rulebook import Edition, Rulebook
from terhia_lint.workflow.checking import check_rulebook
from terhia_lint.workflow.fixing import save, with_fixes
from terhia_lint.workflow.misreadings import misread_fixes
from terhia_lint.workflow.trial_values import Setting

_RULE = "missed-target"
_MOST_PASSES = 25
_Fault = tuple[str, str, int, str | None, str | None]


class Move(NamedTuple):
    """A figure that a target governs, before and after."""

    before: Outcome | None
    after: Outcome

    @property
    def is_newly_missed(self) -> bool:
        return self.after.verdict == "missed" and not (self.before and self.before.verdict == "missed")


class Applied(NamedTuple):
    fixed: int  # lines
    left: list[Diagnostic]  # the findings that the change brought and no fix could mend


class Trial(NamedTuple):
    settings: Sequence[Setting]
    moves: list[Move]  # those that are missed first
    figures: list[tuple[Fact, Fact]]  # other derived figures that the books print, before and after
    findings: list[Diagnostic]  # what `check` would newly report, but for missed targets
    unchecked: list[str]  # the targets that could not be judged
    applied: Applied | None = None

    @property
    def missed(self) -> list[Move]:
        return [move for move in self.moves if move.is_newly_missed]


def lines_of(findings: Sequence[Diagnostic]) -> set[tuple[str, int]]:
    return {finding.span[:2] for finding in findings}


def try_out(rulebook: Rulebook, config: Config, settings: Sequence[Setting], *, apply: bool = False) -> Trial:
    """Only with `apply` is anything written: the change, and the fixes of the findings that it brings."""
    books = with_fixes(rulebook, [setting.fix for setting in settings]).books
    edited = Rulebook(books, rulebook.profile, Edition("the books as they are", rulebook.books))
    edited.earlier = rulebook
    _require_read(edited, settings)
    news = _News(rulebook, config)
    findings = news.of(edited)
    moves = moved(assess(rulebook), assess(edited))
    governed = {move.after.fact.label for move in moves if move.after.fact}
    figures = [pair for pair in _figures(rulebook, edited) if pair[1].label not in governed]
    trial = Trial(settings, moves, figures, findings, unchecked(edited))
    if not apply:
        return trial
    fixed, applied = _mended(edited, findings, news)
    save(rulebook, fixed)
    return trial._replace(applied=applied)


def _require_read(edited: Rulebook, settings: Sequence[Setting]) -> None:
    facts = edited.model.facts
    for fact, printed, value, _ in settings:
        now = facts.stated(facts.quantities[fact.quantity], fact.scope)
        if all(each.value != value.figure.value for each in now):
            cause = (
                f"{value.written} would not be read as {fact.label} where the books have {printed.written}"
            )
            raise InputError(cause, printed.span.path, printed.span.line)


def moved(before: list[Target], after: list[Target]) -> list[Move]:
    old = dict(_keyed(before))
    moves = (Move(old.get(key), new) for key, new in _keyed(after))
    found = [move for move in moves if not move.before or _state(move.before) != _state(move.after)]
    return sorted(found, key=lambda move: (not move.is_newly_missed, move.after.verdict != "missed"))


def _keyed(targets: list[Target]) -> Iterator[tuple[tuple[str, str, int], Outcome]]:
    seen: Counter[tuple[str, str]] = Counter()
    for outcome in (outcome for target in targets for outcome in target.outcomes):
        name = outcome.goal.key, outcome.member
        seen[name] += 1
        yield (*name, seen[name]), outcome


def _state(outcome: Outcome) -> tuple[object, ...]:
    return outcome.fact and outcome.fact.value, outcome.verdict, outcome.band and outcome.band[:2]


def unchecked(rulebook: Rulebook) -> list[str]:
    return [target.name for target in assess(rulebook) if any(o.verdict == "unread" for o in target.outcomes)]


def _figures(before: Rulebook, after: Rulebook) -> list[tuple[Fact, Fact]]:
    """An edit to a number moves no line, so a figure is known by its line and its place among those there."""
    old, new = _derived_by_line(before), _derived_by_line(after)
    pairs = (
        pair
        for key, facts in new.items()
        if len(facts) == len(old.get(key, ()))
        for pair in zip(old[key], facts, strict=True)
    )
    changed = {
        (a.label, a.shown, b.shown): (a, b) for a, b in pairs if a.label == b.label and a.shown != b.shown
    }
    return list(changed.values())


def _derived_by_line(rulebook: Rulebook) -> dict[tuple[str, int, str], list[Fact]]:
    found, whole = defaultdict(list), rounded_down(rulebook.claims.facts)
    for reading in rulebook.claims.readings:
        if len({each.label for each in reading.facts}) == 1 and not (fact := reading.facts[0]).is_copy:
            text = reading.figure.text
            found[text.path, text.line, fact.quantity].append(whole.get(fact, fact))
    return found


class _News:
    """Tells the findings that a change brings from those that the books had already."""

    def __init__(self, rulebook: Rulebook, config: Config) -> None:
        self._rulebook = rulebook
        self._config = config
        self._rules: set[str] = {_RULE}
        self._standing: Counter[_Fault] = Counter()

    def of(self, edited: Rulebook) -> list[Diagnostic]:
        found = check_rulebook(edited, self._config).diagnostics
        found = [each for each in found if each.severity != "info" and each.rule != _RULE]
        # A rule that finds nothing afterwards has nothing to subtract, so it is spared a second run.
        if rules := {finding.rule for finding in found} - self._rules:
            self._rules |= rules
            before = check_rulebook(self._rulebook, self._config.with_run(select=tuple(sorted(rules))))
            self._standing.update(map(_fault, before.diagnostics))
        standing = self._standing.copy()
        new = []
        for finding in found:
            standing[_fault(finding)] -= 1
            new += [finding] * (standing[_fault(finding)] < 0)
        return new


def _fault(finding: Diagnostic) -> _Fault:
    return finding.rule, finding.span.path, finding.span.line, finding.found, finding.expected


def _mended(edited: Rulebook, findings: list[Diagnostic], news: _News) -> tuple[Rulebook, Applied]:
    """One fix can make another figure stale, so this repeats. The books' older faults are left alone."""
    barred = {(fix.span[:2], fix.replacement) for fix in misread_fixes(edited, findings)}
    lines: set[tuple[str, int]] = set()
    tried: set[frozenset[Fix]] = set()
    for _ in range(_MOST_PASSES):
        offers = {each.fix for each in findings if each.fix}
        rivals = Counter(fix.span for fix in offers)
        fixes = frozenset(
            f for f in offers if rivals[f.span] == 1 and (f.span[:2], f.replacement) not in barred
        )
        if not fixes:
            return edited, Applied(len(lines), findings)
        if fixes in tried:
            break
        tried.add(fixes)
        lines.update(fix.span[:2] for fix in fixes)
        edited = with_fixes(edited, fixes)
        findings = news.of(edited)
    raise InputError(
        "the fixes do not settle, so nothing was written; make the change, then run `check --fix`"
    )
