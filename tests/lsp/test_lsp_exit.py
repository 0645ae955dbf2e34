"""The server's process ends as the protocol asks."""

import json
import subprocess
import sys

from lsprotocol.types import ErrorCodes


def send(server, method, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive(server):
    headers = dict(line.split(b": ") for line in iter(lambda: server.stdout.readline().strip(), b""))
    return json.loads(server.stdout.read(int(headers[b"Content-Length"])))


def test_after_shutdown_requests_are_refused_and_the_exit_is_clean(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "terhia_lint", "lsp"], cwd=tmp_path, **pipes) as server:
        send(server, "initialize", id=1, params={"capabilities": {}, "processId": None, "rootUri": None})
        assert "capabilities" in receive(server)["result"]
        send(server, "$/cancelRequest", params={"id": 1})
        send(server, "shutdown", id=2)
        assert receive(server)["id"] == 2
        outline = {"textDocument": {"uri": "untitled:one"}}
        for number, method in enumerate(("textDocument/documentSymbol", "no/such", "shutdown"), 3):
            send(server, "textDocument/didClose", params=outline)
            send(server, method, id=number, **({} if method == "shutdown" else {"params": outline}))
            answer = receive(server)
            assert (answer["id"], answer["error"]["code"]) == (number, ErrorCodes.InvalidRequest)
        send(server, "exit")
        _, errors = server.communicate(timeout=60)
    assert (server.returncode, errors) == (0, b"")
