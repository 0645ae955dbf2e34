"""Between the rules and the author: which findings count, and what to do about them."""
