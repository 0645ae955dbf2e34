"""A profile's formulas: parsed, checked and worked out in exact fractions."""
