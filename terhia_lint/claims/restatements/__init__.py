"""Numbers that no fact decides, compared with passages that say the same thing."""
