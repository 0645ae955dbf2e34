"""The quantities of a game, and the words that name them."""
