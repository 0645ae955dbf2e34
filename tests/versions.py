"""Small git repositories for tests."""

import os
import subprocess

from support import write_files


def git(folder, *arguments, check=True):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT")}
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *arguments]
    environment["GIT_CONFIG_GLOBAL"] = os.devnull
    done = subprocess.run(command, cwd=folder, env=environment, check=check, capture_output=True, text=True)
    return done.stdout.strip()


def commit(folder, files):
    """Write `files`, commit all there is, and return the commit's id."""
    write_files(folder, files)
    if not (folder / ".git").exists():
        git(folder, "init", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "Edit")
    return git(folder, "rev-parse", "HEAD")
