"""The command line. Each command is the `command` of the module with its name, loaded when it is run."""

import errno
import gc
import os
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from terhia_lint import __version__
from terhia_lint.cache import caching
from terhia_lint.cli._console import set_up_console
from terhia_lint.errors import InputError

_INPUT_ERROR = 2
_TOOL_FAULT = 3
_INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        files = os.listdir(os.path.dirname(__file__))
        return sorted(
            file[:-3].replace("_", "-") for file in files if file.endswith(".py") and file[0] != "_"
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            with caching():
                try:
                    return super().invoke(ctx)
                except SystemExit as verdict:  # on the books: the work itself is whole
                    status = verdict.code
            raise SystemExit(status)
        except InputError as error:
            _end(f"error: {error}", _INPUT_ERROR)
        except (KeyboardInterrupt, click.Abort):  # a prompt turns the one into the other
            _end("\nInterrupted.", _INTERRUPTED)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.errno in _NO_ROOM:
                _end(f"error: {error.filename or 'a file'} cannot be written: {error.strerror}", _INPUT_ERROR)
            if os.environ.get("TERHIA_LINT_DEBUG"):
                raise
            _end(
                f"internal error: {type(error).__name__}: {error}\n"
                "This is a fault of terhia-lint, not of your books. TERHIA_LINT_DEBUG=1 shows where.",
                _TOOL_FAULT,
            )


def _end(message: str, status: int) -> NoReturn:
    with suppress(InputError):  # standard error is on the full disk too
        click.echo(message, err=True)
    raise SystemExit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="terhia-lint")
def main() -> None:
    """Check a rulebook's references and numbers, and compile it into a rules pack."""


def run() -> None:
    stop_progress = set_up_console()
    # A run builds many small objects and frees almost none, so frequent collection only costs time.
    gc.set_threshold(2_000_000)
    try:
        main(prog_name="terhia-lint")
    except InputError as error:  # --help or --version could not be written
        _end(f"error: {error}", _INPUT_ERROR)
    finally:
        stop_progress()
