import pytest

from tests.ui.monkey import DOORS, rampage


@pytest.mark.parametrize("door", DOORS)
async def test_random_input_breaks_nothing(tmp_path, door):
    visits = await rampage(tmp_path, seed=door, doors=[door], inputs=50)
    assert set(visits) - {"MenuScreen"}
