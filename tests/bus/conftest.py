import pytest

from tests.bus.bench import Bench


@pytest.fixture
def bench(tmp_path):
    with Bench(tmp_path) as made:
        yield made
