"""The module `world.slides`."""

from pathlib import Path

from kinesync import KinesyncError, Module, on
from kinesync.formats.images import read_image
from kinesync.messages import Input, Presence, Slide, SlideImage

from .slide_files import find_slides

_TURNS = {"slide.next": 1, "slide.previous": -1}


class SlidesWorld(Module):
    """Shows a folder of images on the scene's screens, one at a time."""

    class Settings(Module.Settings):
        folder: Path
        """JPEG, PNG or WebP images. They are shown in the order of their names, with 2 before 10."""

    settings: Settings
    publishes = (Slide, SlideImage)

    def setup(self) -> None:
        self._paths = find_slides(self.settings.folder)
        for path in self._paths:
            read_image(path)
        self._index: int = min(self.recall("index", 0), len(self._paths) - 1)
        self._stand_ins: set[str] = set()

    def start(self) -> None:
        self._show()

    @on("controls", Input)
    def turn(self, action: Input) -> None:
        if step := _TURNS.get(action.control):
            index = self._index + step
            self._go_to(index % len(self._paths) if action.body in self._stand_ins else index)
        elif action.control == "lecture.start":
            self._go_to(0)

    @on("controls", Presence)
    def rewind_for_a_person(self, presence: Presence) -> None:
        """A simulated speaker leaves only to make way for one."""
        if presence.kind == Presence.KIND_SIMULATED and presence.status != Presence.STATUS_GONE:
            self._stand_ins.add(presence.body)
        elif presence.body in self._stand_ins:
            self._stand_ins.remove(presence.body)
            self._go_to(0)

    def _go_to(self, index: int) -> None:
        if index != self._index and 0 <= index < len(self._paths):
            self._index = index
            self.remember("index", index)
            self._show()

    def _show(self) -> None:
        path = self._paths[self._index]
        try:
            image, self.problem = read_image(path), ""
        except KinesyncError as error:
            image, self.problem = b"", str(error)
        self.publish(SlideImage(image=image))
        name = path.name.encode(errors="replace").decode()  # A file's name need not be valid text.
        self.publish(Slide(number=self._index + 1, count=len(self._paths), name=name))
