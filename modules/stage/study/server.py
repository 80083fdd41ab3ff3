"""Serves the participant's page and the assistant's, each with its own sockets and its own token."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from websockets.asyncio.server import ServerConnection

from kinesync.bus.tally import Losses
from kinesync.study.conductor import Conductor

from ..access import DEFAULT_PORT, Access
from ..files import read_bundle
from ..sites import Handler, Site, SiteServer
from .desk import attend, obey_assistant, obey_participant
from .relay import Relay

STUDY_PORT = DEFAULT_PORT + 1
"""Apart from the stage's, so that a page left open by a run does not become a participant's."""

_ASSISTANT = "/assistant/"
"""The participant's page has the bare address, so no shortening of their link leads here."""


class StudyServer(SiteServer):
    def __init__(
        self,
        conductor: Conductor,
        port: int | None,
        *,
        participant: Access,
        assistant: Access,
        devices: Mapping[str, bool],
        has_tracker: bool,
    ) -> None:
        """`devices` are those that the participant's page offers, each with whether it is needed."""
        self._conductor, self._devices = conductor, dict(devices)
        self._open = Counter[str]()
        """The participant's sockets, by name."""
        relay = Relay(lambda: conductor.stage, has_tracker=has_tracker)
        participants: dict[str, Handler] = {
            "study": partial(
                attend, describe=self._for_participant, obey=partial(obey_participant, conductor)
            ),
            "live": relay.take_part,
            "sound": relay.sound,
            "camera": relay.camera,
            "microphone": relay.microphone,
        }
        assistants: dict[str, Handler] = {
            "study": partial(attend, describe=self._for_assistant, obey=partial(obey_assistant, conductor)),
            "live": relay.watch,
            "sound": relay.sound,
        }
        counted = {name: partial(self._count, name, handler) for name, handler in participants.items()}
        sites = {
            "/": Site(participant, _bundle_for("participant"), counted, relay.avatar),
            _ASSISTANT: Site(assistant, _bundle_for("assistant"), assistants, relay.avatar),
        }
        listener = participant.listen(port, STUDY_PORT if port is None else None)
        port = listener.getsockname()[1]
        self.participant_url, self.assistant_url = participant.link(port), assistant.link(port, _ASSISTANT)
        super().__init__(sites, listener, Losses())

    async def _count(self, name: str, handler: Handler, page: ServerConnection) -> None:
        self._open[name] += 1
        try:
            await handler(page)
        finally:
            self._open[name] -= 1

    def _for_participant(self) -> dict[str, Any]:
        return {**self._conductor.participant_view(), "devices": self._devices}

    def _for_assistant(self) -> dict[str, Any]:
        view = self._conductor.assistant_view()
        if (step := view["visit"] and view["visit"]["step"]) and step["kind"] == "block":
            step["text"] = ""  # A condition's own instructions would tell which it is.
        return {
            **view,
            "link": self.participant_url,
            "pages": self._open["study"],
            "devices": {
                device: self._open[device] > 0
                for device, is_needed in self._devices.items()
                if is_needed or self._open[device]
            },
        }


def _bundle_for(role: str) -> dict[str, bytes]:
    """The stage's page, with this role's layer in it."""
    files = read_bundle()
    layer = f'<body data-study="{role}">'.encode() + files[f"{role}.html"]
    return files | {"index.html": files["index.html"].replace(b"<body>", layer, 1)}
