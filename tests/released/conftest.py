import pytest
from released.stored import EDITIONS, lay_out, pack_file
from released.surface import json_outputs


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    """Each edition, laid out once. A test that writes lays out its own."""
    return {edition: lay_out(edition, tmp_path_factory.mktemp(edition)) for edition in EDITIONS}


@pytest.fixture(scope="session")
def outputs(folders, tmp_path_factory):
    """Edition → command → the JSON that it prints today."""
    earlier = pack_file("sample", tmp_path_factory.mktemp("packs"))
    return {edition: json_outputs(edition, folder, earlier) for edition, folder in folders.items()}
