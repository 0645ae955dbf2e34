"""Which file of an earlier edition a book was, when its name has changed."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from terhia_lint.document.source import Source, split_lines

_LEAST_SHARED = 0.5  # of the longer file's lines, as git asks
_MOST_OWNERS = 8  # a line that more files have tells nothing


def renamed(new: Mapping[str, Source], gone: Mapping[str, Source]) -> dict[str, Source]:
    """For each new book that has one, the vanished file that is most like it."""
    old_lines = {key: _lines(source) for key, source in gone.items()}
    owners = defaultdict(list)
    for key, lines in old_lines.items():
        for line in lines:
            owners[line].append(key)
    pairs = []
    for name, source in new.items():
        lines = _lines(source)
        votes = Counter(key for line in lines if len(owners[line]) <= _MOST_OWNERS for key in owners[line])
        for key, _ in sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))[:_MOST_OWNERS]:
            shared = len(lines & old_lines[key]) / max(len(lines), len(old_lines[key]))
            if shared >= _LEAST_SHARED:
                pairs.append((-shared, name, key))
    found: dict[str, Source] = {}
    taken = set()
    for _, name, key in sorted(pairs):
        if name not in found and key not in taken:
            found[name] = gone[key]
            taken.add(key)
    return found


def _lines(source: Source) -> set[str]:
    return set(split_lines(source.text)) - {""}
