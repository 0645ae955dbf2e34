"""Reading a git repository. No user's text is ever an argument of git: revisions go to its standard input."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

# git gives its hooks these. They describe one repository from one folder, and the books may lie in another.
_OF_ONE_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


class GitError(Exception):
    """git is absent, or would not read the repository."""


class Objects(NamedTuple):
    """One running `git cat-file`, which answers any number of questions."""

    questions: IO[bytes]
    answers: IO[bytes]

    def commit(self, revision: str) -> str | None:
        named = self._ask(revision)
        if named and named[1] != b"commit":
            named = self._ask(f"{named[0]}^{{commit}}")
        return named[0] if named else None

    def file(self, commit: str, path: str) -> bytes | None:
        found = self._ask(f"{commit}:{path}")
        return found[2] if found and found[1] == b"blob" else None

    def _ask(self, name: str) -> tuple[str, bytes, bytes] | None:
        """An object's id, type and content."""
        if not name or any(char in name for char in "\r\n\0"):
            return None
        self.questions.write(os.fsencode(name) + b"\n")
        self.questions.flush()
        header = self.answers.readline().split()
        if not header:
            raise GitError("git could not read the repository")
        if not header[-1].isdigit():  # "missing" or "ambiguous"
            return None
        return header[0].decode(), header[1], self.answers.read(int(header[2]) + 1)[:-1]


@contextmanager
def objects_of(root: Path) -> Iterator[Objects]:
    process = _start(root, "cat-file", "--batch")
    assert process.stdin and process.stdout
    try:
        yield Objects(process.stdin, process.stdout)
    except OSError:
        raise GitError("git could not read the repository") from None
    finally:
        process.stdout.close()
        with suppress(OSError):
            process.stdin.close()
        process.wait()


def files_in(root: Path, commit: str) -> list[str]:
    """`commit` is an id that git gave."""
    return _names(_output(root, "ls-tree", "-r", "-z", "--name-only", "--full-tree", commit))


def files_outside_index(root: Path) -> list[str]:
    """`root` is the working folder's repository. In a hook, the index is the one about to be committed."""
    index = os.environ.get("GIT_INDEX_FILE")
    variables = {"GIT_INDEX_FILE": os.path.abspath(index)} if index else {}
    return _names(_output(root, "ls-files", "-z", "--others", "--directory", **variables))


def published_text(root: Path, path: str) -> bytes | None:
    """A file on the remote's main branch, as last fetched: empty if absent, None without such a branch."""
    with suppress(GitError), objects_of(root) as objects:
        for branch in ("HEAD", "main", "master"):
            if commit := objects.commit(f"refs/remotes/origin/{branch}"):
                return objects.file(commit, path) or b""
    return None


def is_shallow(root: Path) -> bool:
    return _output(root, "rev-parse", "--is-shallow-repository").strip() == b"true"


def _names(listing: bytes) -> list[str]:
    return os.fsdecode(listing).split("\0")[:-1]


def _output(root: Path, *arguments: str, **variables: str) -> bytes:
    process = _start(root, *arguments, **variables)
    output, _ = process.communicate()
    if process.returncode:
        raise GitError("git could not read the repository")
    return output


def _start(root: Path, *arguments: str, **variables: str) -> "subprocess.Popen[bytes]":
    environment = {name: value for name, value in os.environ.items() if name not in _OF_ONE_REPOSITORY}
    # A partial clone fetches what it lacks, and must not wait for a password.
    environment["GIT_TERMINAL_PROMPT"] = "0"
    try:
        return subprocess.Popen(
            ["git", "-C", os.path.abspath(root), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | variables,
        )
    except OSError:
        raise GitError("git is not installed") from None
