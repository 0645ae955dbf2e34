"""From missed targets to findings, one for each cause; and notes on targets that could not be read."""

from collections import Counter
from collections.abc import Hashable, Iterator

from terhia_lint.balance import Outcome, assess
from terhia_lint.balance.goals import TICKS, goals_for
from terhia_lint.balance.specs import Spec, specs_of
from terhia_lint.diagnostics import Diagnostic, Related
from terhia_lint.document.structure import Section
from terhia_lint.language.tokens import tokenise
from terhia_lint.model.passage_index import PassageIndex
from terhia_lint.profile import built_in
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_MOST_APART = 2  # when more entries than this miss one band, the band is the likelier cause
_MOST_LISTED = 12


def missed_targets(rulebook: Rulebook) -> Iterator[Diagnostic]:
    missed = [each for target in assess(rulebook) for each in target.outcomes if each.verdict == "missed"]
    edits = _edits(rulebook) if missed else {}
    bands = Counter(outcome.goal.statement for outcome in missed)
    groups: list[tuple[set[Hashable], list[Outcome]]] = []
    for outcome in missed:
        goal = outcome.goal
        ties: set[Hashable] = {goal.place, *_causes(outcome, edits)}
        if len(ties) == 1:
            is_printed_there = outcome.fact and outcome.fact.quantity == goal.key and outcome.fact.figure
            if not is_printed_there or bands[goal.statement] > _MOST_APART:
                ties.add(goal.key.removesuffix(".spread"))
        joined = [group for group in groups if not ties.isdisjoint(group[0])]
        groups = [group for group in groups if ties.isdisjoint(group[0])]
        members = [each for group in joined for each in group[1]]
        groups.append((ties.union(*(group[0] for group in joined)), [*members, outcome]))
    for _, outcomes in groups:
        yield _finding(outcomes, edits)


def unread_targets(rulebook: Rulebook) -> Iterator[Diagnostic]:
    """A target that is switched off in silence would pass for one that is met."""
    profile, model = rulebook.profile, rulebook.model
    judged = {target.key for target in assess(rulebook)}
    for spec in specs_of(profile):
        if spec.key in judged or not spec.written.stated:
            continue
        section = next(iter(model.passage_index.sections(spec.written.stated)), None)
        is_own = spec.key not in built_in(profile.name).get("targets", {})
        if is_own or (section and not spec.written.each and _was_stated(rulebook, spec, section)):
            words = f' beside "{spec.written.says}"' * bool(spec.written.says)
            cause = (
                f'the books have no section "{spec.written.stated}"'
                if section is None
                else "the books lack a value that its formula needs"
                if goals_for(model, spec)
                else f"this section states no range or bound{words}"
            )
            book = rulebook.books[0]
            span = section.heading.span() if section and section.heading else Span(book.path, 1, 1, 1, 1)
            yield Diagnostic("info", span, f"The target {spec.key} is unchecked: {cause}", found=spec.key)


def _was_stated(rulebook: Rulebook, spec: Spec, section: Section) -> bool:
    earlier = rulebook.earlier
    if earlier is None or section.heading is None or rulebook.by_path[section.heading.path] in earlier.books:
        return False
    if goals_for(rulebook.model, spec):
        return False
    # The earlier edition's model is dear, so its words are looked at first.
    then = PassageIndex(earlier.books, earlier.profile).sections(spec.written.stated)
    texts = (set(tokenise(text.folded)) for old in then for inner in old.walk() for text in inner.texts)
    has_words = any(all(choices & words for choices in spec.words) for words in texts)
    return has_words and bool(goals_for(earlier.model, spec))


def _edits(rulebook: Rulebook) -> dict[Span, str]:
    if not rulebook.earlier:
        return {}
    from terhia_lint.editions import revision_of

    return {change.new.figure.span: change.told for change in revision_of(rulebook).changed}


def _causes(outcome: Outcome, edits: dict[Span, str]) -> list[Span]:
    """The edited numbers that a figure rests on, or that its band is stated with."""
    sources = {s.figure.span for s in outcome.fact.sources() if s.figure} if outcome.fact and edits else set()
    band = outcome.goal.statement.span
    return [
        span
        for span in edits
        if span in sources or (span.path == band.path and band.contains(span.line, span.column))
    ]


def _finding(outcomes: list[Outcome], edits: dict[Span, str]) -> Diagnostic:
    first, *others = sorted(outcomes, key=lambda outcome: not outcome.goal.is_verdict)
    goal, fact = first.goal, first.fact
    related = [Related(span, edits[span]) for outcome in outcomes for span in _causes(outcome, edits)]
    if goal.statement != goal.place:
        related.append(Related(goal.statement.span, "the target is stated here"))
    places = {other.goal.place: other for other in reversed(others) if other.goal.place != goal.place}
    related += [Related(place.span, other.told) for place, other in reversed(places.items())]
    working = [f"{first.label}: {fact.working} = {fact.shown}"] if fact and not fact.is_copy else []
    also = [told for told in dict.fromkeys(other.told for other in others) if told != first.told]
    working += [f"also: {told}" for told in also[:_MOST_LISTED]]
    if len(also) > _MOST_LISTED:
        working.append(f"and {len(also) - _MOST_LISTED:,} more")
    return Diagnostic(
        "error" if goal.is_verdict else "warning",
        goal.place.span,
        first.told + f", so this {goal.place.written} is false" * (goal.place.written in TICKS),
        found=first.shown,
        expected=first.band.written if first.band else None,
        related=tuple(dict.fromkeys(related)),
        working=tuple(working),
    )
