"""The participant's place in a block's world."""

from typing import Any

_NAME = "Guest"


class Seat:
    """Lets the participant in with no form, as one visitor however many pages they have open.

    The first page holds it until it closes, or until another is used. The secret never leaves the server.
    """

    def __init__(self, *, has_tracker: bool) -> None:
        self.secret = ""
        self._has_tracker = has_tracker
        self._holder: object = None

    def follow(self, page: object, visit: dict[str, Any]) -> dict[str, Any] | None:
        """What to ask of the world for a page, now that it has been told of its `visit`."""
        if you := visit["you"]:
            self.secret = you["secret"]
            return None
        if self._holder not in (None, page):
            return None
        self._holder = page
        if self.secret and visit["refusal"] != "expired":
            return {"resume": self.secret}
        self.secret = ""
        if not self._has_tracker:
            return {"join": _NAME}
        return {"join": _NAME, "tracked": visit["unclaimed"][0]} if visit["unclaimed"] else None

    def hand_to(self, page: object) -> None:
        if self.secret:  # Until then, a second page would come in as a second visitor.
            self._holder = page

    def release(self, page: object) -> None:
        if self._holder is page:
            self._holder = None
