"""The settings at the top of a page, which are no part of its text."""

import re

_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
_SETTING = re.compile(r"(\w+) *[:=] *(.*)")
_LISTED = re.compile(r"\s*- +(.*)|\s+([\"'].*)")


def front_matter_length(lines: list[str]) -> int:
    ends = _ENDS.get(lines[0].rstrip())
    last = next((at for at in range(1, len(lines)) if lines[at].rstrip() in ends), 0) if ends else 0
    settings = [line for line in lines[1:last] if line.strip()]
    # A book may also open with a rule, and have another further down.
    if last and all(re.match(r"[\w\"'][\w \"'.-]*[:=]|[\s#\[\]}-]", line) for line in settings):
        return last + 1 if not settings or any(line[0] not in "#-" for line in settings) else 0
    return 0


def front_matter(lines: list[str]) -> dict[str, list[str]]:
    return settings_in(lines[: front_matter_length(lines)])


def settings_in(lines: list[str]) -> dict[str, list[str]]:
    """The top-level words and lists of words in YAML or TOML. It may be a template, and so need not parse."""
    found: dict[str, list[str]] = {}
    values: list[str] = []
    for line in lines:
        if setting := _SETTING.match(line):
            values = found[setting[1]] = []
            written = setting[2].partition(" #")[0].strip()
            parts = written.strip("[]").split(",") if written.startswith("[") else [written]
        elif listed := _LISTED.match(line):
            parts = [listed[1] or listed[2] or ""]
        else:
            continue
        values += filter(None, (part.strip(" \t\"',") for part in parts))
    return found
