"""A module of one's own: a body that copies its partner. Try it with `kinesync run examples/echo.yaml`."""

from kinesync import Module, on
from kinesync.body import joint_positions, mirror, to_skeleton
from kinesync.messages import Skeleton


class Echo(Module):
    """Copies the partner, a little to the side."""

    class Settings(Module.Settings):
        mirror: bool = True
        """Swap left and right."""
        aside: float = 1.8
        """Metres along X."""

    settings: Settings
    publishes = (Skeleton,)
    needs = ("partner",)

    @on("partner", Skeleton)
    def follow(self, skeleton: Skeleton) -> None:
        positions = joint_positions(skeleton)
        if self.settings.mirror:
            positions = mirror(positions)
        positions[:, 0] += self.settings.aside
        self.publish(to_skeleton(positions, body=self.name))
