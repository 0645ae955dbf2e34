"""The `[entities.KIND]` tables of a configuration: where a game keeps its things, by name and shape."""

import re
from typing import Any, NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.profiles import Profile
from terhia_lint.words import nearest

_COMMON = ("from", "book", "heading", "after", "containing")
_KEYS = {
    "table": (*_COMMON, "columns", "labels", "name"),
    "list": (*_COMMON, "pattern"),
    "terms": (*_COMMON, "pattern"),
    "series": (*_COMMON, "pattern"),
    "sections": ("from", "book", "heading"),
}
_LISTS = ("columns", "labels")


class Kind(NamedTuple):
    key: str
    shape: str  # the configuration's `from`
    book: str = ""
    heading: str = ""  # words of the title of the section that holds them
    after: str = ""  # words that introduce them
    containing: str = ""  # words in their table, list or series
    columns: tuple[str, ...] = ()  # columns that their table has
    labels: tuple[str, ...] = ()  # names for its columns, in place of its header
    name: str = ""  # the column that names them
    pattern: str = ""  # how each is written, as in "{name} ({die})"


def declared_kinds(profile: Profile) -> list[Kind]:
    return [_kind(key, spec, profile) for key, spec in profile.table("entities").items()]


def _kind(key: str, spec: Any, profile: Profile) -> Kind:
    def refuse(cause: str) -> InputError:
        return InputError(f"[entities.{key}] {cause}", profile.origin)

    if not isinstance(spec, dict) or str(spec.get("from")) not in _KEYS:
        raise refuse(f"needs `from`, one of: {', '.join(_KEYS)}")
    for name, value in spec.items():
        if name not in _KEYS[spec["from"]]:
            likely = nearest(name, _KEYS[spec["from"]])
            hint = f"did you mean `{likely}`?" if likely else f"its keys are {', '.join(_KEYS[spec['from']])}"
            raise refuse(f"has no key `{name}`; {hint}")
        if name in _LISTS and not (isinstance(value, list) and all(isinstance(v, str) for v in value)):
            raise refuse(f"`{name}` must be a list of strings")
        if name not in _LISTS and not isinstance(value, str):
            raise refuse(f"`{name}` must be a string")
    needed = {"series": "after", "sections": "heading"}.get(spec["from"])
    if needed and not spec.get(needed):
        raise refuse(f"needs `{needed}`")
    if "pattern" in spec and (not re.search(r"\{[^{}]+\}", spec["pattern"]) or "}{" in spec["pattern"]):
        raise refuse('`pattern` needs labels in braces with something between them, as in "{name} ({die})"')
    settings: dict[str, Any] = {name: tuple(v) if name in _LISTS else v for name, v in spec.items()}
    return Kind(key, settings.pop("from"), **settings)
