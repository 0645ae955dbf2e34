import pytest
from pack_support import BOOKS
from support import REAL_BOOKS

from terhia_lint import api


@pytest.fixture(scope="session")
def pack():
    return api.compile_pack(api.load_books(BOOKS))


@pytest.fixture(scope="session")
def real_pack():
    if not REAL_BOOKS.is_dir():
        pytest.skip("../shared is absent")
    return api.compile_pack(api.load_books(REAL_BOOKS))
