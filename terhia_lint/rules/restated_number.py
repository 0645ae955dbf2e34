"""A passage repeats another nearly word for word, with a different number.

## Why it matters

It catches stale copies of values that the profile has no name for. It is a warning, on the later or less
authoritative of the two. A sentence that is printed with three different numbers is a stock one, and is left
alone.

Where the profile names the game's entries, the two passages must share their wording around the number, and
name no different ranks, classes or abilities. Elsewhere any section may be one beast or spell among many, so
the sentences must differ in that number alone, and either stand under the same heading of the same thing or
name their own subject: "a torch", and not "it" or "the target". Examples and variants are not compared.

In *Terhia: Heroes*, a sentence that is new since the earlier edition needs no shared wording. It is reported
when its number most likely restates a printed one, or is one step from it, and differs.

## Example

    A torch lights the squares within 4 of its bearer for an hour.
    …
    Remember that a torch lights the squares within 6 of its bearer.
"""

from collections.abc import Iterator

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    return disagreements(rulebook, lambda reading: reading.method == "restatement")
