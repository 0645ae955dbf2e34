"""Run the built extension in a real VS Code (code-server): edit, apply the diagnostic's quick fix, rename.

    python editors/try_vscode.py [--screenshots FOLDER]

It needs editors/vscode/terhia-lint.vsix, Playwright, and `code-server`, `chromium` and `terhia-lint` on the
PATH. The editor gets a home folder of its own, and listens on the loopback address behind a random password.
"""

import argparse
import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright
from trial import BOOK, LINE, MENDED, NEW, OLD, RULES, commit_game, fail, program, require_saved

VSIX = Path(__file__).resolve().parent / "vscode/terhia-lint.vsix"
PATIENCE_SECONDS = 120
LOOPBACK = "127.0.0.1"
SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "workbench.enableExperiments": False,
    "chat.disableAIFeatures": True,
    "workbench.startupEditor": "none",
    "security.workspace.trust.startupPrompt": "always",
    "files.autoSave": "off",
    "files.refactoring.autoSave": False,
    "git.enabled": False,
}
SQUIGGLE = ".squiggly-error, .squiggly-warning"


def environment(home, password):
    """The PATH leaves terhia-lint out, so that the extension first has to say how to install it."""
    (home / "bin").mkdir()
    # code-server needs the very Node that it was installed with.
    search = os.pathsep.join([os.path.dirname(program("code-server")), *os.get_exec_path()])
    for found in filter(None, (shutil.which(name, path=search) for name in ("git", "node"))):
        (home / "bin" / Path(found).name).symlink_to(found)
    folders = [folder for folder in os.get_exec_path() if not shutil.which("terhia-lint", path=folder)]
    kept = {name: os.environ[name] for name in ("LANG", "PYTHONPATH") if name in os.environ}
    path = os.pathsep.join([str(home / "bin"), *folders])
    return kept | {"HOME": str(home), "PATH": path, "PASSWORD": password, "EXTENSIONS_GALLERY": "{}"}


@contextmanager
def code_server(home, password):
    """Yields the address of an editor that has the extension."""
    (home / "data/User").mkdir(parents=True)
    (home / "data/User/settings.json").write_text(json.dumps(SETTINGS))
    quiet = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    own = ["--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    command = [program("code-server"), *own, *quiet]
    log = home / "log"
    with log.open("w") as output:
        options = {"env": environment(home, password), "stdout": output, "stderr": output}
        if subprocess.run([*command, "--install-extension", VSIX], **options).returncode:
            fail(log.read_text())
        server = subprocess.Popen(
            [*command, "--bind-addr", f"{LOOPBACK}:0"], start_new_session=True, **options
        )
    try:
        yield eventually(lambda: re.search(r"listening on (http://\S+/)", log.read_text()), log.read_text)[1]
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def eventually(condition, explanation):
    for _ in range(PATIENCE_SECONDS * 10):
        if outcome := condition():
            return outcome
        time.sleep(0.1)
    return fail(explanation())


def open_book(page, address, password, folder):
    page.goto(f"{address}?{urlencode({'folder': folder})}")
    page.locator("input[type=password]").fill(password)
    page.keyboard.press("Enter")
    page.get_by_role("button", name=re.compile("^Yes, I trust")).click()
    page.get_by_role("treeitem", name=BOOK).dblclick()


def install_when_told(page, folder):
    expect(page.locator(".notification-toast", has_text="was not found")).to_contain_text("pipx install")
    print("ok: without the server, the extension says how to install it")
    yield "not-installed"
    (folder / ".venv/bin").mkdir(parents=True)
    (folder / ".venv/bin/terhia-lint").symlink_to(program("terhia-lint"))
    page.get_by_role("button", name="Try Again").click()


def go_to(page, line, text):
    column = RULES.split("\n")[line - 1].index(text) + 1
    page.locator(".editor-instance .view-lines").click()
    page.keyboard.press("Control+g")
    page.locator(".quick-input-box input").fill(f":{line}:{column}")
    page.keyboard.press("Enter")
    expect(page.locator(".statusbar")).to_contain_text(f"Ln {line}, Col {column}")


def save(page, folder, expected, step):
    book = folder / BOOK
    before = book.read_bytes()
    page.keyboard.press("ControlOrMeta+s")
    eventually(lambda: book.read_bytes() not in (before, b""), lambda: f"nothing was saved after {step}")
    require_saved(folder, expected, step)


def edit_and_fix(page, folder):
    go_to(page, LINE, OLD)
    for _ in OLD:
        page.keyboard.press("Delete")
    page.keyboard.type(NEW)
    expect(page.locator(SQUIGGLE)).to_have_count(1)
    page.keyboard.press("F8")
    message = page.locator(".marker-widget .message")
    expect(message).to_contain_text(NEW)
    print(f"ok: the edit shows {message.inner_text().partition('terhia-lint')[0]}")
    yield "diagnostic"
    page.keyboard.press("Escape")
    page.keyboard.press("ControlOrMeta+.")
    expect(page.locator(".action-widget", has_text=NEW)).to_be_visible()
    yield "quick-fix"
    page.keyboard.press("Enter")
    expect(page.locator(SQUIGGLE)).to_have_count(0)
    save(page, folder, MENDED, "the quick fix")


def rename(page, folder):
    go_to(page, LINE, "Beacon")
    page.keyboard.press("F2")
    box = page.locator("input.rename-input")
    expect(box).to_be_focused()
    expect(box).to_have_value("Beacon")
    box.fill("Bonfire")
    yield "rename"
    page.keyboard.press("Enter")
    expect(page.locator(".editor-instance .view-lines")).not_to_contain_text("Beacon")
    save(page, folder, MENDED.replace("Beacon", "Bonfire"), "the rename")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="Keep pictures and logs here.")
    pictures = parser.parse_args().screenshots
    if not VSIX.exists():
        fail("build the extension first: npm --prefix editors/vscode run package")
    password = secrets.token_hex()
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        code_server(Path(scratch), password) as address,
        sync_playwright() as playwright,
    ):
        folder = commit_game(Path(scratch, "game"))
        offline = f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}"
        flags = ["--disable-gpu", "--no-proxy-server", offline]
        page = playwright.chromium.launch(executable_path=program("chromium"), args=flags).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)

        def photograph(name):
            if pictures:
                page.screenshot(path=pictures / f"{name}.png")

        try:
            open_book(page, address, password, folder)
            for step in (install_when_told, edit_and_fix, rename):
                for moment in step(page, folder):
                    photograph(moment)
        finally:
            photograph("end")
            if pictures:
                shutil.copytree(Path(scratch, "data/logs"), pictures / "logs", dirs_exist_ok=True)


if __name__ == "__main__":
    main()
