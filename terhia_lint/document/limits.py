"""The largest input that is read. Past a limit, the file is refused before any long work starts."""

from itertools import pairwise

from terhia_lint.errors import InputError

MAX_FILE_MEGABYTES = 20
MAX_NESTING = 50  # lists and quotes inside each other
MAX_STRAY_FENCES = 8  # each costs another parse; later ones are left as Markdown has them
MAX_TABLE_ROWS = 20_000
MAX_TABLE_COLUMNS = 500
MAX_TABLE_CELLS = 250_000


def too_deep(path: str, line: int) -> InputError:
    return InputError(f"lists and quotes are past the nesting limit of {MAX_NESTING} levels", path, line)


def check_table_size(path: str, line: int, rows: int, columns: int) -> None:
    if rows > MAX_TABLE_ROWS:
        limit = f"{MAX_TABLE_ROWS:,} rows"
    elif columns > MAX_TABLE_COLUMNS:
        limit = f"{MAX_TABLE_COLUMNS} columns"
    elif rows * columns > MAX_TABLE_CELLS:
        limit = f"{MAX_TABLE_CELLS:,} cells"
    else:
        return
    raise InputError(f"this table is over the table size limit of {limit}; split it", path, line)


def refuse_huge_tables(path: str, lines: list[str]) -> None:
    """Sample a long file for a table far over the limit, which would otherwise be met only after seconds."""
    for start, end in pairwise(range(0, len(lines), MAX_TABLE_ROWS + 3)):
        if all(line.startswith("|") for line in lines[start:end]):
            while start and lines[start - 1].startswith("|"):
                start -= 1
            check_table_size(path, start + 1, end - start, 1)
