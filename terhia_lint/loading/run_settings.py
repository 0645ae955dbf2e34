"""The keys of a configuration that steer a run. The rest describe the game."""

from typing import Annotated, Literal

from msgspec import Meta, field

from terhia_lint.profile.records import Name, Record, Words

# JSON Schema holds 1 and 1.0 equal, and so do the files that were stored under it.
VersionOne = Annotated[float, Meta(ge=1, le=1)]


class RunSettings(Record, frozen=True):
    schema_version: VersionOne = 1
    profile: Name = ""  # by default, the game whose books are found
    paths: Words = ()
    exclude: Words = ()
    select: Words | None = None  # None is every rule
    ignore: Words = ()
    severity: dict[str, Literal["error", "warning", "info", "off"]] = field(default_factory=dict)
    fail_on: Literal["error", "warning", "never"] = "error"
    baseline: Annotated[str, Meta(min_length=1)] | bool = True  # True is the usual file, if there is one
