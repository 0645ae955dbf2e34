"""Fuzz the table reader, with the blocks and markup that can surround a table."""

from harness import check, fuzz

from terhia_lint.profile import GENERIC, load_profile

PROFILE = load_profile(GENERIC)
TOKENS = [
    *"|||\n\n\n -:\\`*_>#•\t\u00a0[]",
    *["| ", " |\n", "|---|", "|---|---|\n", "| a | b |\n", "\n\n", "    ", "- ", "1. ", "7) ", "===", "```"],
    *[
        "<!--",
        "-->",
        "%%",
        "~~",
        "<table>",
        "\n<<<<<<< a\n",
        "\n=======\n",
        "\n>>>>>>> b\n",
        "[[",
        "]]",
        "](#a)",
        "[!note]",
        "<br>",
        "**",
        "{#a}",
        "following:",
        "Oars",
        "Roll",
    ],
    *["d6", "d100", "1", "2–4", "00", "6+", "a line that is long enough to have been wrapped at 2"],
]

fuzz(TOKENS, lambda text: check(text, PROFILE))
