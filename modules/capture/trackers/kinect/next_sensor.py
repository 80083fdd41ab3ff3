"""The sensor through `kinect-next`."""

import kinect_next
import numpy as np

from kinesync.devices import DeviceAbsentError

from .sensor import JOINT_COUNT, BodyFrame, Sensor, Sighting, missing_sdk, require_windows


class NextSensor(Sensor):
    def __init__(self) -> None:
        try:
            self._sensor = kinect_next.KinectSensor(streams=kinect_next.StreamType.BODY)
        except (kinect_next.KinectError, OSError) as error:
            if isinstance(error, kinect_next.KinectNotAvailableError):
                require_windows()
                if isinstance(error.__cause__, OSError):
                    raise missing_sdk() from None
            raise DeviceAbsentError(f"The Kinect cannot be opened: {error}") from None

    def read(self, seconds: float) -> BodyFrame | None:
        try:
            frames = self._sensor.wait_for_frames(timeout_ms=round(1000 * seconds))
        except kinect_next.KinectTimeoutError:
            return None
        except (kinect_next.KinectError, OSError) as error:
            raise DeviceAbsentError(f"The Kinect failed, and is being opened again: {error}") from None
        floor = frames.floor_clip_plane
        return BodyFrame(
            [_sighting(body) for body in frames.tracked_bodies],
            None if floor is None else (floor.x, floor.y, floor.z, floor.w),
            frames.relative_time_ns / 1e9 or None,
        )

    def close(self) -> None:
        self._sensor.close()


def _sighting(body: kinect_next.Body) -> Sighting:
    joints = (body.joints[index] for index in range(JOINT_COUNT))
    rows = [(each.position.x, each.position.y, each.position.z, each.tracking_state) for each in joints]
    return Sighting(body.tracking_id, np.array(rows, dtype=float))
