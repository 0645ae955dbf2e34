"""Numbers that their own passage bears out or contradicts, with no fact needed."""
