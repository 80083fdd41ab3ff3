"""Who is in the world: the listeners on their seats, and the visitors, of whom one speaks."""

from kinesync.messages import Occupancy, Presence


class Roll:
    def __init__(self, awaited: str) -> None:
        self.awaited = awaited
        """The speaker from before a restart, until the world has said whether they are still there."""
        self._anonymous: set[str] = set()
        self._visitors: dict[str, Presence.Kind] = {}
        """In the order of their coming."""
        self._seated: dict[str, str] = {}

    def note(self, presence: Presence) -> None:
        body = presence.body
        if body == self.awaited:
            self.awaited = ""
        if presence.status == Presence.STATUS_GONE:
            self._anonymous.discard(body)
            self._visitors.pop(body, None)
        elif presence.kind != Presence.KIND_AGENT:
            self._visitors[body] = presence.kind
        elif presence.anonymous:
            self._anonymous.add(body)

    def note_seat(self, seat: Occupancy) -> None:
        self._seated[seat.body] = seat.sitter if seat.state == Occupancy.STATE_OCCUPIED else ""

    def listeners(self) -> dict[str, str]:
        """By seat."""
        return {seat: body for seat, body in self._seated.items() if body in self._anonymous}

    def is_person(self, body: str) -> bool:
        return self._visitors.get(body) == Presence.KIND_PERSON

    def speaker(self, so_far: str) -> str:
        """The first person, or else the first simulated visitor. Nobody displaces one of their own kind."""
        return max(self._visitors, key=lambda body: (self.is_person(body), body == so_far), default="")
