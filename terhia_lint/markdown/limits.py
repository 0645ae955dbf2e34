"""The largest input that is read. Past a limit, the file is refused before any long work starts."""

MAX_FILE_MEGABYTES = 20
MAX_NESTING = 50  # lists and quotes inside each other
MAX_TABLE_ROWS = 20_000
MAX_TABLE_COLUMNS = 500
