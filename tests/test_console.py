"""The command line on consoles, pipes and terminals."""

import io
import json
import os
import subprocess
import sys
import threading

import click
import pytest
from support import run

from terhia_lint import progress
from terhia_lint.cli._console import Console, Progress

CHECK = [sys.executable, "-m", "terhia_lint", "check"]


def printed(text, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    console = Console(stream)
    console.write(text)
    console.flush()
    return stream.buffer.getvalue()


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [("ascii", "-2 -> 3 x 1/2 e ?"), ("cp1252", "-2 -> 3 × ½ é ?"), ("utf-8", "−2 → 3 × ½ é 龍")],
)
def test_what_a_console_lacks_gets_a_readable_substitute(encoding, expected):
    assert printed("−2 → 3 × ½ é 龍", encoding).decode(encoding) == expected


def test_json_keeps_its_meaning_on_any_console():
    value = {"message": "“−2” × 🎲"}
    assert json.loads(printed(json.dumps(value, ensure_ascii=False), "cp1252")) == value


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_check_on_an_old_console(tmp_path, encoding):
    (tmp_path / "rules.md").write_text("# 1. Rules\n\nA −2 → −4 step (§9).\n", "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    result = subprocess.run(CHECK, cwd=tmp_path, env=environment, capture_output=True)
    assert (result.returncode, result.stderr) == (1, b"")
    assert "A -2 -> -4 step" in result.stdout.decode(encoding)


@pytest.mark.parametrize(("level", "status"), [("error", 1), ("never", 0)])
def test_a_closed_pipe_is_silent_and_keeps_the_status(tmp_path, level, status):
    (tmp_path / "rules.md").write_text("# 1. Rules\n\n" + "See §9.\n\n" * 500, "utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*CHECK, "--fail-on", level], cwd=tmp_path, **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_progress_names_the_stage_and_is_wiped():
    shown = threading.Event()

    class Terminal(io.StringIO):
        def flush(self):
            shown.set()

    terminal = Terminal()
    progress.begin("reading rules.md")
    line = Progress(terminal, delay=0)
    shown.wait(30)
    line.stop()
    _, first, *_, wipe, rest = terminal.getvalue().split("\r")
    assert first.startswith("reading rules.md")
    assert (wipe.strip(), rest) == ("", "")


def test_progress_is_wiped_when_click_writes_past_the_stream(monkeypatch, tmp_path):
    """As it does on a Windows console, which it knows by the stream's descriptor."""
    events = []

    class WindowsConsole(io.StringIO):
        def write(self, text):
            events.append(text)

    monkeypatch.setattr(
        click._compat, "_get_windows_console_stream", lambda f, *_: f.fileno() and WindowsConsole()
    )
    with (tmp_path / "out").open("w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Console(stream, lambda: events.append("wiped")))
        click.echo("Read")
    assert events == ["wiped", "Read\n"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("flag", ["--no-cache", "--help"])
def test_a_full_disk_is_no_fault_of_the_tool(tmp_path, flag):
    (tmp_path / "rules.md").write_text("# Rules\n")
    with open("/dev/full", "w") as full:
        result = subprocess.run([*CHECK, flag], cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
        assert result.stderr == "error: the output cannot be written: No space left on device\n"
        both = subprocess.run([*CHECK, flag], cwd=tmp_path, stdout=full, stderr=full)
    assert (result.returncode, both.returncode) == (2, 2)


def test_an_interruption_is_not_taken_for_findings(tmp_path, monkeypatch):
    def interrupt(stage):
        raise KeyboardInterrupt

    (tmp_path / "rules.md").write_text("# Rules\n")
    monkeypatch.setattr(progress, "begin", interrupt)
    assert run(tmp_path, "check").exit_code == 130


def test_a_short_run_shows_no_progress():
    terminal = io.StringIO()
    Progress(terminal, delay=60).stop()
    assert terminal.getvalue() == ""
