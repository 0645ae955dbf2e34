"""Paths as a code host needs them."""

import os
from pathlib import Path


def repository_path(path: str) -> str:
    """Relative to GitHub's checkout when run inside one, whatever the step's working folder."""
    workspace, file = os.environ.get("GITHUB_WORKSPACE"), Path(os.path.abspath(path))
    if workspace and file.is_relative_to(root := os.path.realpath(workspace)):
        return file.relative_to(root).as_posix()
    return path
