"""Where the server departs from what pygls would do."""

from collections.abc import Generator
from concurrent.futures import Future
from typing import Any

from lsprotocol import types
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.protocol.json_rpc import MsgId, RPCMessage, RPCRequest
from pygls.workspace import Workspace

from terhia_lint.errors import InputError


class _Folders(Workspace):
    def update_text_document(
        self, text_doc: types.VersionedTextDocumentIdentifier, change: types.TextDocumentContentChangeEvent
    ) -> None:
        """Edits go to our own buffers alone: applying one to its copy, pygls may alter the edit's range."""


class Protocol(LanguageServerProtocol):
    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        # Every client must accept UTF-16, so the server speaks nothing else.
        if params.capabilities.general:
            params.capabilities.general.position_encodings = None
        result: types.InitializeResult = yield from super().lsp_initialize(params)
        self._workspace = _Folders(self.workspace.root_uri, workspace_folders=params.workspace_folders)
        return result

    def handle_message(self, message: RPCMessage) -> None:
        if not self._shutdown or getattr(message, "method", None) == types.EXIT:
            super().handle_message(message)
        elif isinstance(message, RPCRequest):  # which pygls would drop, and leave the editor waiting
            refusal = types.ResponseError(types.ErrorCodes.InvalidRequest, "the server has been shut down")
            self._send_response(message.id, error=refusal)

    def _handle_cancel_notification(self, msg_id: MsgId) -> None:
        """Each request is answered before the next message is read, so pygls would only log a miss."""

    def _send_handler_result(self, future: Future[Any], *, msg_id: MsgId) -> None:
        """Bad input fails a request with its cause, and is no fault of the server."""
        if not future.cancelled() and isinstance(error := future.exception(), InputError):
            failure = types.ResponseError(types.LSPErrorCodes.RequestFailed, str(error))
            self._send_response(msg_id, error=failure)
        else:
            super()._send_handler_result(future, msg_id=msg_id)
