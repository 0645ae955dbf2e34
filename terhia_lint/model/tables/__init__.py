"""The tables that a game names, found by their shape and read once for facts and entities alike."""
