"""Time from an edit to fresh diagnostics in the language server, beside a cold `check`.

    python benchmarks/editor.py FOLDER [--book GMG] [--rounds 10]

Exits 1 if the median edit takes more than half the median check. Nothing is written to the books.
"""

import argparse
import asyncio
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from timing import run_once

from terhia_lint.loading import load_rulebook
from terhia_lint.loading.config import find_config

COMMAND = [sys.executable, "-m", "terhia_lint"]
BAR = 0.5
PAUSE_SECONDS = 1.5  # between rounds, so that the server is idle while `check` is timed


def cold_check(folder):
    return run_once([*COMMAND, "check"], cwd=folder).seconds


async def measure(folder, book, rounds):
    uri = book.file.as_uri()
    published = asyncio.Queue()
    client = LanguageClient("benchmark", "1")

    @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def receive(params):
        if params.uri == uri:
            published.put_nowait(params.diagnostics)

    await client.start_io(*COMMAND, "lsp")
    await client.initialize_async(
        types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri())
    )
    opened = types.TextDocumentItem(uri, "markdown", 0, book.document.source.text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(opened))
    await published.get()

    edits, checks = [], []
    # Near the top, so that every later line of the book moves.
    where = types.Range(types.Position(1, 0), types.Position(1, 0))
    for version in range(1, rounds + 1):
        await asyncio.sleep(PAUSE_SECONDS)
        checks.append(cold_check(folder))
        missing = f"§900.{version}"
        start = time.perf_counter()
        client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(version, uri),
                [types.TextDocumentContentChangePartial(where, f"\nSee {missing}.\n")],
            )
        )
        diagnostics = await published.get()
        edits.append(time.perf_counter() - start)
        assert any(missing in diagnostic.message for diagnostic in diagnostics), "the edit was not noticed"

    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return edits, checks


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--book", default="GMG")
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    book = load_rulebook([folder], find_config(folder)).by_name[arguments.book]
    edits, checks = asyncio.run(measure(folder, book, arguments.rounds))
    for name, times in ((f"edit in {book.name}", edits), ("cold check", checks)):
        print(
            f"{name:<14} median {statistics.median(times) * 1000:5.0f} ms   best {min(times) * 1000:5.0f} ms"
        )
    ratio = statistics.median(edits) / statistics.median(checks)
    print(f"ratio {ratio:.2f} (at most {BAR})")
    return ratio > BAR


if __name__ == "__main__":
    sys.exit(main())
