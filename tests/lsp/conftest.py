import asyncio
import re
import shutil
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient
from support import FILE_OF, SAMPLE

SERVER = ClientServerConfig(server_command=[sys.executable, "-m", "terhia_lint", "lsp"])


class Editor:
    """Drives the server as an editor would. Files go by their short names."""

    def __init__(self, client, folder):
        self.client = client
        self.folder = folder
        self.texts = {}
        self.version = 0

    def file(self, name):
        return self.folder / FILE_OF.get(name, name)

    def uri(self, name):
        return self.file(name).as_uri()

    def text(self, name):
        return self.texts.get(name) or self.file(name).read_bytes().decode()

    def document(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    def position(self, name, marked):
        """Where the `‸` of `marked` stands in the file."""
        before = self.text(name)[: self.text(name).index(marked.replace("‸", "")) + marked.index("‸")]
        return types.Position(before.count("\n"), len(before.rpartition("\n")[2].encode("utf-16-le")) // 2)

    def covered(self, uri, where):
        """The text of a range within one line."""
        name = next((name for name in self.texts if self.uri(name) == uri), uri.rpartition("/")[2])
        line = self.text(name).split("\n")[where.start.line].encode("utf-16-le")
        return line[where.start.character * 2 : where.end.character * 2].decode("utf-16-le")

    def flagged(self, name):
        """The text under each error and warning."""
        found = self.client.diagnostics.get(self.uri(name), ())
        return [self.covered(self.uri(name), d.range) for d in found if d.severity <= 2]

    async def settle(self):
        """Wait for a check, and then for all that it publishes."""
        published = self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        await asyncio.wait_for(published, 60)
        nothing = types.TextDocumentIdentifier("untitled:nothing")
        await self.client.text_document_document_symbol_async(types.DocumentSymbolParams(nothing))

    async def open(self, name, text=None):
        self.texts[name] = text or self.text(name)
        item = types.TextDocumentItem(self.uri(name), "markdown", self.version, self.texts[name])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self.settle()

    async def replace(self, name, old, new):
        where = types.Range(self.position(name, f"‸{old}"), self.position(name, f"{old}‸"))
        self.texts[name] = self.text(name).replace(old, new, 1)
        self.version += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri(name)),
                [types.TextDocumentContentChangePartial(where, new)],
            )
        )
        await self.settle()

    async def quick_fixes(self, name, marked):
        cursor = self.position(name, marked)
        where, context = types.Range(cursor, cursor), types.CodeActionContext([])
        return await self.client.text_document_code_action_async(
            types.CodeActionParams(self.document(name), where, context)
        )

    async def prepare_rename(self, name, marked):
        """The text that would be renamed, and what the editor offers in its box."""
        params = types.PrepareRenameParams(self.document(name), self.position(name, marked))
        answer = await self.client.text_document_prepare_rename_async(params)
        return self.covered(self.uri(name), answer.range), answer.placeholder

    async def rename(self, name, marked, new):
        params = types.RenameParams(self.document(name), self.position(name, marked), new)
        return await self.client.text_document_rename_async(params)

    def edited(self, name, edit):
        """The file's text as a workspace edit leaves it."""
        lines = [line.encode("utf-16-le") for line in re.findall(r".*\n|.+", self.text(name))]
        units = b"".join(lines)
        for each in sorted(edit.changes.get(self.uri(name), ()), key=lambda e: e.range.start, reverse=True):
            start, end = (
                sum(map(len, lines[: at.line])) + 2 * at.character
                for at in (each.range.start, each.range.end)
            )
            units = units[:start] + each.new_text.encode("utf-16-le") + units[end:]
        return units.decode("utf-16-le")

    async def save(self, name):
        self.client.text_document_did_save(types.DidSaveTextDocumentParams(self.document(name)))
        await self.settle()

    async def hover(self, name, marked):
        params = types.HoverParams(self.document(name), self.position(name, marked))
        hover = await self.client.text_document_hover_async(params)
        return hover and hover.contents.value

    async def definition(self, name, marked):
        params = types.DefinitionParams(self.document(name), self.position(name, marked))
        return self._places(await self.client.text_document_definition_async(params))

    async def references(self, name, marked, declaration=False):
        context = types.ReferenceContext(declaration)
        params = types.ReferenceParams(context, self.document(name), self.position(name, marked))
        return self._places(await self.client.text_document_references_async(params))

    async def complete(self, name, marked):
        params = types.CompletionParams(self.document(name), self.position(name, marked))
        return {item.label: item for item in (await self.client.text_document_completion_async(params)).items}

    def _places(self, locations):
        book_of = {self.uri(name): name for name in FILE_OF}
        return [(book_of.get(at.uri), self.covered(at.uri, at.range)) for at in locations or ()]


@pytest.fixture
def books(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "my books")


@pytest.fixture
def own_game(books):
    """The editor's folder, without the sample."""
    for file in books.iterdir():
        file.unlink()
    return books


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient, books):
    # Offered first, UTF-8 must still lose to UTF-16.
    general = types.GeneralClientCapabilities(position_encodings=["utf-8", "utf-16"])
    started = await lsp_client.initialize_session(
        types.InitializeParams(types.ClientCapabilities(general=general), root_uri=books.as_uri())
    )
    assert started.capabilities.position_encoding == "utf-16"
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, books):
    return Editor(client, books)
