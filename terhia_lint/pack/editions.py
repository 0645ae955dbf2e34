"""The pack that a command-line argument means: a pack file, books to compile, or a git revision."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from terhia_lint.errors import InputError
from terhia_lint.loading import load_rulebook
from terhia_lint.loading.config import find_config, load_config
from terhia_lint.pack.building import build_pack
from terhia_lint.pack.records import PACK_FILE, Record
from terhia_lint.pack.storage import read_pack

_BOOK_SUFFIXES = (".md", ".markdown", ".txt")


def pack_of(paths: Sequence[Path], config_file: Path | None) -> Record:
    if len(paths) == 1 and _is_pack(paths[0]):
        return read_pack(paths[0])
    config = load_config(config_file)
    return build_pack(load_rulebook(paths, config, "none"), config).pack


def edition(name: str, config_file: Path | None) -> Record:
    """A path that exists wins over a revision of the same name."""
    return _on_disk(Path(name), config_file) if os.path.exists(name) else _in_git(name, config_file)


def _is_pack(path: Path) -> bool:
    """A folder that holds books beside a pack means the books: the pack may be stale."""
    if not os.path.isdir(path):
        return path.suffix.lower() == ".json"
    return os.path.isfile(path / PACK_FILE) and not any(f.suffix in _BOOK_SUFFIXES for f in path.iterdir())


def _on_disk(path: Path, config_file: Path | None) -> Record:
    """Each edition is read with its own configuration, where it has one."""
    if config_file or _is_pack(path):
        return pack_of([path], config_file)
    own = find_config(path if os.path.isdir(path) else path.parent)
    configured = own.paths if own.file and os.path.samefile(own.folder, path) else []
    return pack_of(configured or [path], own.file)


def _in_git(name: str, config_file: Path | None) -> Record:
    """`REVISION` is the working folder as it was then, and `REVISION:PATH` a path below it."""
    revision, _, within = name.partition(":")
    tree = _git(name, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    wanted = os.path.normpath(
        os.path.join(os.fsdecode(_git(name, "rev-parse", "--show-prefix").strip()), within)
    )
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        _check_out(name, tree.decode().strip(), wanted, root)
        if os.path.isabs(wanted) or wanted.startswith("..") or not (root / wanted).exists():
            raise InputError(f"has no books at {wanted}", name)
        (root / ".git").mkdir(exist_ok=True)  # where the search for a configuration stops
        try:
            return _on_disk(root / wanted, config_file)
        except InputError as error:
            # The scratch folder is about to go, so the message names the file in the revision.
            _, found, inner = (error.path or "").partition(root.name)
            place = f"{revision}:{inner[1:]}" if found else error.path
            raise InputError(error.cause, place, error.line) from None


def _check_out(name: str, tree: str, wanted: str, root: Path) -> None:
    """Only text files are written, and the user's working tree and index are not touched."""
    blobs = []
    for entry in filter(None, _git(name, "ls-tree", "-r", "-z", "--full-tree", tree).split(b"\0")):
        details, _, raw_path = entry.partition(b"\t")
        mode, _, blob = details.split()
        path = PurePosixPath(os.fsdecode(raw_path))
        needed = path.suffix.lower() in (*_BOOK_SUFFIXES, ".toml") or path.name == PACK_FILE
        if (needed or Path(path) == Path(wanted)) and mode.startswith(b"100") and ".." not in path.parts:
            blobs.append((root / path, blob))
    contents = _git(name, "cat-file", "--batch", feed=b"".join(blob + b"\n" for _, blob in blobs))
    position = 0
    for file, _ in blobs:
        start = contents.index(b"\n", position) + 1
        end = start + int(contents[position:start].split()[-1])
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(contents[start:end])
        position = end + 1


def _git(name: str, *arguments: str, feed: bytes = b"") -> bytes:
    try:
        return subprocess.run(["git", *arguments], input=feed, capture_output=True, check=True).stdout
    except OSError:
        raise InputError(
            "no such file or folder, and git is not there to look for a revision", name
        ) from None
    except subprocess.CalledProcessError:
        raise InputError("no such file, folder or git revision", name) from None
