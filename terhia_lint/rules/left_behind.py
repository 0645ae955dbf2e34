"""An edit changed a value, and this place still has the old one, or a figure worked from it.

## Why it matters

A stale number was once right, so the earlier edition says what to look for. This rule needs no profile. It
weighs the words, labels and neighbouring numbers of each place that holds the old value, which makes it a
judgement: the finding is a warning, and `terhia-lint review` offers the new value where `--fix` does not.
History is left alone. If the edited number is itself a copy of a place that has not changed, the finding is
on the edit. Once the edit is committed, `--since` names the edition before it.

## Example

    | Hull  | Toll |
    | Barge | 140  |

    The lock keeper asks a Barge for its toll of 120.

The table said 120 in the last commit, so the sentence should say 140.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    if rulebook.earlier:
        from terhia_lint.rules._editions import left_behind

        yield from left_behind(rulebook)
