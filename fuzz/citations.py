"""Fuzz the citation reader, under the conventions of Terhia's books."""

from harness import check, fuzz

from terhia_lint.profile import load_profile

PROFILE = load_profile("terhia")
BOOK = "# Guide\n\n## 1. Boats\n\n### 1.1 Oars\n\n(a) Row.\n\n1. Pull.\n\n"
BOOK += "| # | Ruling |\n|---|---|\n| G1 | Row |\n\n"
TOKENS = [
    *"§§§ 0129.,;-–()[]#ac*`/\n٣²",
    *["§§", "§1.1", "1.10", " and ", " to ", "PG ", "GMG ", "Canon ", "Chronicle ", "'s ", " v0.2", "Part "],
    *["Parts ", "IV", "XI.3", "R.8", "Appendix ", "G", "H", "D", "G-rows ", "check ", " row ", " (a)", "](#"],
    *["[[", "]]", "%00", "x.md", "(see ", "Oars", "\n\n", "\n## ", '"'],
]


def target(text: str) -> None:
    for name in ("GMG", "PG", "Canon"):
        check(BOOK + text, PROFILE, name)


fuzz(TOKENS, target)
