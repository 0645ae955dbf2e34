"""Standard output and error as people really have them: old code pages, closed pipes, terminals."""

import codecs
import errno
import io
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import TextIO

from terhia_lint import progress
from terhia_lint.errors import InputError

_QUIET_SECONDS = 1.5
_SUBSTITUTES = {
    **dict.fromkeys("−–—‑─", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("·•", "*"),
    "→": "->",
    "←": "<-",
    "↔": "<->",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "±": "+/-",
    "×": "x",
    "÷": "/",
    "⁄": "/",
    "≈": "~",
    "§": "S",
    "│": "|",
}


class Progress:
    """One line on a terminal that says what a long run is doing. It is wiped before anything is printed."""

    def __init__(self, terminal: TextIO, delay: float = _QUIET_SECONDS) -> None:
        self._terminal = terminal
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._show, args=(delay,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _show(self, delay: float) -> None:
        started, width = time.monotonic(), 0
        while not self._stopped.wait(0.2 if width else delay):
            if stage := progress.current():
                line = f"{stage[:60]} ({time.monotonic() - started:.0f} s)".ljust(width)
                width = len(line)
                print("\r" + line, end="", file=self._terminal, flush=True)
        if width:
            print("\r" + " " * width + "\r", end="", file=self._terminal, flush=True)


class Console(io.TextIOWrapper):
    """A stream that prints what its encoding lacks as the nearest ASCII, and outlives its reader."""

    def __init__(self, stream: io.TextIOWrapper, before_writing: Callable[[], None] = lambda: None) -> None:
        self._charset = codecs.lookup(stream.encoding).name
        self._before_writing = before_writing
        # click writes UTF-8 past a stream that calls itself ASCII.
        encoding = "utf-8" if self._charset == "ascii" else self._charset
        super().__init__(stream.buffer, encoding, "replace", line_buffering=stream.line_buffering)

    def write(self, text: str) -> int:
        if text and isinstance(text, str):
            self._before_writing()
            if not (text.isascii() or self._charset.startswith("utf")):
                text = _json_escaped(text) if _is_json(text) else _substituted(text, self._charset)
        try:
            return super().write(text)
        except OSError as error:
            self._carry_on(error)
            return len(text)

    def fileno(self) -> int:
        """On a Windows console, click asks for this and then writes past `write`."""
        self._before_writing()
        return super().fileno()

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._carry_on(error)

    def _carry_on(self, error: OSError) -> None:
        """`head` has seen enough. The run still ends with the status that the books deserve."""
        # Whatever the error, what is still buffered must not fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports the latter
            raise InputError(f"the output cannot be written: {error.strerror}") from None


def set_up_console() -> Callable[[], None]:
    """Replace the standard streams, and return what to call when the run ends."""
    stop = Progress(sys.stderr).stop if sys.stderr and sys.stderr.isatty() else lambda: None
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a redirected stream the old code page, and whatever reads it expects UTF-8.
            if sys.platform == "win32" and not stream.isatty() and "PYTHONIOENCODING" not in os.environ:
                stream.reconfigure(encoding="utf-8")
            setattr(sys, name, Console(stream, stop))
    return stop


def _is_json(text: str) -> bool:
    return text[0] in "{[" and text.rstrip()[-1] in "}]"


def _json_escaped(text: str) -> str:
    import json

    return text.translate({ord(char): json.dumps(char)[1:-1] for char in set(text) if not char.isascii()})


def _substituted(text: str, charset: str) -> str:
    import unicodedata

    def substitute(char: str) -> str:
        parts = unicodedata.normalize("NFKD", char)
        return "".join(_SUBSTITUTES.get(part, part) for part in parts if not unicodedata.combining(part))

    lacking = [char for char in set(text) if not char.encode(charset, "ignore")]
    text = text.translate({ord(char): _SUBSTITUTES.get(char) or substitute(char) for char in lacking})
    return text.encode(charset, "replace").decode(charset)
