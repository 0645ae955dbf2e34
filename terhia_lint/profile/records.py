"""A game's description. `schemas/configuration.schema.json` documents each key for those who write one."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Name = Annotated[str, Meta(pattern=r"\S")]  # where it has a default, "" means that it was left out
Words = tuple[Name, ...]
OneOrMore = Name | Annotated[Words, Meta(min_length=1)]
Shape = Annotated[str, Meta(pattern=r"^(table|list|terms|series|sections)\Z")]
RowStatus = Literal["ruled", "ratified", "confirmed", "amended", "rejected", "withdrawn", "superseded"]


class Record(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    pass


class BookSpec(Record, frozen=True):
    file: Name = ""
    title: Name = ""
    aliases: Words = ()
    brackets: Name = ""  # the book that its [4.3] points into
    setting: bool = False  # it tells of the world, and is cited by Part


class Citations(Record, frozen=True):
    external: Words = ()
    external_rows: Words = ()
    setting_column: Name = ""  # of a register: what a row touches in the setting


class Register(Record, frozen=True):
    book: Name = ""
    also_in: Name = ""  # another book that numbers things in the same way


class EntrySpec(Record, frozen=True):
    book: Name = ""
    heading: Name = ""
    lists: Words = ()
    columns: Words = ()
    nouns: Words = ()  # between a label and a name: "the Pilot's Expert trick *Loop*"
    choices: Words = ()  # after a label in brackets: "*Loop* (an Expert option)"
    forms: Words = ()  # the same, and after a comma too: "*Loop*, Expert version"


class TermSpec(Record, frozen=True):
    places: Words = field(default=(), name="from")
    lead: Name = ""
    after: Words = ()
    before: Words = ()
    ending: str = ""
    strangers: Words = ()
    dice: Words = ()  # words that stand for dice, after which strangers are looked for too
    field_of: Name = ""


class Ranges(Record, frozen=True):
    """Each member holds a range of a numbered dimension, as a rank holds levels."""

    of: Name = ""
    quantity: Name = field(default="", name="in")


class DimensionSpec(Record, frozen=True):
    members: Words = ()
    aliases: dict[Name, str] = {}
    others: Words = ()
    numbered: Name = ""
    ranges: Ranges | None = None
    entries: Name = ""
    column_of: Name = ""


class TableSpec(Record, frozen=True):
    book: Name = ""
    heading: Name = ""
    has: Words = ()
    members: Name = ""
    links: dict[Name, Name] = {}
    columns: dict[Name, OneOrMore] = {}
    rows: dict[Name, OneOrMore] = {}

    def quantities(self, name: str) -> Words:
        """The quantities that a column or a row decides, in the order of its figures."""
        return one_or_more(self.rows.get(name) or self.columns.get(name, ()))

    @property
    def decides(self) -> Words:
        named = (*self.columns.values(), *self.rows.values())
        return tuple(key for keys in named for key in one_or_more(keys))


class QuantitySpec(Record, frozen=True):
    name: Name = ""
    nouns: Words | None = None
    units: Words = ()
    verbs: Words = ()
    about: Words = ()
    unless: Words = ()
    shape: OneOrMore = ()
    plus: Words = ()
    limit: bool = False
    phrases: Words = ()
    near: str = ""
    by: Words = ()
    needs: Words = ()
    close: Words = ()
    formula: OneOrMore = ()
    decided: str = ""
    stated: Words | None = None
    several: bool = False
    round: Annotated[float, Meta(gt=0)] | None = None
    unit: str = ""
    changes: bool = False
    probable: bool = False


class TallySpec(Record, frozen=True):
    name: Name = ""
    near: str = ""
    start: Words = ()
    add: Words = ()
    subtract: Words = ()
    total: Words = ()


class TargetSpec(Record, frozen=True):
    name: Name = ""
    formula: Name = ""
    by: Words = ()
    unit: Name = ""
    stated: Name = ""  # the section that states it
    says: Name = ""  # words of that statement
    each: bool = False  # every such statement is a verdict on the member that it names
    given: Words = ()  # words whose number, in the statement, the formula uses
    band: Name = ""  # a quantity that holds the target, in place of a statement
    entries: Name = ""  # a kind of entry, whose greatest number of `unit` is the figure
    unless: Words = ()  # words that exempt an entry
    scale: Name = ""  # a quantity whose members are the grades that a number of `unit` is given


class HistoryWords(Record, frozen=True):
    earlier: Words = ()
    elsewhere: Words = ()
    hypothetical: Words = ()
    passing: Words = ()
    hedging: Words = ()
    circumstances: Words = ()
    neutral: Words = ()
    settled: Words = ()
    overruled: Words = ()
    past: Words = ()
    present: Words = ()
    logs: Words = ()
    dated_logs: Words = ()
    notes: Words = ()
    renamed: Words = ()
    outdated: Words = ()
    dating: Words = ()
    supersedes: Words = ()
    superseded: Words = ()
    retired: Words = ()
    statuses: dict[Name, RowStatus] = {}


class EntitySpec(Record, frozen=True):
    shape: Shape = field(default="", name="from")
    book: Name = ""
    heading: Name = ""  # words of the title of the section that holds them
    after: Name = ""  # words that introduce them
    containing: Name = ""  # words in their table, list or series
    columns: Words = ()  # columns that their table has
    labels: tuple[str, ...] = ()  # names for its columns, in place of its header
    name: Name = ""  # the column that names them
    pattern: Name = ""  # how each is written, as in "{name} ({die})"


class Game(Record, frozen=True):
    books: dict[Name, BookSpec] = {}
    citations: Citations = Citations()
    registers: dict[Name, Register] = {}
    entries: dict[Name, EntrySpec] = {}
    terms: dict[Name, TermSpec] = {}
    dimensions: dict[Name, DimensionSpec] = {}
    tables: dict[Name, TableSpec] = {}
    quantities: dict[Name, QuantitySpec] = {}
    tallies: dict[Name, TallySpec] = {}
    targets: dict[Name, TargetSpec] = {}
    history: HistoryWords = HistoryWords()
    entities: dict[Name, EntitySpec] = {}


def one_or_more(value: str | Words) -> Words:
    return (value,) if isinstance(value, str) else value
