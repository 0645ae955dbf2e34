"""Files that are plainly not rules. They are passed over in a folder of an unknown game, unless named."""

import codecs
import re

from terhia_lint.loading.candidates import Candidate

_PROJECT_FILE = re.compile(
    r"(?:.*[-_.])?(?:licen[cs]es?|copying|copyright)(?:[-_.](?:mit|apache|bsd|l?gpl|cc|ofl).*)?"
    r"|notice|authors|contributors|contributing|change[-_]?log|release[-_]notes|code[-_]of[-_]conduct"
    r"|(?:pull_request|issue)_template"
)
_MACHINE_FILE = re.compile(
    r"(?:.*[-_])?(?:requirements|constraints)(?:[-_.].*)?|cmakelists|cmakecache|robots|ofl|llms(?:-full)?"
)
_GENERATED_FOLDERS = ("build", "dist", "_build", "_site", "vendor", "htmlcov", "LICENSES")
_LARGEST_TEXT = 5_000_000
_HEAD = 8192


def is_clutter(candidate: Candidate) -> bool:
    depth, file = candidate
    folders = file.parts[-1 - depth : -1]
    if any(name in _GENERATED_FOLDERS or name.endswith((".egg-info", ".dist-info")) for name in folders):
        return True
    if _PROJECT_FILE.fullmatch(file.stem.lower()):
        return True
    # Markdown is meant to be read, so a broken one is an error. Any program may write a .txt.
    if file.suffix.lower() != ".txt":
        return False
    try:
        return bool(_MACHINE_FILE.fullmatch(file.stem.lower())) or _is_data(candidate)
    except OSError:
        return False


def _is_data(candidate: Candidate) -> bool:
    if candidate.file.stat().st_size > _LARGEST_TEXT:
        return True
    with candidate.file.open("rb") as stream:
        head = stream.read(_HEAD)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return False
    letters = sum(map(str.isalpha, head.decode("utf-8", "ignore")))
    return b"\0" in head or (len(head) == _HEAD and letters < _HEAD / 10)
