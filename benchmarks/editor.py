"""Time from an edit to fresh diagnostics in the language server, beside markdown-it-py parsing the books.

    python benchmarks/editor.py [BOOKS] [--runs N] [--book NAME]

The books are copied into a git repository, and one is opened. Each edit is unsaved, and differs from all
before it. All runs on one core, under Linux. Exits 1 past the bar, which goes by CPU time.
"""

import argparse
import asyncio
import itertools
import os
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from check import commit_copy, files_of, with_one_number_changed
from lsprotocol import types
from pygls.lsp.client import LanguageClient
from timing import REAL_BOOKS, Cost, bare_parse, by_name, report, run_once, terhia_lint_command, use_one_core

BARE, NUMBER, CITATION = "markdown-it-py, parse only", "a number changed", "a citation added"
BAR = 0.75
PAUSE_SECONDS = 2  # in which the server frees what the last edit replaced


class Editor(LanguageClient):
    def __init__(self, file):
        super().__init__("benchmark", "1")
        self.uri, self.versions, self.published = file.as_uri(), itertools.count(1), asyncio.Queue()

        @self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params):
            if params.uri == self.uri:
                self.published.put_nowait(params)

    async def open(self, folder, text):
        await self.start_io(*terhia_lint_command("lsp"))
        start = types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri())
        await self.initialize_async(start)
        opened = types.TextDocumentItem(self.uri, "markdown", 0, text.decode())
        self.text_document_did_open(types.DidOpenTextDocumentParams(opened))
        await self.published.get()

    async def edit(self, text):
        """What it costs until the diagnostics of this very text arrive, and those diagnostics."""
        await asyncio.sleep(PAUSE_SECONDS)
        document = types.VersionedTextDocumentIdentifier(next(self.versions), self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text.decode())
        start, (before, _) = time.perf_counter(), self.usage()
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        while (answer := await self.published.get()).version != document.version:
            pass
        after, megabytes = self.usage()
        return Cost(time.perf_counter() - start, after - before, megabytes), answer.diagnostics

    def usage(self):
        """The CPU seconds of the server and the programs that it ran, and its peak memory."""
        process = Path("/proc", str(self._server.pid))
        ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:15]
        kilobytes = (process / "status").read_text().partition("VmHWM:")[2].split()[0]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(kilobytes) / 1024


async def measure(folder, files, edited, runs):
    editor, text, rounds = Editor(edited), edited.read_bytes(), []
    await editor.open(folder, text)
    for run in range(1, runs + 1):
        text, missing = with_one_number_changed(text), f"§900.{run}"
        number, _ = await editor.edit(text)
        # Near the top, so that every later line of the book moves.
        citation, found = await editor.edit(text.replace(b"\n\n", f"\n\nSee {missing}.\n\n".encode(), 1))
        if not any(missing in diagnostic.message for diagnostic in found):
            raise SystemExit("the server did not notice the edit")
        rounds.append({BARE: run_once(bare_parse(files)), NUMBER: number, CITATION: citation})
    await editor.shutdown_async(None)
    editor.exit(None)
    await editor.stop()
    return rounds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", nargs="?", default=REAL_BOOKS)
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--book", help="The book to edit; by default, GMG, or else the largest.")
    arguments = parser.parse_args()
    use_one_core()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "books")
        commit_copy(arguments.books, folder)
        files = files_of(terhia_lint_command("check", "."), folder)
        if arguments.book and arguments.book not in files:
            parser.error(f"there is no book called {arguments.book}")
        edited = files.get(arguments.book or "GMG") or max(files.values(), key=lambda f: f.stat().st_size)
        rounds = asyncio.run(measure(folder, files.values(), edited, arguments.runs))
    report(by_name(rounds))
    worst = max(
        statistics.median(costs[name].cpu_seconds / costs[BARE].cpu_seconds for costs in rounds)
        for name in (NUMBER, CITATION)
    )
    print(f"{'the slower edit':<28}{worst:.2f}× by CPU, bar {BAR}×: {'met' if worst <= BAR else 'MISSED'}")
    return worst > BAR


if __name__ == "__main__":
    raise SystemExit(main())
