"""The findings' fixes and proposals, as quick fixes."""

from difflib import SequenceMatcher

from lsprotocol import types

from terhia_lint.diagnostics import Fix
from terhia_lint.lsp.findings import Places, to_diagnostic
from terhia_lint.rules._fixes_places import Lines
from terhia_lint.spans import Span
from terhia_lint.workflow.checking import Result
from terhia_lint.workflow.misreadings import misread_fixes

_LONGEST_TITLE = 80
_MOST_WORDS_COMPARED = 2000  # the comparison is quadratic at worst


def quick_fixes(result: Result, places: Places, selected: Span) -> list[types.CodeAction]:
    """Those of the findings that the selection touches, less any that `--fix` would take for a misreading."""
    rulebook = result.rulebook
    touched = [finding for finding in result.diagnostics if _touch(finding.span, selected)]
    misread = set(misread_fixes(rulebook, (each._replace(fix=each.fix or each.proposal) for each in touched)))
    actions: dict[Fix, types.CodeAction] = {}
    for finding in touched:
        fix = finding.fix or finding.proposal
        if fix and fix not in misread and fix not in actions:
            old = Lines(rulebook.by_path[fix.span.path].document.source.text).at(fix.span)
            actions[fix] = types.CodeAction(
                f"{fix_title(old, fix.replacement)} ({finding.rule})",
                kind=types.CodeActionKind.QuickFix,
                diagnostics=[to_diagnostic(finding, places)],
                is_preferred=fix is finding.fix and fix.safe,
                edit=places.edit([fix]),
            )
    return list(actions.values())


def fix_title(old: str, new: str) -> str:
    """One short line. A fix that spans paragraphs to change two numbers names those alone."""
    before, after = old.split(), new.split()
    if not after:
        return "Remove"
    title = f"Change to {' '.join(after)}"
    if (len(title) > _LONGEST_TITLE or "\n" in new.strip()) and len(before) <= _MOST_WORDS_COMPARED:
        steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        said = (_change(before[a:b], after[c:d]) for kind, a, b, c, d in steps if kind != "equal")
        changes = ", ".join(dict.fromkeys(said))
        title = changes[:1].upper() + changes[1:] or title
    return title if len(title) <= _LONGEST_TITLE else title[: _LONGEST_TITLE - 1] + "…"


def _change(before: list[str], after: list[str]) -> str:
    old, new = (
        " ".join(words).strip("*_.,;:()| ").removesuffix(" -") or " ".join(words) for words in (before, after)
    )
    return f"change {old} to {new}" if old and new else f"add {new}" if new else f"remove {old}"


def _touch(a: Span, b: Span) -> bool:
    return (
        a.path == b.path
        and (a.line, a.column) <= (b.end_line, b.end_column)
        and (b.line, b.column) <= (a.end_line, a.end_column)
    )
