"""Running the rules under the books' own `terhia-lint: ignore` comments."""

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules import rule_names, run_rules
from terhia_lint.rules.unused_suppression import directives_of, unused

_RULE = "unused-suppression"


def run_with_suppression(rulebook: Rulebook, rules: list[str]) -> tuple[list[Diagnostic], set[Diagnostic]]:
    """Every finding of `rules`, and those among them that a comment hides."""
    directives = directives_of(rulebook)
    if not directives:
        return run_rules(rulebook, rules), set()
    # A comment is not unused just because this run leaves its rule out.
    found = run_rules(rulebook, rule_names())
    hidden: set[Diagnostic] = set()
    idle: list[Diagnostic] = []
    for directive in directives:
        path, lines = directive.span.path, directive.lines
        covered = [
            finding
            for finding in found
            if finding.span.path == path
            and finding.span.line in lines
            and (finding.rule in directive.rules if directive.rules else finding.rule != _RULE)
        ]
        hidden.update(covered)
        if _RULE not in directive.rules and not _cites_absent_book(rulebook, path, lines):
            rules_hidden = {finding.rule for finding in covered}
            idle += [finding._replace(rule=_RULE) for finding in unused(directive, rules_hidden)]
    excused = [directive for directive in directives if _RULE in directive.rules]
    hidden.update(
        finding
        for finding in idle
        if any(d.span.path == finding.span.path and finding.span.line in d.lines for d in excused)
    )
    wanted = [finding for finding in found + idle if finding.rule in rules]
    return sorted(wanted, key=lambda finding: finding.span), hidden.intersection(wanted)


def _cites_absent_book(rulebook: Rulebook, path: str, lines: range) -> bool:
    """Then this run cannot tell what there is to hide."""
    return any(
        reference.citation.text.path == path and reference.citation.span.line in lines
        for reference in rulebook.references
        if reference.status == "absent"
    )
