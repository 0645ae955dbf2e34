import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import FILE_OF, ROOT, SAMPLE, write_files

TABLE_TOP = "adaptations/table top"


@pytest.fixture
def environment(tmp_path):
    """This Python's programs on the PATH, and git and pre-commit kept from the user's own settings."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("GIT", "PRE_COMMIT"))}
    identity = {
        f"GIT_{role}_{field}": value
        for role in ("AUTHOR", "COMMITTER")
        for field, value in (("NAME", "Test"), ("EMAIL", "test@example.invalid"))
    }
    return {
        **inherited,
        **identity,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PRE_COMMIT_HOME": str(tmp_path / "pre-commit"),
        "GIT_CONFIG_GLOBAL": os.devnull,
    }


@pytest.fixture
def repository(tmp_path):
    """The sample edition in the author's layout, beside a sister game and old copies."""
    folder = tmp_path / "Terhia, déjà"
    for book in SAMPLE.glob("Terhia-*.md"):
        write_files(folder, {f"{TABLE_TOP}/{book.name}": book.read_bytes()})
    others = {
        "README.md": "# Terhia\n\nSee §99.\n",
        f"{TABLE_TOP}/Terhia-Game-Masters-Guide.md": "# Terhia: Chronicle\n\nSee §99.\n",
        f"{TABLE_TOP}/legacy/{FILE_OF['PG']}": "# An old copy\n\nSee §99.\n",
    }
    return write_files(folder, others)


@pytest.fixture(scope="session")
def installable(tmp_path_factory):
    """A copy of the project for pip to build. Building needs a package index."""
    folder = tmp_path_factory.mktemp("terhia-lint")
    probe = ["download", "--quiet", "--no-deps", "--retries", "0", "--dest", tmp_path_factory.mktemp("probe")]
    if subprocess.run([sys.executable, "-m", "pip", *probe, "hatchling"], capture_output=True).returncode:
        pytest.skip("pip cannot reach a package index")
    for name in ("terhia_lint", "schemas"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, folder)
    return folder
