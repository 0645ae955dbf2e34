"""`check --format sarif`: SARIF 2.1.0, with what GitHub's code scanning requires."""

import json
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from terhia_lint import __version__
from terhia_lint.diagnostics import Diagnostic
from terhia_lint.output.advice import unneeded
from terhia_lint.output.workspace import repository_path
from terhia_lint.rules import Rule, load_rule, rule_names
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_LONGEST_DESCRIPTION = 1000  # GitHub takes 1,024, and braces are doubled


def render(result: Result) -> str:
    rules = rule_names()
    driver = {
        "name": "terhia-lint",
        "version": __version__,
        "semanticVersion": __version__,
        "rules": [_rule(load_rule(name)) for name in rules],
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic, rules.index(diagnostic.rule)) for diagnostic in result.diagnostics],
    }
    if note := "\n".join(unneeded(result)):
        notification = {"level": "note", "message": _message(note)}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notification]}]
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2)


def _rule(rule: Rule) -> dict[str, Any]:
    prose = [part for part in rule.documentation.split("\n\n") if not part.startswith("#")]
    return {
        "id": rule.name,
        "name": rule.name.title().replace("-", ""),
        "shortDescription": {"text": _braced(rule.summary)},
        "fullDescription": {"text": _braced(" ".join(" ".join(prose[:2]).split())[:_LONGEST_DESCRIPTION])},
        "help": dict.fromkeys(("text", "markdown"), _braced(rule.documentation)),
    }


def _result(diagnostic: Diagnostic, rule_index: int) -> dict[str, Any]:
    record = {
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[diagnostic.severity],
        "message": _message(diagnostic.message),
        "locations": [_location(diagnostic.span)],
        # GitHub's upload action adds primaryLocationLineHash itself, and warns of any other value there.
        "partialFingerprints": {"terhiaLint/v1": diagnostic.fingerprint},
    }
    if diagnostic.related:
        record["relatedLocations"] = [
            {"id": index, **_location(related.span), "message": _message(related.message)}
            for index, related in enumerate(diagnostic.related, 1)
        ]
    if fix := diagnostic.fix:
        replacement = {"deletedRegion": _region(fix.span), "insertedContent": {"text": fix.replacement}}
        change = {"artifactLocation": _artifact(fix.span.path), "replacements": [replacement]}
        record["fixes"] = [{"description": _message(f"Write {fix.replacement}"), "artifactChanges": [change]}]
    return record


def _message(text: str) -> dict[str, str]:
    """In SARIF, `[words](target)` is a link and `{0}` a placeholder. A book's words must stay text."""
    text = _braced(text)
    return {"text": re.sub(r"[\[\]]", r"\\\g<0>", text) if "](" in text else text}


def _braced(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _location(span: Span) -> dict[str, Any]:
    return {"physicalLocation": {"artifactLocation": _artifact(span.path), "region": _region(span)}}


def _artifact(path: str) -> dict[str, str]:
    path = repository_path(path)
    return {"uri": Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))}


def _region(span: Span) -> dict[str, int]:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), span[1:], strict=True))
