"""What passes between the server's threads and the module's own."""

from queue import SimpleQueue
from typing import Literal

from google.protobuf.message import Message as Protobuf

Code = Literal["ABORTED", "INVALID_ARGUMENT", "RESOURCE_EXHAUSTED", "UNAUTHENTICATED", "UNAVAILABLE"]


class RefusalError(Exception):
    """Ends a call with a gRPC status."""

    def __init__(self, cause: str, code: Code = "INVALID_ARGUMENT") -> None:
        super().__init__(cause)
        self.code = code

    @property
    def is_malformed(self) -> bool:
        return self.code not in ("ABORTED", "UNAVAILABLE")


class Call:
    """Any thread may answer it, and the first answer counts."""

    def __init__(self, request: Protobuf) -> None:
        self.request = request
        self.is_open = True
        self._answers: SimpleQueue[Protobuf | RefusalError] = SimpleQueue()

    def answer(self, answer: Protobuf | RefusalError) -> None:
        self.is_open = False
        self._answers.put(answer)

    def hang_up(self) -> None:
        self.answer(RefusalError("The call was cut short. Repeat it.", "UNAVAILABLE"))

    def await_reply(self) -> Protobuf:
        answer = self._answers.get()
        if isinstance(answer, RefusalError):
            raise answer
        return answer
