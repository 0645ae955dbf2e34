"""Values at the places that decide them, and those that formulas derive."""
