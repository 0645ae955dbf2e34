"""Which figure each design target governs, and where the books state it. See docs/balance.md."""

from functools import cache
from pathlib import Path

import msgspec
import tomli

from terhia_lint.profile import Profile
from terhia_lint.profile.records import Name, Record, Words


class TargetSpec(Record, frozen=True):
    name: Name = ""
    formula: Name = ""
    by: Words = ()
    unit: Name = ""
    stated: Name = ""  # the section that states it
    says: Name = ""  # words of that statement
    each: bool = False  # every such statement is a verdict on the member that it names
    given: Words = ()  # words whose number, in the statement, the formula uses
    band: Name = ""  # a quantity that holds the target, in place of a statement
    entries: Name = ""  # a kind of entry, whose greatest number of `unit` is the figure
    unless: Words = ()  # words that exempt an entry
    scale: Name = ""  # a quantity whose members are the grades that a number of `unit` is given


def targets_of(profile: Profile) -> dict[str, TargetSpec]:
    return profile.remember("targets", lambda: _built_in(profile.name))


@cache
def _built_in(game: str) -> dict[str, TargetSpec]:
    file = Path(__file__).parent.parent / "games" / game / "design" / "targets.toml"
    tables = tomli.loads(file.read_text("utf-8"))["targets"] if file.is_file() else {}
    return msgspec.convert(tables, dict[str, TargetSpec])
