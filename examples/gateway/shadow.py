"""A shadow beside each body. Usage: python shadow.py [ADDRESS [CERTIFICATE TOKEN_FILE]]"""

import sys

from kinesync import KinesyncError
from kinesync.body import joint_positions, to_skeleton
from kinesync.client import Client
from kinesync.messages import Skeleton, SkeletonLost


def shadow(client: Client) -> None:
    for _input, message in client:
        body = f"{client.name}-{message.body}"
        if isinstance(message, Skeleton):
            positions = joint_positions(message)
            positions[:, 0] += client.settings["aside"]
            client.publish(to_skeleton(positions, body))
        elif isinstance(message, SkeletonLost):
            client.publish(SkeletonLost(body=body))


if len(sys.argv) not in (1, 2, 4):
    sys.exit(__doc__)
address = sys.argv[1] if sys.argv[1:] else "127.0.0.1:5700"
certificate, token_file = sys.argv[2:] or (None, None)

try:
    with Client(address, certificate=certificate, token_file=token_file) as client:
        shadow(client)
except KinesyncError as error:
    sys.exit(f"shadow.py: {error}")
except KeyboardInterrupt:
    pass
