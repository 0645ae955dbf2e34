"""Numbers in sentences, read by the clause grammar and compared with the facts that they name."""
