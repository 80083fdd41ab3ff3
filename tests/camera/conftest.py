import pytest

from kinesync import KinesyncError
from kinesync.extras import require_extra
from kinesync.vision.models import POSE_LANDMARKS, load_model


@pytest.fixture(scope="session")
def models():
    try:
        require_extra("webcam", "This test")
        load_model(POSE_LANDMARKS)
    except KinesyncError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def squats(models, data):
    """The pictures of a woman who squats twice, 5 a second, at half their size: 360 x 640."""
    import cv2

    from kinesync.vision.video import Video

    frames = Video(data / "video/squats_front.mp4")
    return [cv2.resize(frame.picture, (360, 640), interpolation=cv2.INTER_AREA) for frame in frames]


@pytest.fixture
def film(models, tmp_path):
    """Writes pictures as a video."""
    import cv2

    def write(name, pictures, rate=5, codec="mp4v"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), rate, pictures[0].shape[1::-1])
        for picture in pictures:
            writer.write(cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))
        writer.release()
        return path

    return write
