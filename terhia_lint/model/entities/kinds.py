"""The `[entities.KIND]` tables of a configuration: where a game keeps its things, by name and shape."""

import re
from typing import Any, NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.profile import Profile, Settings
from terhia_lint.profile.mistakes import mistake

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


def _kind(key: str, spec: Settings, profile: Profile) -> Kind:
    """The schema has checked each key's name and type; what is left depends on `from`."""

    def refuse(cause: str, *name: str) -> InputError:
        return mistake(f"entities.{key} {cause}", profile.origin, "entities", key, *name)

    if (shape := spec.get("from", "")) not in _KEYS:
        raise refuse(f"lacks the key from; use one of: {', '.join(_KEYS)}")
    for name in spec:
        if name not in _KEYS[shape]:
            raise refuse(f'cannot have {name} with from = "{shape}"; use {", ".join(_KEYS[shape])}', name)
    needed = {"series": "after", "sections": "heading"}.get(shape)
    if needed and needed not in spec:
        raise refuse(f"lacks the key {needed}")
    if "pattern" in spec and (not re.search(r"\{[^{}]+\}", spec["pattern"]) or "}{" in spec["pattern"]):
        cause = 'needs a pattern of labels in braces with something between them, as in "{name} ({die})"'
        raise refuse(cause, "pattern")
    settings: dict[str, Any] = {name: tuple(v) if name in _LISTS else v for name, v in spec.items()}
    return Kind(key, settings.pop("from"), **settings)
