"""Where one sentence ends and the next begins."""

import re

_END = re.compile(r"[.!?](?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.)[\"')]* (?![a-z])")


def sentence_starts(text: str) -> list[int]:
    """The index at which each sentence after the first begins."""
    return [match.end() for match in _END.finditer(text)]
