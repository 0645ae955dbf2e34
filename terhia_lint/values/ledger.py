"""Every number in the books, accounted for."""

from typing import NamedTuple

from terhia_lint.references.conventions import conventions_of
from terhia_lint.values.cited import CitedWordings
from terhia_lint.values.claims import Claims
from terhia_lint.values.counting import Counting
from terhia_lint.values.dates import check_dates
from terhia_lint.values.doubts import Doubts
from terhia_lint.values.fact_tables import FactTable, tabled_quantities
from terhia_lint.values.facts import Facts
from terhia_lint.values.records import Fact, Reading
from terhia_lint.values.restatements import Restatements
from terhia_lint.values.scopes import Scopes
from terhia_lint.values.sources import prose_facts, table_facts
from terhia_lint.values.survey import Survey
from terhia_lint.values.tallies import check_tallies
from terhia_lint.values.verdicts import Verdicts


class Ledger(NamedTuple):
    facts: list[Fact]  # printed and derived
    readings: list[Reading]  # one for each number, in the order of the books
    disagreements: list[Reading]  # those of the readings that disagree
    tables: list[FactTable]
    lacking: set[str]  # quantities that some number needed and no book decides


def account(survey: Survey) -> Ledger:
    """The readers go from the surest to the least sure, and the last sees only what is still unread."""
    profile, library, context, history = survey.profile, survey.library, survey.context, survey.history
    books = [survey.numbers(book) for book in library.books]
    passages = [passage for book in books for passage in book.passages]
    facts = Facts(survey.vocabulary, context.dimensions, Counting(library, survey.targets))
    scopes = Scopes(context, facts.member_at)
    verdicts = Verdicts(library, history, profile, context.defined)

    verdicts.decide(table_facts(survey.tables, library, facts, scopes))
    # What a fact table decides is no claim, whatever its column is called.
    labelled = [number for book in books for number in book.labelled if not verdicts.get(number.group.first)]
    verdicts.decide(prose_facts(labelled, library, facts, scopes, history, tabled_quantities(profile)))
    claims = Claims(context, facts, scopes, Doubts(context, profile))
    for number in labelled:
        if not history.reason(number.passage, number.group.at):
            verdicts.add(claims.judge(number))
    verdicts.add(check_tallies(labelled, profile))
    verdicts.add(reading for book in books for reading in book.self_evident)
    for name in conventions_of(profile).setting:
        if name in library.by_name:
            verdicts.add(check_dates(library.by_name[name], passages))
    wordings = [wording for book in books for wording in book.wordings]
    cited = CitedWordings(wordings, survey.references, library, history.register_rows)
    verdicts.add(Restatements(wordings, cited, context, scopes, history).check(verdicts))

    printed = [fact for own in facts.printed.values() for fact in own]
    readings = verdicts.readings(passages)
    wrong = [reading for reading in readings if reading.state == "disagrees"]
    return Ledger([*printed, *facts.derived.values()], readings, wrong, survey.tables, facts.lacking)
