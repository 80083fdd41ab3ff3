import pytest

from tests.support import SHARED


@pytest.fixture(scope="session")
def captures():
    """The folder of devices' packets and logs, which is not part of the repository."""
    if not (SHARED / "devices/captures").is_dir():
        pytest.skip("needs the devices' packets in ../shared/devices/captures")
    return SHARED / "devices/captures"
