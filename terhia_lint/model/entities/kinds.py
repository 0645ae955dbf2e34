"""The `[entities.KIND]` tables of a configuration: where a game keeps its things, by name and shape."""

import re
from typing import NamedTuple

from terhia_lint.errors import InputError
from terhia_lint.profile import Profile
from terhia_lint.profile.mistakes import mistake
from terhia_lint.profile.records import EntitySpec

_COMMON = ("from", "book", "heading", "after", "containing")
_KEYS = {
    "table": (*_COMMON, "columns", "labels", "name"),
    "list": (*_COMMON, "pattern"),
    "terms": (*_COMMON, "pattern"),
    "series": (*_COMMON, "pattern"),
    "sections": ("from", "book", "heading"),
}


class Kind(NamedTuple):
    key: str
    spec: EntitySpec


def declared_kinds(profile: Profile) -> list[Kind]:
    return [_kind(key, spec, profile) for key, spec in profile.game.entities.items()]


def _kind(key: str, spec: EntitySpec, profile: Profile) -> Kind:
    """The schema has checked each key's name and type; what is left depends on `from`."""

    def refuse(cause: str, *name: str) -> InputError:
        return mistake(f"entities.{key} {cause}", profile.origin, "entities", key, *name)

    if (shape := spec.shape) not in _KEYS:
        raise refuse(f"lacks the key from; use one of: {', '.join(_KEYS)}")
    given = [name for name in EntitySpec.__struct_fields__ if name != "shape" and getattr(spec, name)]
    for name in given:
        if name not in _KEYS[shape]:
            raise refuse(f'cannot have {name} with from = "{shape}"; use {", ".join(_KEYS[shape])}', name)
    needed = {"series": "after", "sections": "heading"}.get(shape)
    if needed and needed not in given:
        raise refuse(f"lacks the key {needed}")
    if spec.pattern and (not re.search(r"\{[^{}]+\}", spec.pattern) or "}{" in spec.pattern):
        cause = 'needs a pattern of labels in braces with something between them, as in "{name} ({die})"'
        raise refuse(cause, "pattern")
    return Kind(key, spec)
