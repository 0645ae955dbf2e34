"""Fuzz the readers of numbers, dice, sums, ranges and counts."""

from harness import check, fuzz

from terhia_lint.profile import GENERIC, load_profile

PROFILE = load_profile(GENERIC, {"quantities": {"speed": {"phrases": ["speed #", "# speed"]}}})
TOKENS = [
    *"00112369  .,+-−–×x÷/=≈~%()d½·→:\n٣²",
    *[" + ", " − ", " × ", " ÷ ", " = ", " / ", " · ", " → ", "1,000", "999999999", "2d6", "d0", "0d", "d%"],
    *["about ", "average ", " of ", "half ", "three ", "twenty-", "one ", "Speed ", " speed", " kinds: "],
    *["\n- ", "\n\n", "| ", " |\n", "| d6 | Result |\n|---|---|\n", " or more", " to "],
]

fuzz(TOKENS, lambda text: check(text, PROFILE))
