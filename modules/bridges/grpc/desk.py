"""Answers the program's calls, on the module's own thread."""

import math
import secrets
from functools import partial

from google.protobuf.message import Message as Protobuf

from kinesync import Module
from kinesync.messages import Message
from kinesync.v1.gateway_pb2 import (
    JoinReply,
    JoinRequest,
    LeaveReply,
    LeaveRequest,
    PublishRequest,
    ReceiveReply,
    ReceiveRequest,
    ReportReply,
    ReportRequest,
)

from .calls import Call, RefusalError
from .journal import Journal
from .mailbox import Mailbox
from .publisher import Publisher

_LONGEST_WAIT = 1.0
"""Seconds. A waiting program has to call again this often, which is how a cut link shows."""
_LONGEST_SESSION = 64
_LONGEST_TEXT = 300


class Desk:
    def __init__(self, module: Module, journal: Journal) -> None:
        self.last_heard = -math.inf
        self._module, self._journal = module, journal
        self._mailbox, self._publisher = Mailbox(journal, module.losses), Publisher(module, journal)
        self._seed = int(module.rng.integers(2**31))
        self._sources: set[str] = set()
        self._waiting: tuple[Call, ReceiveRequest] | None = None
        self._publisher.restate()

    @property
    def problem(self) -> str:
        """As the program reports it."""
        return self._journal.recall("problem")

    def deliver(self, input: str, message: Message) -> None:
        self._sources.add(message.envelope.source)
        self._mailbox.put(input, message, self._module.now)
        self._hand_over()
        self._journal.commit()

    def skip_stale(self) -> None:
        self._mailbox.skip_stale(self._module.now)

    def serve(self, call: Call) -> None:
        if not call.is_open:  # Its caller gave up, and may have repeated it since.
            return
        try:
            reply = self._reply_to(call)
        except RefusalError as refusal:
            call.answer(refusal)
            return
        self._journal.commit()
        if reply is not None:
            call.answer(reply)

    def _reply_to(self, call: Call) -> Protobuf | None:
        request, now = call.request, self._module.now
        match request:
            case JoinRequest():
                return self._join(request)
            case ReceiveRequest():
                self._admit(request.session)
                self._receive(call, request)
            case PublishRequest():
                self._admit(request.session)
                reply = self._publisher.publish(request)
                reply.now = now
                return reply
            case ReportRequest():
                self._admit(request.session)
                self._journal.note("problem", _printable(request.problem))
                return ReportReply(now=now)
            case LeaveRequest():
                self._admit(request.session)
                self._end_wait()
                self._mailbox.acknowledge(request.receipt)
                self._mailbox.take_back()
                self.last_heard = -math.inf
                return LeaveReply()
        return None

    def _join(self, request: JoinRequest) -> JoinReply:
        """The newest program wins, so that one which restarts never waits for its dead self to time out."""
        module, session = self._module, secrets.token_hex(16)
        who = f"'{_printable(request.program)}'" if request.program else "A program"
        module.log.info(
            "%s has joined as '%s'%s.", who, module.name, ", in place of another" * module.available
        )
        self._end_wait()
        self._journal.note("session", session)
        self._journal.note("problem", "")
        self._mailbox.begin_again()
        self._publisher.begin_again()
        self.last_heard = module.now
        reply = JoinReply(session=session, now=module.now, name=module.name, seed=self._seed)
        reply.settings.update(module.settings.program)
        return reply

    def _admit(self, session: str) -> None:
        if not 0 < len(session) <= _LONGEST_SESSION:
            raise RefusalError("Call Join first, and put its 'session' into every other call.")
        if not self._journal.recall("session"):  # It joined an earlier run, and has waited for this one.
            self._journal.note("session", session)
        if session != self._journal.recall("session"):
            raise RefusalError(f"Another program has joined as '{self._module.name}'.", "ABORTED")
        self.last_heard = self._module.now

    def _receive(self, call: Call, request: ReceiveRequest) -> None:
        wait = request.wait if request.HasField("wait") else _LONGEST_WAIT
        if not wait >= 0:
            raise RefusalError(f"'wait' cannot be {wait}. Give seconds, from 0 to 1.")
        self._end_wait()
        self._mailbox.acknowledge(request.receipt)
        self._waiting = (call, request)
        self._hand_over()
        if self._waiting:
            self._module.at(self._module.now + min(wait, _LONGEST_WAIT), partial(self._time_out, call))

    def _hand_over(self) -> None:
        if self._waiting:
            call, request = self._waiting
            if call.is_open and (reply := self._mailbox.hand_over(request.most or 1, self._module.now)):
                self._end_wait(reply)

    def _time_out(self, call: Call) -> None:
        if self._waiting and self._waiting[0] is call:
            self._end_wait()

    def _end_wait(self, reply: ReceiveReply | None = None) -> None:
        if not self._waiting:
            return
        (call, request), self._waiting = self._waiting, None
        reply = reply or ReceiveReply(receipt=request.receipt[:_LONGEST_SESSION])
        reply.now = self._module.now
        reply.unheard.extend(sorted(source for source in self._sources if not self._module.hears(source)))
        self._journal.commit()
        if call.is_open:
            self.last_heard = reply.now
        call.answer(reply)


def _printable(text: str) -> str:
    """Fit for one line of a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:_LONGEST_TEXT]).strip()
