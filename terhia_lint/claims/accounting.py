"""Every number in the books, accounted for."""

from typing import NamedTuple

from terhia_lint.claims.comparison import Comparison
from terhia_lint.claims.evidence import Evidence
from terhia_lint.claims.records import Reading
from terhia_lint.claims.restatements.cited import CitedWordings
from terhia_lint.claims.restatements.dates import check_dates
from terhia_lint.claims.restatements.likeness import Restatements
from terhia_lint.claims.self_evident.tallies import check_tallies
from terhia_lint.claims.survey import Survey
from terhia_lint.claims.verdicts import Verdicts
from terhia_lint.model.facts.records import Fact
from terhia_lint.model.facts.statements import prose_facts, table_facts
from terhia_lint.model.facts.store import Facts
from terhia_lint.model.facts.tables import FactTable, tabled_quantities
from terhia_lint.model.formulas.counting import Counting
from terhia_lint.model.scope.scopes import Scopes
from terhia_lint.references.conventions import conventions_of


class Claims(NamedTuple):
    facts: list[Fact]  # printed and derived
    readings: list[Reading]  # one for each number, in the order of the books
    disagreements: list[Reading]  # those of the readings that disagree
    tables: list[FactTable]
    lacking: set[str]  # quantities that some number needed and no book decides


def account(survey: Survey) -> Claims:
    """The readers go from the surest to the least sure, and the last sees only what is still unread."""
    profile, passage_index, context, history = (
        survey.profile,
        survey.passage_index,
        survey.context,
        survey.history,
    )
    books = [survey.numbers(book) for book in passage_index.books]
    passages = [passage for book in books for passage in book.passages]
    facts = Facts(survey.lexicon, context.dimensions, Counting(passage_index, survey.targets))
    scopes = Scopes(context, facts.member_at)
    verdicts = Verdicts(passage_index, history, profile, context.defined)

    verdicts.decide(table_facts(survey.tables, passage_index, facts, scopes))
    # What a fact table decides is no claim, whatever its column is called.
    labelled = [number for book in books for number in book.labelled if not verdicts.get(number.group.first)]
    verdicts.decide(prose_facts(labelled, passage_index, facts, scopes, history, tabled_quantities(profile)))
    claims = Comparison(context, facts, scopes, Evidence(context, profile))
    for number in labelled:
        if not history.reason(number.passage, number.group.at):
            verdicts.add(claims.judge(number))
    verdicts.add(check_tallies(labelled, profile))
    verdicts.add(reading for book in books for reading in book.self_evident)
    for name in conventions_of(profile).setting:
        if name in passage_index.by_name:
            verdicts.add(check_dates(passage_index.by_name[name], passages))
    wordings = [wording for book in books for wording in book.wordings]
    cited = CitedWordings(wordings, survey.references, passage_index, history.register_rows)
    verdicts.add(Restatements(wordings, cited, context, scopes, history).check(verdicts))

    printed = [fact for own in facts.printed.values() for fact in own]
    readings = verdicts.readings(passages)
    wrong = [reading for reading in readings if reading.state == "disagrees"]
    return Claims([*printed, *facts.derived.values()], readings, wrong, survey.tables, facts.lacking)
