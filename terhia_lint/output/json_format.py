"""`check --format json`"""

import json
from typing import Any

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.output.summary import summarise
from terhia_lint.workflow.checking import Result

SCHEMA_VERSION = 1


def render(result: Result) -> str:
    report = {
        "schema_version": SCHEMA_VERSION,
        "diagnostics": [_record(diagnostic) for diagnostic in result.diagnostics],
        "summary": summarise(result),
    }
    return json.dumps(report, indent=2)


def _record(diagnostic: Diagnostic) -> dict[str, Any]:
    fix, proposal, cause = diagnostic.fix, diagnostic.proposal, diagnostic.cause
    return {
        "rule": diagnostic.rule,
        "severity": diagnostic.severity,
        **diagnostic.span._asdict(),
        "message": diagnostic.message,
        "found": diagnostic.found,
        "expected": diagnostic.expected,
        "related": [{**related.span._asdict(), "message": related.message} for related in diagnostic.related],
        "working": list(diagnostic.working),
        "fix": {**fix.span._asdict(), "replacement": fix.replacement, "safe": fix.safe} if fix else None,
        "proposal": {**proposal.span._asdict(), "replacement": proposal.replacement} if proposal else None,
        "cause": {**cause.span._asdict(), "message": cause.message} if cause else None,
        "fingerprint": diagnostic.fingerprint,
    }
