"""The server's process ends as the protocol asks."""

import json
import subprocess
import sys


def send(server, method, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive(server):
    headers = dict(line.split(b": ") for line in iter(lambda: server.stdout.readline().strip(), b""))
    return json.loads(server.stdout.read(int(headers[b"Content-Length"])))


def test_a_clean_exit_has_status_0_and_no_traceback(tmp_path):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "terhia_lint", "lsp"], cwd=tmp_path, **pipes) as server:
        send(server, "initialize", id=1, params={"capabilities": {}, "processId": None, "rootUri": None})
        assert "capabilities" in receive(server)["result"]
        send(server, "shutdown", id=2)
        assert receive(server)["id"] == 2
        send(server, "exit")
        _, errors = server.communicate(timeout=60)
    assert (server.returncode, errors) == (0, b"")
