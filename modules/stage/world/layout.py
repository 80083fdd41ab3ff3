"""A `Scene` as the `Layout` that `web/src/world/protocol.ts` describes."""

import base64
from typing import Any

from kinesync.messages import Position, Scene, Spot

from ..wire import number


def layout(scene: Scene) -> dict[str, Any]:
    unused = {"body"} if scene.HasField("court") else {"body", "court"}
    return {name: value for name, value in _fields(scene).items() if name not in unused}


def data_url(image: bytes) -> str:
    kind = "png" if image.startswith(b"\x89PNG") else "webp" if image.startswith(b"RIFF") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def _fields(part: Any) -> dict[str, Any]:
    fields = (field for field in part.DESCRIPTOR.fields if field.name != "envelope")
    return {field.json_name: _value(getattr(part, field.name)) for field in fields}


def _value(value: Any) -> Any:
    match value:
        case str():
            return value
        case float():
            return number(value) or 0
        case bytes():
            return data_url(value) if value else None
        case Spot():
            return _value([value.x, value.z])
        case Position():
            return _value([value.x, value.y, value.z])
    return _fields(value) if hasattr(value, "DESCRIPTOR") else [_value(each) for each in value]
