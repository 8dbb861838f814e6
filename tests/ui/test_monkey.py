import pytest

from tests.ui.monkey import STARTS, run_monkey


@pytest.mark.parametrize("start", STARTS)
async def test_random_input_breaks_nothing(tmp_path, start):
    visits = await run_monkey(tmp_path, seed=start, starts=[start], inputs=50)
    assert set(visits) - {"MenuScreen"}
