"""Typed game entities, read from the books for the rules pack."""
