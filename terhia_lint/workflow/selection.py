"""Which rules run, and how severe their findings are."""

from collections.abc import Sequence

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.errors import InputError
from terhia_lint.loading.config import Config
from terhia_lint.profile.mistakes import mistake
from terhia_lint.rules import load_rule, rule_names


def chosen_rules(config: Config) -> list[str]:
    _check_names(config)
    run = config.run
    return [
        name
        for name in rule_names()
        if (run.select is None or name in run.select)
        and name not in run.ignore
        and run.severity.get(name) != "off"
    ]


def with_flags(config: Config, select: Sequence[str], ignore: Sequence[str]) -> Config:
    """`--select` replaces the configuration's choice of rules, and `--ignore` takes from it."""
    _check_names(config)
    if select:
        severity = {rule: level for rule, level in config.run.severity.items() if level != "off"}
        config = config.with_run(select=_names(select), ignore=(), severity=severity)
    if ignore:
        config = config.with_run(ignore=config.run.ignore + _names(ignore))
    return config


def with_severities(diagnostics: list[Diagnostic], config: Config) -> list[Diagnostic]:
    levels = {rule: level for rule, level in config.run.severity.items() if level != "off"}
    return [d._replace(severity=levels[d.rule]) if d.rule in levels else d for d in diagnostics]


def _names(flags: Sequence[str]) -> tuple[str, ...]:
    names = tuple(load_rule(name).name for flag in flags for name in flag.replace(",", " ").split())
    if not names:
        raise InputError("--select and --ignore need the name of a rule; `terhia-lint explain` lists them")
    return names


def _check_names(config: Config) -> None:
    known, run = rule_names(), config.run
    for key, names in (
        ("select", run.select or ()),
        ("ignore", run.ignore),
        ("severity", [*run.severity]),
    ):
        for index, name in enumerate(names):
            if name not in known:
                try:
                    load_rule(name)
                except InputError as error:
                    raise mistake(
                        error.cause, config.file, key, name if key == "severity" else index
                    ) from None
