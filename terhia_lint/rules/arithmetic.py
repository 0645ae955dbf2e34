"""A sum, product, quotient, dice average, percentage or running total does not come out as written.

## Why it matters

Someone changed a term and not the result. Sums inside version notes and hypotheticals are checked too.
A dice result that the dice could have rolled is a warning, since it may be a roll and not an average. So is
an average that is rounded the other way than the books say, or than twelve in thirteen of theirs are.

Roots, powers, functions, clock times and results such as "2 million" are left unread.

## Example

    The blow deals 2d6 + 3 = 17.

The average is 10, and the dice cannot reach 17, so this is an error.
"""

from collections.abc import Iterator

from terhia_lint.claims.descriptions import describe
from terhia_lint.claims.self_evident.averages import misrounded, printed_averages
from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._numbers import disagreements


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    averages = printed_averages(rulebook.claims.readings)
    yield from disagreements(rulebook, lambda each: each.method == "arithmetic")
    for reading, rule in misrounded(averages, rulebook.books):
        figure = reading.figure
        if not rulebook.model.history.kind_at(figure.text, figure.start):
            related = (Related(rule.span, "the rule for rounding"),) if rule else ()
            yield Diagnostic(
                "warning",
                figure.span,
                describe(reading, rulebook.by_path),
                figure.written,
                reading.expected,
                related,
            )
