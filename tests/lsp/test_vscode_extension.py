import shutil
import subprocess

import pytest
from support import ROOT


@pytest.mark.skipif(shutil.which("node") is None, reason="there is no Node on PATH")
def test_the_extension_finds_the_server():
    test = ROOT / "editors/vscode/test/finding.test.js"
    result = subprocess.run(["node", "--test", test], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
