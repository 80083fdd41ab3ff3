"""What `--partner` can name."""

from pathlib import Path

from ..errors import KinesyncError, suggest
from ..formats.motion import VIDEO_SUFFIXES
from ..schema import fold
from .registry import registered

SOUND = "capture.sound"
PARTNER_FLAG = "--partner"

_BY_SUFFIX = {".wav": SOUND, **dict.fromkeys(VIDEO_SUFFIXES, "capture.video")}
_OTHER_SOUNDS = {".mp3", ".flac", ".ogg", ".opus", ".m4a", ".aac", ".aiff", ".aif", ".wma"}
_NOT_BY_NAME = {
    "varjo": "It gives gaze, and no body. Wire it beside capture.openvr.",
    "fusion": "Wire it to a headset and a body.",
    "replay": "Name the recording, as in --replay partner=run.mcap.",
    "file": "Name the file, as in --partner squats.bvh.",
    "video": "Name the video, as in --partner squats.mp4.",
    "sound": "Name the file, as in --partner question.wav.",
    "talker": "Leave out --partner, and the conversation has one.",
    "speaker": "Leave out --partner, and the audience has one.",
    "headsets": "Leave out --partner, and open the stage's page in the headset.",
    "visitors": "Leave out --partner, and the tour has some.",
    **dict.fromkeys(
        ("microphone", "microphones"), "Leave out --partner, and turn on your microphone on the stage's page."
    ),
    **dict.fromkeys(
        ("browser", "cameras"), "Leave out --partner, and join with your camera on the stage's page."
    ),
}


def capture_for(source: str) -> tuple[str, bool]:
    """The module that brings this partner, and whether the source is a file for it to play."""
    kinds = [use.removeprefix("capture.") for use in registered() if use.startswith("capture.")]
    devices = {fold(kind): kind for kind in kinds if kind not in _NOT_BY_NAME}
    path, device = Path(source), devices.get(fold(source))
    if source and path.is_dir() and not device:
        mend = f"Name one file, or join its takes into one: kinesync convert {path / '*.csv'} joined.csv"
        raise KinesyncError(f"'{source}' is a folder. {mend}", PARTNER_FLAG)
    if path.suffix.lower() in _OTHER_SOUNDS:
        raise KinesyncError(f"only WAV files are read. Save '{source}' as {path.stem}.wav.", PARTNER_FLAG)
    if path.suffix or path.is_file():
        return _BY_SUFFIX.get(path.suffix.lower(), "capture.file"), True
    if device:
        return f"capture.{device}", False
    if mend := _NOT_BY_NAME.get(fold(source), ""):
        raise KinesyncError(f"'{source}' is not enough by itself. {mend}", PARTNER_FLAG)
    hint = suggest(source, devices.values())
    raise KinesyncError(f"'{source}' is neither a file nor a kind of capture. {hint}", PARTNER_FLAG)
