import pytest

from terhia_lint.model.ids import id_part


@pytest.mark.parametrize("name", ["Tide × Wind", "Blocks of 2×2", "Damage ×2", "Fare (×)", "3× speed"])
def test_x_for_the_times_sign_keeps_an_id(name):
    assert id_part(name.replace("×", "x")) == id_part(name)


def test_any_other_x_is_kept():
    assert id_part("Part X: hex axe") == "part-x-hex-axe"
