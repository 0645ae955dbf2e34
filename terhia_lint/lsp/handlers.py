"""One function for each message of the protocol that the server answers."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types

from terhia_lint.document.parser import parse
from terhia_lint.errors import InputError
from terhia_lint.lsp.actions import quick_fixes
from terhia_lint.lsp.buffers import Buffer, buffer_key
from terhia_lint.lsp.completion import completions
from terhia_lint.lsp.findings import NAME, Places
from terhia_lint.lsp.hover import hover_markdown
from terhia_lint.lsp.navigation import Subject, definitions, subject_at, usages
from terhia_lint.lsp.outline import outline
from terhia_lint.lsp.positions import apply_change, from_position
from terhia_lint.lsp.renaming import Renamable, left_to_mend, renamable_at
from terhia_lint.lsp.server import Server
from terhia_lint.rulebook import Rulebook
from terhia_lint.spans import Span

_WATCHED = "**/*.{md,markdown,txt,toml,json}"


def create_server(config_file: Path | None) -> Server:
    server = Server(config_file)
    handlers: dict[str, Callable[..., Any]] = {
        types.INITIALIZED: _watch_files,
        types.SHUTDOWN: _shut_down,
        types.TEXT_DOCUMENT_DID_OPEN: _opened,
        types.TEXT_DOCUMENT_DID_CHANGE: _changed,
        types.TEXT_DOCUMENT_DID_SAVE: _saved,
        types.TEXT_DOCUMENT_DID_CLOSE: _closed,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES: _changed_on_disk,
        types.TEXT_DOCUMENT_DEFINITION: _definition,
        types.TEXT_DOCUMENT_REFERENCES: _references,
        types.TEXT_DOCUMENT_HOVER: _hover,
        types.TEXT_DOCUMENT_COMPLETION: _completion,
        types.TEXT_DOCUMENT_DOCUMENT_SYMBOL: _outline,
        types.TEXT_DOCUMENT_CODE_ACTION: _code_actions,
        types.TEXT_DOCUMENT_PREPARE_RENAME: _prepare_rename,
        types.TEXT_DOCUMENT_RENAME: _rename,
    }
    options = {
        types.TEXT_DOCUMENT_COMPLETION: types.CompletionOptions(trigger_characters=["§"]),
        types.TEXT_DOCUMENT_CODE_ACTION: types.CodeActionOptions([types.CodeActionKind.QuickFix]),
    }
    for method, handler in handlers.items():
        server.feature(method, options.get(method))(handler)
    return server


def _watch_files(server: Server, params: types.InitializedParams) -> None:
    workspace = server.client_capabilities.workspace
    watching = workspace and workspace.did_change_watched_files
    if watching and watching.dynamic_registration:
        watchers = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(_WATCHED)])
        registration = types.Registration("books", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
        server.client_register_capability(types.RegistrationParams([registration]))


def _shut_down(server: Server, params: None) -> None:
    server.stop_checking()


def _opened(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    opened = params.text_document
    server.buffers[buffer_key(opened.uri)] = Buffer(opened.uri, opened.text, opened.version)
    server.project_of(opened.uri)
    server.files_changed(opened.uri)


def _changed(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    if buffer := server.buffers.get(buffer_key(params.text_document.uri)):
        for change in params.content_changes:
            buffer.text = apply_change(buffer.text, change)
        buffer.version = params.text_document.version
        server.check_soon(buffer.uri)


def _saved(server: Server, params: types.DidSaveTextDocumentParams) -> None:
    server.files_changed(params.text_document.uri)


def _closed(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.buffers.pop(buffer_key(params.text_document.uri), None)
    server.files_changed()


def _changed_on_disk(server: Server, params: types.DidChangeWatchedFilesParams) -> None:
    server.files_changed()


def _subject(
    server: Server, params: types.DefinitionParams | types.ReferenceParams | types.HoverParams
) -> tuple[Rulebook, Subject, Places] | None:
    if found := server.find_book(params.text_document.uri):
        _, rulebook, book = found
        try:
            subject = subject_at(rulebook, book, *from_position(book.document.lines, params.position))
        except InputError:  # a fault of the configuration, which the check reports
            return None
        if subject:
            return rulebook, subject, Places(rulebook, server.buffers)
    return None


def _definition(server: Server, params: types.DefinitionParams) -> list[types.Location] | None:
    if not (found := _subject(server, params)):
        return None
    rulebook, subject, places = found
    return [places.locate(span) for span in definitions(rulebook, subject)] or None


def _references(server: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    if not (found := _subject(server, params)):
        return None
    rulebook, subject, places = found
    declared = definitions(rulebook, subject) if params.context.include_declaration else []
    return [places.locate(span) for span in dict.fromkeys([*declared, *usages(rulebook, subject)])]


def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    if not (found := _subject(server, params)):
        return None
    rulebook, subject, places = found
    content = types.MarkupContent(types.MarkupKind.Markdown, hover_markdown(rulebook, subject))
    return types.Hover(content, places.locate(subject.span).range)


def _completion(server: Server, params: types.CompletionParams) -> types.CompletionList | None:
    if not (found := server.find_book(params.text_document.uri)):
        return None
    _, rulebook, book = found
    items = completions(rulebook, book, *from_position(book.document.lines, params.position))
    # One more letter may turn one register's prefix into another's, so the editor must ask again.
    return types.CompletionList(is_incomplete=True, items=items)


def _outline(server: Server, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    uri = params.text_document.uri
    if found := server.find_book(uri):
        return outline(found[2].document)
    buffer = server.buffers.get(buffer_key(uri))
    try:
        return outline(parse(buffer.source(uri))) if buffer else None
    except InputError:  # asked for unbidden, so no failure: the check reports a book that is past a limit
        return None


def _code_actions(server: Server, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    if not (found := server.find_book(params.text_document.uri)):
        return None
    project, _, book = found
    lines = book.document.lines
    start, end = from_position(lines, params.range.start), from_position(lines, params.range.end)
    result = project.check()
    return quick_fixes(result, Places(result.rulebook, server.buffers), Span(book.path, *start, *end))


def _renamable(
    server: Server, params: types.PrepareRenameParams | types.RenameParams
) -> tuple[Rulebook, Renamable] | None:
    if not (found := server.find_book(params.text_document.uri)):
        return None
    project, rulebook, book = found
    if problem := next(iter(project.unreadable.values()), None):
        raise InputError(
            f"{problem.cause}. Until it is mended, nothing is renamed", problem.path, problem.line
        )
    return rulebook, renamable_at(rulebook, book, *from_position(book.document.lines, params.position))


def _prepare_rename(server: Server, params: types.PrepareRenameParams) -> types.PrepareRenameResult | None:
    if not (found := _renamable(server, params)):
        return None
    rulebook, thing = found
    return types.PrepareRenamePlaceholder(
        Places(rulebook, server.buffers).locate(thing.span).range, thing.current
    )


def _rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (found := _renamable(server, params)):
        return None
    rulebook, thing = found
    work = thing.to(params.new_name)
    if left := left_to_mend(rulebook, work):
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, f"{NAME}: {left}"))
    return Places(rulebook, server.buffers).edit(work.edits)
