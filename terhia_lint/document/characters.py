"""What editors, exporters and Markdown's dialects leave in a text, and what a reader takes it for."""

import re
import unicodedata

# Replaces raw[start:end].
Edit = tuple[int, int, str]

# A bare character class is searched far faster than the whole pattern.
_SUSPECT = re.compile(
    r"[\^\n\t\f\u00a0\u00adÂÃâ\u0300-\u036f\u2000-\u200f\u2028\u202f\u2060\ufeff\ufb00-\ufb04]"
)
_RESPELLED = re.compile(
    r"(?P<space>\s{2,}+|[^\S ])"
    r"|(?P<hidden>\[\^[\w-]{1,40}\]:?|(?<= )\^[A-Za-z\d-]{4,40}$|(?<![^\s(])==(?=[^\s=])"
    r"|(?<=[^\s=])==(?![\w=])|[\u00ad\u200b-\u200f\u2060\ufeff])"
    r"|(?P<dash>(?<=[\w%)])--(?=[\w§+])|(?<![-|:])---(?![-|:]))"
    r"|(?P<garbled>[ÂÃ][\u00a0-¿—]|â[€ˆ†‰][^\x00-\x7f])"
    r"|(?P<ligature>[\ufb00-\ufb04])"
    r"|(?P<accents>[\u0300-\u036f]+)"
)


def respell(raw: str) -> list[Edit]:
    if not ("  " in raw or "--" in raw or "==" in raw or _SUSPECT.search(raw)):
        return []
    return [_edit(raw, match) for match in _RESPELLED.finditer(raw)]


def _edit(raw: str, match: re.Match[str]) -> Edit:
    start, end = match.span()
    if match["space"]:
        return start, end, " "
    if match["dash"]:
        return start, end, "–" if end - start == 2 else "—"
    if match["garbled"]:
        # UTF-8 that some tool read as Windows-1252 and saved again.
        return start, end, match[0].encode("cp1252", "ignore").decode("utf-8", "ignore") or match[0]
    if match["ligature"]:
        return start, end, unicodedata.normalize("NFKC", match[0])
    if match["accents"]:
        start -= raw[start - 1 : start].isalpha()
        return start, end, unicodedata.normalize("NFC", raw[start:end])
    return start, end, ""
