"""A long fix, shown by the words that it changes."""

_LONGEST_LISTED = 60


def abridged(old: str, new: str) -> tuple[str, str]:
    if len(old) <= _LONGEST_LISTED or len(old.split()) != len(new.split()):
        return old, new
    changed = [pair for pair in zip(old.split(), new.split(), strict=True) if pair[0] != pair[1]]
    before, after = (" … ".join(pair[side].strip("*_.,;:()") for pair in changed) for side in (0, 1))
    return before, after
