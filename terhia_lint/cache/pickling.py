"""A document and its remembered work as bytes.

The profile is left out, and the running one takes its place. All else is copied, so remembered work
may hold its own document's parts, the profile, and records that compare by value.
"""

import copyreg
import io
import pickle
from collections.abc import Hashable
from typing import Any, NoReturn

from terhia_lint.document.structure import Document, Section
from terhia_lint.profile import Profile


def own_work(document: Document) -> dict[Hashable, Any]:
    """Work that is keyed by another document lasts only as long as that object does."""
    return {
        key: value
        for key, value in document._remembered.items()
        if not any(isinstance(part, Document) for part in (key if isinstance(key, tuple) else [key]))
    }


def dump(document: Document, profile: Profile) -> bytes | None:
    """Without the remembered work, if some of it cannot be stored."""
    for work in (own_work(document), {}):
        try:
            return _dump(document, work, profile)
        except (pickle.PicklingError, AttributeError, TypeError, RecursionError):
            continue
    return None


def load(data: bytes, profile: Profile) -> Document | None:
    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            if (module, name) == (__name__, _running_profile.__name__):
                return lambda: profile
            return super().find_class(module, name)

    try:
        document: Document = Unpickler(io.BytesIO(data)).load()
    except Exception:  # unpickling may raise anything
        return None
    return document


def _dump(document: Document, work: dict[Hashable, Any], profile: Profile) -> bytes:
    # Every text and row leads to its section, so these few checks keep all of another book out.
    own = {document, profile, *document.sections}

    def reduce(part: Document | Section | Profile) -> Any:
        if part not in own:
            raise pickle.PicklingError("the work holds a part of another book, or another profile")
        if part is profile:
            return _running_profile, ()
        if part is document:
            return object.__new__, (Document,), {**vars(document), "_remembered": work}
        return part.__reduce_ex__(pickle.HIGHEST_PROTOCOL)

    stream = io.BytesIO()
    pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
    # Unlike `persistent_id`, a table does not call back for each of a million objects.
    pickler.dispatch_table = copyreg.dispatch_table | dict.fromkeys((Document, Section, Profile), reduce)
    pickler.dump(document)
    return stream.getvalue()


def _running_profile() -> NoReturn:
    """Only its name is stored, and `load` answers to that."""
    raise pickle.UnpicklingError("a stored document needs a profile")
