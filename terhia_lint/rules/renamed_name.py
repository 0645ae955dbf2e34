"""A name has changed where it is defined, and this still uses the old one.

## Why it matters

A reader who meets the old name cannot look it up. A name is defined by a heading, a table row's label, a
bold lead-in, or an option inside an entry. The fix keeps the mention's case, plural and possessive. History
keeps the old name, and so do an ordinary word and another thing that is called the same.

## Example

    | **Drenched** | Speed is halved |

    A wave leaves you Soaked.

If the row was "Soaked" at the last commit, this is an error, and the fix writes "Drenched". It is a warning
where two things had the name and the sentence does not show which it means.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.restructuring import stale_names_of
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_places import as_one


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    for (old, new, home, *_), (words, sense) in stale_names_of(rulebook):
        if sense not in ("live", "doubtful"):
            continue
        from terhia_lint.restructuring.inflection import inflected
        from terhia_lint.restructuring.stale_names import renaming_edits

        fix = as_one(rulebook, renaming_edits(rulebook, words, old, new))
        cause, is_sure = Related(home.span, f"{old} is now called {new}"), sense == "live"
        yield Diagnostic(
            "error" if is_sure else "warning",
            words.span,
            cause.message + ("" if is_sure else f", unless this means another {old}"),
            found=words.written,
            expected=inflected(words.written, old, new),
            related=(cause,),
            cause=cause,
            fix=fix if is_sure else None,
            proposal=None if is_sure else fix,
        )
