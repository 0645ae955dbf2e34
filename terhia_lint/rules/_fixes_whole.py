"""From the fix of one number to the fix of all that is tied to it."""

from collections.abc import Iterable
from functools import cached_property

from terhia_lint.claims.self_evident.tallies import Tally, read_tallies
from terhia_lint.diagnostics import Fix
from terhia_lint.document.text import Excerpt, Text
from terhia_lint.model.figures import Figure
from terhia_lint.rulebook import Rulebook
from terhia_lint.rules._fixes_expressions import expressions_in
from terhia_lint.rules._fixes_grammar import agreeing, cased_like
from terhia_lint.rules._fixes_places import Lines, Number
from terhia_lint.rules._fixes_ties import Edits, Tie, running_tally, ties_in

_MOST_STEPS = 500  # ties that pull against each other never come to rest


class Rewriting:
    def __init__(self, rulebook: Rulebook, doubted: Iterable[tuple[Number, Fix | None]]) -> None:
        """`doubted` has every number that has a finding, with the fix that its rule offers."""
        self._rulebook = rulebook
        self._offers: dict[Figure, set[str]] = {}
        for number, fix in doubted:
            self._offers.setdefault(number.figure, set()).update([_rewritten(number, fix)] if fix else [])
        self._ties: dict[Text, dict[Figure, list[Tie]]] = {}
        self._lines: dict[str, Lines] = {}

    def whole(self, number: Number, fix: Fix) -> Fix | None:
        """The fix with all that must change beside it, or None if that cannot be worked out."""
        figure, new = number.figure, _rewritten(number, fix)
        edits = self._settled({figure: new}) if self._offers.get(figure, {new}) == {new} else None
        words = (
            self._with_grammar(edits) if edits and not any(map(_runs_out, edits, edits.values())) else None
        )
        if not words:
            return None
        fixes = [Fix(excerpt.span, text, safe=False) for excerpt, text in words]
        if len(words) == 1 and edits == {figure: new} and (fix.replacement == new or fix.span != figure.span):
            return fix
        if not all(_is_bare(excerpt) for excerpt, _ in words):
            return None
        path = fix.span.path
        if path not in self._lines:
            self._lines[path] = Lines(self._rulebook.by_path[path].document.source.text)
        return self._lines[path].joined(fixes)

    def _settled(self, edits: Edits) -> Edits | None:
        waiting = [tie for figure in edits for tie in self._ties_of(figure)]
        for _ in range(_MOST_STEPS):
            if not waiting:
                return {figure: new for figure, new in edits.items() if new != figure.written}
            tie = waiting.pop(0)
            doubted = {f: self._offers[f] for f in tie.figures if f in self._offers and f not in edits}
            offered = {figure: min(offers) for figure, offers in doubted.items() if len(offers) == 1}
            mended = tie.mend(edits | offered)
            # A number that is wrong and has no fix would be left behind.
            if mended is None or doubted.keys() - offered.keys() - mended.keys():
                return None
            for figure, new in (offered | mended).items():
                if new != edits.get(figure, figure.written):
                    if figure not in offered and not self._may_follow(figure):
                        return None
                    waiting += [other for other in self._ties_of(figure) if other not in (tie, *waiting)]
                edits[figure] = new
        return None

    def _may_follow(self, figure: Figure) -> bool:
        """Neither history nor a deciding number gives way to its neighbours."""
        model = self._rulebook.model
        is_free = figure in self._offers or all(fact.figure != figure for fact in model.decided)
        return is_free and not model.history.kind_at(figure.text, figure.start)

    def _ties_of(self, figure: Figure) -> list[Tie]:
        text = figure.text
        if text not in self._ties:
            passage = self._rulebook.model.passage_index.passage(text)
            tallies = [tie for tie in self._tallies if any(f.text is text for f in tie.figures)]
            self._ties[text] = {}
            for tie in (*expressions_in(self._rulebook, passage), *tallies, *ties_in(passage, tallies)):
                for member in dict.fromkeys(tie.figures):
                    self._ties[text].setdefault(member, []).append(tie)
        return self._ties[text].get(figure, [])

    @cached_property
    def _tallies(self) -> list[Tie]:
        model = self._rulebook.model
        sections = {figure.text.section for figure in self._offers}
        labelled = (number for number in model.labelled if number.passage.text.section in sections)
        tallies: Iterable[Tally] = read_tallies(labelled, model.profile)
        return [running_tally(tally, model.passage_index) for tally in tallies if tally.totals]

    def _with_grammar(self, edits: Edits) -> list[tuple[Excerpt, str]] | None:
        words: dict[Excerpt, str] = {}
        for figure, new in edits.items():
            around = agreeing(self._rulebook, figure, new)
            if around is None:
                return None
            words |= {Excerpt(figure.text, figure.start, figure.end): new, **around}
        return list(words.items())


def _rewritten(number: Number, fix: Fix) -> str:
    figure, (text, start, end) = number
    return cased_like(
        figure, text.plain[figure.start : start] + fix.replacement + text.plain[end : figure.end]
    )


def _runs_out(figure: Figure, new: str) -> bool:
    """An amount that turns negative needs new words. The result of a sum does not."""
    is_result = figure.text.folded.endswith(("= ", "="), 0, figure.start)
    return figure.form == "plain" and new.startswith(("−", "-")) and not is_result


def _is_bare(excerpt: Excerpt) -> bool:
    """Markup inside a token would be lost."""
    span = excerpt.span
    return span.line == span.end_line and span.end_column - span.column == len(excerpt.written)
