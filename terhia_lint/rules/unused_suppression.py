"""A `terhia-lint: ignore` comment hides nothing, or cannot be understood.

## Why it matters

A comment that outlives its finding will hide the next real fault in that place. One with a misspelt
form or rule name never hid anything.

## Example

    Rest is covered in §3.4. <!-- terhia-lint: ignore missing-target -- not written yet -->

Once §3.4 exists, this is a warning: delete the comment.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from terhia_lint.diagnostics import Diagnostic
from terhia_lint.language.words import nearest
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules import rule_names

if TYPE_CHECKING:
    from terhia_lint.rules._directives import Directive


def check(rulebook: Rulebook) -> Iterator[Diagnostic]:
    """The comments that cannot be understood. Whether one is used is known only after every rule has run."""
    for directive in directives_of(rulebook):
        yield from _misspelt(directive)


def directives_of(rulebook: Rulebook) -> list["Directive"]:
    documents = [book.document for book in rulebook.books if book.document.comments]
    if not documents:
        return []
    from terhia_lint.rules._directives import read_directives

    return [directive for document in documents for directive in read_directives(document)]


def unused(directive: "Directive", hidden_rules: set[str]) -> Iterator[Diagnostic]:
    """`hidden_rules` are the rules whose findings the comment did hide."""
    if any(_misspelt(directive)):
        return
    idle = ", ".join(rule for rule in directive.rules if rule not in hidden_rules)
    if not hidden_rules:
        hint = " (it covers its own line; ignore-next covers the next block)" * (directive.form == "ignore")
        message = f"Unused suppression: this comment hides nothing{hint}"
        yield Diagnostic("warning", directive.span, message, found=idle or directive.form)
    elif idle:
        message = f"Unused suppression: there is no {idle} finding for this comment to hide"
        yield Diagnostic("warning", directive.span, message, found=idle)


def _misspelt(directive: "Directive") -> Iterator[Diagnostic]:
    from terhia_lint.rules._directives import FORMS

    if directive.form not in FORMS:
        message = f"`{directive.form}` is not a form of suppression; use one of: {', '.join(FORMS)}"
        yield Diagnostic("warning", directive.span, message, directive.form, nearest(directive.form, FORMS))
    elif unknown := [name for name in directive.rules if name not in rule_names()]:
        likely = nearest(unknown[0], rule_names(), 0.75)
        hint = f"did you mean {likely}?" if likely else "to give a reason, put ` -- ` before it"
        message = f"There is no rule called {unknown[0]}; {hint}"
        yield Diagnostic("warning", directive.span, message, unknown[0], likely)
