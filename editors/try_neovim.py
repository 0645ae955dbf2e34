"""Run the Neovim set-up of docs/editor.md in a headless Neovim: edit, apply the diagnostic's fix, rename.

    python editors/try_neovim.py

It needs `nvim` and `terhia-lint` on the PATH, and neither reads nor changes your own configuration.
"""

import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from trial import BOOK, LINE, MENDED, NEW, OLD, commit_game, fail, program, require_saved

HERE = Path(__file__).resolve().parent


def main():
    program("terhia-lint")
    manual = (HERE.parent / "docs/editor.md").read_text("utf-8")
    (set_up,) = re.findall(r"^```lua\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)
    with TemporaryDirectory() as scratch:
        folder, init = commit_game(Path(scratch, "game")), Path(scratch, "init.lua")
        init.write_text(set_up, "utf-8")
        homes = {f"XDG_{kind}_HOME": scratch for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        steps = [HERE / "try_neovim.lua", BOOK, str(LINE), OLD, NEW]
        command = [program("nvim"), "--headless", "-n", "-u", init, "-l", *steps]
        if subprocess.run(command, cwd=folder, env=os.environ | homes, timeout=300).returncode:
            fail("Neovim did not get through the steps")
        require_saved(
            folder, MENDED.replace("# 1.", "# 3.").replace("§1", "§3"), "the quick fix and a rename"
        )


if __name__ == "__main__":
    main()
