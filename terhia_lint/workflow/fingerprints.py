"""A name for each finding that survives edits elsewhere in the file."""

from collections import Counter
from hashlib import sha256

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook


def with_fingerprints(rulebook: Rulebook, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    seen: Counter[str] = Counter()
    named = []
    for diagnostic in diagnostics:
        key = f"{diagnostic.rule}|{rulebook.by_path[diagnostic.span.path].name}|{diagnostic.found}"
        seen[key] += 1
        named.append(diagnostic._replace(fingerprint=sha256(f"{key}|{seen[key]}".encode()).hexdigest()[:16]))
    return named
