import pytest

from kinesync.animation import MOVEMENTS, load_movements
from kinesync.scenarios import locate


@pytest.fixture(scope="session")
def movements():
    return load_movements(locate("built-in", MOVEMENTS))
