"""What a rule reports."""

from typing import Literal, NamedTuple

from terhia_lint.spans import Span

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


class Related(NamedTuple):
    """Another place that takes part in a finding, such as the line that decides a value."""

    span: Span
    message: str


class Fix(NamedTuple):
    """Replace the source at `span`. A fix is unsafe when it may change what the book means."""

    span: Span
    replacement: str
    safe: bool


class Diagnostic(NamedTuple):
    """One finding. The runner fills in `rule`, from the rule's file name, and `fingerprint`."""

    severity: Severity
    span: Span
    message: str
    found: str | None = None
    expected: str | None = None
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    working: tuple[str, ...] = ()
    # Findings that share a cause are shown together under it.
    cause: Related | None = None
    rule: str = ""
    fingerprint: str = ""
    # A rewriting that rests on a judgement. `review` offers it, and `--fix` never applies it.
    proposal: Fix | None = None
