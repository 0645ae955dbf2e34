"""The files that a commit would leave out, and that a clone would therefore lack."""

import os
from bisect import bisect_left
from pathlib import Path
from typing import NamedTuple

NOT_IN_GIT = "is not in git, so a clone would lack it; `git add` it"


class Untracked(NamedTuple):
    """Real paths, in order, so that a run's key can hold them. A folder stands for all that is in it."""

    paths: tuple[str, ...] = ()

    def holds(self, file: Path) -> bool:
        if not self.paths:
            return False
        real = Path(os.path.realpath(file))
        return any(
            self.paths[(at := bisect_left(self.paths, path)) : at + 1] == (path,)
            for path in map(str, (real, *real.parents))
        )


def untracked_in(root: Path | None) -> Untracked:
    """Where git cannot say, no file is taken for untracked."""
    from terhia_lint.loading.git import GitError, files_outside_index

    if root is None:
        return Untracked()
    root = root.resolve()
    try:
        return Untracked(tuple(sorted(str(root / name) for name in files_outside_index(root))))
    except GitError:
        return Untracked()
