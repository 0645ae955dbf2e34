"""Writing a file so that a reader sees the old content or the new, never a part."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from terhia_lint.errors import InputError


def write_atomically(file: Path, data: bytes) -> None:
    """A symlink stays a symlink, and an existing file keeps its mode."""
    real = Path(os.path.realpath(file))
    draft = real.with_name(f".{real.name}.{os.getpid()}.tmp")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if real.exists():
            _copy_owner(real, draft)
            shutil.copymode(real, draft)
        os.replace(draft, real)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _copy_owner(file: Path, draft: Path) -> None:
    """Where the system allows it, so that a run in a container does not take the author's files."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
