"""The files that `init` offers."""

import json
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import NamedTuple
from urllib.parse import urlsplit

from terhia_lint.loading.config import SCHEMA_VERSION

PLACEHOLDER = "OWNER/terhia-lint@REVISION"


class Origin(NamedTuple):
    """The git repository that this copy was installed from."""

    url: str
    commit: str


def installed_from() -> Origin | None:
    try:
        recorded = json.loads(metadata.distribution("terhia-lint").read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        return None
    vcs = recorded.get("vcs_info", {})
    if vcs.get("vcs") != "git" or "subdirectory" in recorded:
        return None
    url = urlsplit(recorded["url"])
    # These files are committed, so no login may go with the address.
    host = url.netloc if url.scheme == "ssh" else url.netloc.rpartition("@")[2]
    return Origin(f"{url.scheme}://{host}{url.path}", vcs["commit_id"])


def configuration(profile: str, paths: Sequence[str]) -> str:
    listed = "".join(f"    {_quoted(path)},\n" for path in paths)
    return f"""\
schema-version = {SCHEMA_VERSION}
profile = {_quoted(profile)}

# The books: files, folders or patterns, relative to this file. Add a new book here.
paths = [
{listed}]

# The lowest severity that stops a commit: "error", "warning" or "never".
# A line that an edit may have made false is a warning; `terhia-lint review` settles each.
fail-on = "warning"

# A rule may be "error", "warning", "info" or "off". `terhia-lint explain` lists the rules.
[severity]
# missing-target = "warning"
"""


def pre_commit_config(origin: Origin | None, config: str | None) -> str:
    """Without a repository to install from, the hook runs the copy that is installed here."""
    arguments = f"        args: [--config, {_quoted(config)}]\n" if config else ""
    if origin:
        return f"""\
repos:
  - repo: {_quoted(origin.url)}
    rev: {_quoted(origin.commit)}
    hooks:
      - id: terhia-lint
{arguments}"""
    program = (
        "terhia-lint" if shutil.which("terhia-lint") else f"{shlex.quote(sys.executable)} -m terhia_lint"
    )
    return f"""\
repos:
  - repo: local # runs the terhia-lint that is installed on this machine, so pre-commit.ci must skip it
    hooks:
      - id: terhia-lint
        name: terhia-lint
        entry: {_quoted(f"{program} check --tracked")}
        language: system
        always_run: true
        pass_filenames: false
        verbose: true
{arguments}"""


def workflow(origin: Origin | None, config: str | None) -> str:
    if origin and (hosted := re.fullmatch(r"\w+://(?:git@)?github\.com/(.+?)(?:\.git)?/?", origin.url)):
        action = f"{hosted[1]}@{origin.commit}"
    else:
        action = f"{PLACEHOLDER} # fill in: terhia-lint's repository on GitHub, and a tag or commit"
    inputs = f"        with:\n          config: {_quoted(config)}\n" if config else ""
    return f"""\
name: Rulebook
on: [push, pull_request]
permissions:
  contents: read
jobs:
  terhia-lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: {action}
{inputs}"""


def _quoted(text: str) -> str:
    """A JSON string is also a TOML string and a YAML string."""
    return json.dumps(text, ensure_ascii=False)
