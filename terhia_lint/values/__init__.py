"""Numbers, dice and formulas: the facts that the books decide and the claims that repeat them."""
