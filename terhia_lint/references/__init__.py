"""Citations are read, then resolved against the sections, rows and entries of every book."""
