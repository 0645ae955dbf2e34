"""English with no game in it: words, numbers, dice, sentences, and what is past or supposed."""
