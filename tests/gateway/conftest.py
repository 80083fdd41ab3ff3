import pytest

from kinesync.messages import MESSAGE_TYPES, Generic
from tests.gateway.support import Platform, calling, next_of

EVERYTHING = f"[{', '.join(MESSAGE_TYPES)}]"
WIRING = f"""
    modules:
      driver:
        use: bridges.grpc
        with: {{port: "${{driver}}", publishes: {EVERYTHING}, reads: {{back: {EVERYTHING}}}}}
        inputs: {{back: subject}}
      subject:
        use: bridges.grpc
        with:
          port: "${{subject}}"
          publishes: [Generic, Skeleton, Decision, Image]
          reads: {{forth: {EVERYTHING}}}
          program: {{aside: 1.5, words: [a, b], nested: {{deep: true}}}}
        inputs: {{forth: driver}}
"""


@pytest.fixture(scope="module")
def platform(tmp_path_factory):
    """Two gateways that read each other. A test's client at `driver` feeds and watches the `subject`."""
    with Platform(tmp_path_factory.mktemp("gateway"), WIRING, "driver", "subject") as platform:
        yield platform


@pytest.fixture
def driver(platform):
    """Whatever earlier tests left in either direction is cleared, though a new program gets states again."""
    with platform.client("driver") as driver:
        with platform.client("subject") as subject:
            for sender, reader in (driver, subject), (subject, driver):
                sender.publish(Generic(topic=sender.name))
                while next_of(reader, Generic).topic != sender.name:
                    pass
        yield driver


@pytest.fixture
def caller(platform, driver):
    with calling(platform.address("subject")) as caller:
        caller("Join")
        while (reply := caller("Receive", receipt="", wait=0, most=1000)).arrivals:
            caller("Receive", receipt=reply.receipt, wait=0)
        yield caller
