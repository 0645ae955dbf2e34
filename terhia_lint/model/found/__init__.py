"""Facts that no profile asked for: every labelled cell of a table, and every labelled number of an entry."""
