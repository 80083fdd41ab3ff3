"""The socket `study`: what the conductor shows each page, and what each may tell it.

`web/src/study/protocol.ts` describes both directions.
"""

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from typing import Any

from websockets.asyncio.server import ServerConnection

from kinesync import KinesyncError
from kinesync.study.conductor import Conductor

from ..wire import encode
from .relay import read_request

_GLANCE = 0.2
"""Seconds between looks for a change."""
_UNKNOWN = "this page cannot ask for that."


async def attend(
    page: ServerConnection,
    describe: Callable[[], Mapping[str, Any]],
    obey: Callable[[dict[str, Any]], list[str] | None],
) -> None:
    """Send the view whenever it changes, and with the reply to each request, which is on the disk by then."""
    shown, reply = None, None
    while True:
        # The conductor waits for the disk, which must not hold up anybody's pictures.
        view = await asyncio.to_thread(describe)
        if reply or view != shown:
            await page.send(encode({"view": view, "reply": reply}))
        shown, reply = view, None
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_GLANCE):
                request = await page.recv()
            reply = await asyncio.to_thread(_reply, read_request(request), obey)


def obey_participant(conductor: Conductor, asked: dict[str, Any]) -> None:
    match asked:
        case {"do": "answer", "token": str(token), "item": int(item), "answer": answer}:
            conductor.answer(token, item, answer)
        case {"do": "goOn", "token": str(token)}:
            conductor.go_on(token)
        case _:
            raise KinesyncError(_UNKNOWN)


def obey_assistant(conductor: Conductor, asked: dict[str, Any]) -> list[str] | None:
    on_visit = {
        "begin": conductor.begin_visit,
        "resume": conductor.resume_visit,
        "putAside": conductor.put_aside,
        "end": conductor.end_visit,
        "delete": conductor.delete,
    }
    on_step = {
        "start": conductor.start_block,
        "beginNow": conductor.begin_now,
        "stop": conductor.stop_block,
        "skip": conductor.skip,
    }
    match asked:
        case {"do": str(deed), "participant": str(participant)} if deed in on_visit:
            on_visit[deed](participant)
        case {"do": str(deed), "token": str(token)} if deed in on_step:
            on_step[deed](token)
        case {"do": "note", "participant": str(participant), "text": str(text)}:
            conductor.note(participant, text)
        case {"do": "warn", "participant": str(participant)}:
            return conductor.deletion_warnings(participant)
        case _:
            raise KinesyncError(_UNKNOWN)
    return None


def _reply(asked: dict[str, Any], obey: Callable[[dict[str, Any]], list[str] | None]) -> dict[str, Any]:
    """A problem leaves out its file, whose name may say what is compared."""
    try:
        return {"problem": "", "warnings": obey(asked) or []}
    except KinesyncError as error:
        return {"problem": error.cause.encode(errors="replace").decode(), "warnings": []}
