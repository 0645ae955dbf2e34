"""The ids that the rules pack gives its records, for the commands that take or print one."""

from terhia_lint.model.lasting_ids import lasting_ids
from terhia_lint.rulebook import Rulebook


def pack_id(rulebook: Rulebook, given: str | None) -> str | None:
    """An id that the pack keeps only as an alias gives the one that has replaced it."""
    return given and rulebook.remember(_replaced).get(given, given)


def _replaced(rulebook: Rulebook) -> dict[str, str]:
    return lasting_ids(rulebook.model, rulebook.ids)
