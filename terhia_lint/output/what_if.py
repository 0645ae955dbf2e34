"""`what-if`, for people and as JSON."""

import json
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from terhia_lint.balance import Outcome
from terhia_lint.diagnostics import Diagnostic
from terhia_lint.language.words import plural
from terhia_lint.output.text_format import printable
from terhia_lint.workflow.trial import Move, Trial, lines_of
from terhia_lint.workflow.trial_range import Run, Sweep
from terhia_lint.workflow.trial_values import Setting

SCHEMA_VERSION = 1


def as_text(result: Trial | Sweep) -> str:
    lines = [*map(_heading, result.settings), ""]
    lines += _trial(result) if isinstance(result, Trial) else _sweep(result)
    if result.unchecked:
        lines.append(f"Not judged, as a source is in mid-edit: {'; '.join(result.unchecked)}.")
    return "\n".join(map(printable, lines))


def _heading(setting: Setting) -> str:
    fact, printed, value, up_to = setting
    new = f"{value.written}..{up_to.written}" if up_to else value.written
    return f"{fact.label}: {printed.written} → {new}  ({printed.span.path}:{printed.span.line})"


def _trial(trial: Trial) -> Iterator[str]:
    rows = [
        (move.after.label, move.before.shown if move.before else "", move.after.shown, _standing(move))
        for move in trial.moves
    ]
    rows += [(new.label, old.shown, new.shown, "") for old, new in trial.figures]
    if rows:
        rows.insert(0, ("Figure", "Before", "After", "Target"))
        name, before, after = (max(len(row[column]) for row in rows) for column in range(3))
        yield from (
            f"{row[0]:<{name}}  {row[1]:>{before}}  {row[2]:>{after}}  {row[3]}".rstrip() for row in rows
        )
    else:
        yield "No derived figure would move."
    yield ""
    missed = len({move.after.goal.key for move in trial.missed})
    subject = plural(missed, "target") if missed else "No target"
    if trial.applied is None:
        yield f"{subject} would be newly missed."
        lines, by_hand = lines_of(trial.findings), lines_of([each for each in trial.findings if not each.fix])
        fixable = f"; --apply rewrites {len(lines - by_hand):,} and leaves {len(by_hand):,} to you"
        yield f"{plural(len(lines), 'line')} would need rewriting{fixable * bool(lines)}."
    else:
        yield f"{subject} {'are' if missed > 1 else 'is'} newly missed."
        yield f"Made the change, and rewrote {plural(trial.applied.fixed, 'line')}."
        if left := trial.applied.left:
            yield f"Left to you, on {plural(len(lines_of(left)), 'line')}:"
            yield from (f"  {each.span.path}:{each.span.line}: {each.message}" for each in left)


def _standing(move: Move) -> str:
    after = move.after
    verdict = (
        "MISSED" if move.is_newly_missed else "already missed" if after.verdict == "missed" else after.verdict
    )
    accepted = f" (the books accept {after.accepted})" * bool(after.accepted)
    return f"{after.band.written}: {verdict}{accepted}" if after.band else verdict


def _sweep(sweep: Sweep) -> Iterator[str]:
    width = max(len(_values(run)) for run in sweep.runs)
    for run in sweep.runs:
        edge = run.high if run is sweep.runs[0] else run.low
        told = [f"at {edge.written}, {outcome.told}" for outcome in run.missed] or ["keeps every target"]
        for index, line in enumerate(told):
            yield f"{'' if index else _values(run):<{width}}  {line}"
    yield ""
    if not sweep.governed:
        yield f"No target depends on {sweep.ranged.fact.label} in this range."
    elif sweep.keeping:
        yield f"Every target is kept by {' and '.join(map(_values, sweep.keeping))}."
    else:
        yield "No value in this range keeps every target."


def _values(run: Run) -> str:
    return run.low.written if run.low == run.high else f"{run.low.written}..{run.high.written}"


def as_json(result: Trial | Sweep) -> str:
    report: dict[str, Any] = {
        "schema_version": SCHEMA_VERSION,
        "changes": list(map(_change, result.settings)),
    }
    if isinstance(result, Sweep):
        report["ranges"] = list(map(_run, result.runs))
    else:
        report["targets"] = [
            _outcome(move.after)
            | {
                "before": _value(move.before),
                "after": _value(move.after),
                "newly_missed": move.is_newly_missed,
            }
            for move in result.moves
        ]
        report["figures"] = [
            {
                "name": new.label,
                "before": _number(old.value),
                "after": _number(new.value),
                "working": new.working,
            }
            for old, new in result.figures
        ]
        report["lines_to_rewrite"] = len(lines_of(result.findings))
        report["findings"] = _findings(result.findings)
        applied = result.applied
        report["applied"] = applied and {"lines_rewritten": applied.fixed, "left": _findings(applied.left)}
    return json.dumps(report | {"unchecked": result.unchecked}, indent=2)


def _change(setting: Setting) -> dict[str, Any]:
    fact, printed, value, up_to = setting
    return {
        "name": fact.label,
        **printed.span._asdict(),
        "before": printed.written,
        "after": value.written,
        "up_to": up_to.written if up_to else None,
    }


def _run(run: Run) -> dict[str, Any]:
    missed = [_outcome(outcome) | {"value": _value(outcome)} for outcome in run.missed]
    ends = {"low": run.low, "high": run.high}
    values = {key: end.written if end.figure.dice else _number(end.figure.value) for key, end in ends.items()}
    return values | {"keeps_targets": not missed, "missed": missed}


def _outcome(outcome: Outcome) -> dict[str, Any]:
    band = outcome.band
    return {
        "target": outcome.goal.key,
        "name": outcome.label,
        "scope": dict(outcome.goal.scope),
        "band": band and {"text": band.written, "low": _number(band.low), "high": _number(band.high)},
        "verdict": outcome.verdict,
        "working": outcome.fact.working if outcome.fact else "",
        **outcome.goal.statement.span._asdict(),
    }


def _findings(findings: Sequence[Diagnostic]) -> list[dict[str, Any]]:
    return [
        {"rule": each.rule, **each.span._asdict(), "message": each.message, "has_fix": each.fix is not None}
        for each in findings
    ]


def _value(outcome: Outcome | None) -> float | None:
    return _number(outcome.fact.value) if outcome and outcome.fact else None


def _number(value: Fraction | None) -> float | None:
    return None if value is None else int(value) if value.denominator == 1 else round(float(value), 4)
