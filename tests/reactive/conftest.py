import pytest

from kinesync.extras import has_extra


def pytest_runtest_setup():
    if not has_extra("reactive"):
        pytest.skip("needs the 'reactive' extra")
