"""What follows the readable report: what was fixed, what could be, and what the baseline no longer needs."""

from collections.abc import Iterator

from terhia_lint.language.words import plural
from terhia_lint.output import text_format
from terhia_lint.output.text_format import printable
from terhia_lint.workflow.checking import Result

_ENTRIES_SHOWN = 10


def render(result: Result) -> str:
    """The readable report, followed by the advice."""
    return "\n".join([text_format.render(result), *_fixed(result), *_fixable(result), *unneeded(result)])


def unneeded(result: Result) -> Iterator[str]:
    if count := len(result.unneeded):
        entries = "1 baseline entry is" if count == 1 else f"{count:,} baseline entries are"
        yield f"{entries} no longer needed; `terhia-lint check --prune-baseline` removes what is unused:"
    for _, identity, _ in result.unneeded[:_ENTRIES_SHOWN]:
        place = ", ".join(filter(None, (identity.book, identity.section)))
        yield printable(f"  {identity.rule} in {place}: {identity.found}").removesuffix(": ")
    if count > _ENTRIES_SHOWN:
        yield f"  and {count - _ENTRIES_SHOWN:,} more"


def _fixed(result: Result) -> Iterator[str]:
    if result.fixed:
        yield f"Fixed {plural(len(result.fixed), 'finding')}:"
    for diagnostic in result.fixed:
        if fix := diagnostic.fix:
            change = f"{diagnostic.found} -> {fix.replacement}" if diagnostic.found else fix.replacement
            yield printable(f"  {fix.span.path}:{fix.span.line}: {change} [{diagnostic.rule}]")


def _fixable(result: Result) -> Iterator[str]:
    for safe, flags in ((True, "--fix"), (False, "--fix --unsafe-fixes")):
        if count := sum(d.fix.safe == safe for d in result.diagnostics if d.fix):
            yield f"{count:,} can be fixed with {flags}"
    if count := sum(1 for d in result.diagnostics if d.proposal and not d.fix):
        yield f"{count:,} can be rewritten or accepted, one at a time, with `terhia-lint review`"
