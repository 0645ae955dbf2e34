"""A game's description. `schemas/configuration.schema.json` documents each key for those who write one."""

from msgspec import Struct, field

Words = tuple[str, ...]


class _Record(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    pass


class BookSpec(_Record, frozen=True):
    file: str = ""
    title: str = ""
    aliases: Words = ()
    brackets: str = ""  # the book that its [4.3] points into
    setting: bool = False  # it tells of the world, and is cited by Part


class Citations(_Record, frozen=True):
    external: Words = ()
    external_rows: Words = ()


class Register(_Record, frozen=True):
    book: str = ""
    also_in: str = ""  # another book that numbers things in the same way


class EntrySpec(_Record, frozen=True):
    book: str = ""
    heading: str = ""
    lists: Words = ()
    columns: Words = ()


class TermSpec(_Record, frozen=True):
    places: Words = field(default=(), name="from")
    lead: str = ""
    after: Words = ()
    before: Words = ()
    ending: str = ""
    strangers: Words = ()
    field_of: str = ""


class Ranges(_Record, frozen=True):
    """Each member holds a range of a numbered dimension, as a rank holds levels."""

    of: str = ""
    quantity: str = field(default="", name="in")


class DimensionSpec(_Record, frozen=True):
    members: Words = ()
    aliases: dict[str, str] = {}
    others: Words = ()
    numbered: str = ""
    ranges: Ranges | None = None
    entries: str = ""
    column_of: str = ""


class TableSpec(_Record, frozen=True):
    book: str = ""
    heading: str = ""
    has: Words = ()
    members: str = ""
    links: dict[str, str] = {}
    columns: dict[str, str | Words] = {}
    rows: dict[str, str | Words] = {}

    def quantities(self, name: str) -> Words:
        """The quantities that a column or a row decides, in the order of its figures."""
        return one_or_more(self.rows.get(name) or self.columns.get(name, ()))

    @property
    def decides(self) -> Words:
        named = (*self.columns.values(), *self.rows.values())
        return tuple(key for keys in named for key in one_or_more(keys))


class QuantitySpec(_Record, frozen=True):
    name: str = ""
    phrases: Words = ()
    near: str = ""
    by: Words = ()
    needs: Words = ()
    close: Words = ()
    formula: str | Words = ()
    decided: str = ""
    stated: Words | None = None
    several: bool = False
    round: float | None = None
    unit: str = ""
    changes: bool = False
    probable: bool = False


class TallySpec(_Record, frozen=True):
    name: str = ""
    near: str = ""
    start: Words = ()
    add: Words = ()
    subtract: Words = ()
    total: Words = ()


class HistoryWords(_Record, frozen=True):
    earlier: Words = ()
    elsewhere: Words = ()
    hypothetical: Words = ()
    passing: Words = ()
    hedging: Words = ()
    circumstances: Words = ()
    neutral: Words = ()
    settled: Words = ()
    overruled: Words = ()


class EntitySpec(_Record, frozen=True):
    shape: str = field(default="", name="from")
    book: str = ""
    heading: str = ""  # words of the title of the section that holds them
    after: str = ""  # words that introduce them
    containing: str = ""  # words in their table, list or series
    columns: Words = ()  # columns that their table has
    labels: Words = ()  # names for its columns, in place of its header
    name: str = ""  # the column that names them
    pattern: str = ""  # how each is written, as in "{name} ({die})"


class Game(_Record, frozen=True):
    books: dict[str, BookSpec] = {}
    citations: Citations = Citations()
    registers: dict[str, Register] = {}
    entries: dict[str, EntrySpec] = {}
    terms: dict[str, TermSpec] = {}
    dimensions: dict[str, DimensionSpec] = {}
    tables: dict[str, TableSpec] = {}
    quantities: dict[str, QuantitySpec] = {}
    tallies: dict[str, TallySpec] = {}
    history: HistoryWords = HistoryWords()
    entities: dict[str, EntitySpec] = {}


def one_or_more(value: str | Words) -> Words:
    return (value,) if isinstance(value, str) else value
