"""The motion of the person in a video."""

from pathlib import Path

import numpy as np
from tqdm import tqdm

from ..body import JOINTS, Motion
from ..extras import require_extra
from .options import ReadOptions

_UNSEEN = np.full((len(JOINTS), 3), np.nan)


def read_video(path: Path, options: ReadOptions) -> Motion:
    """One pose for each frame, so that it lines up with the video. Frames without the person are NaN."""
    require_extra("webcam", f"Reading the video {path}")
    from ..vision.body import BodyTracker
    from ..vision.video import Video

    video = Video(path)
    tracker = BodyTracker(options.models, mirrored=options.mirrored, upper_body=options.upper_body)
    times, poses = [], []
    with tqdm(desc=path.name, total=video.frames, unit="frame", leave=False, disable=None) as progress:
        for frame in video:
            sighting = tracker.track(frame.picture, frame.time)
            times.append(frame.time)
            poses.append(sighting.positions if sighting else _UNSEEN)
            progress.update()
    if np.isnan(poses).all():
        raise video.nobody_error()
    return Motion(np.array(times), np.array(poses))
