"""The messages between Earmark and a host: JSON and raw arrays, never pickles.

A message is MAGIC, the header's length in four bytes, the header, then each array's bytes.
"""

from __future__ import annotations

import json
import math
import struct
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

VERSION = 1
MAGIC = b"\x00EARMARK"

_LENGTH = struct.Struct("<I")
_SAMPLE = np.dtype("<f4")


class ProtocolError(Exception):
    pass


class Message(NamedTuple):
    body: dict[str, Any]
    arrays: Sequence[NDArray[np.float32]] = ()


def encode(message: Message) -> bytes:
    arrays = [np.asarray(array, dtype=_SAMPLE) for array in message.arrays]
    header = {"version": VERSION, "body": message.body, "shapes": [a.shape for a in arrays]}
    text = json.dumps(header).encode()
    return b"".join([MAGIC, _LENGTH.pack(len(text)), text, *(a.tobytes() for a in arrays)])


def read(stream: IO[bytes]) -> Message:
    """The next message. Raises EOFError if the other side has gone."""
    # An interpreter can print while it starts, before the host has taken its output over.
    window = _exactly(stream, len(MAGIC))
    while window != MAGIC:
        window = window[1:] + _exactly(stream, 1)
    (length,) = _LENGTH.unpack(_exactly(stream, _LENGTH.size))
    try:
        header = json.loads(_exactly(stream, length))
        if header["version"] != VERSION:
            raise ProtocolError(f"it speaks protocol {header['version']}, not {VERSION}")
        return Message(header["body"], [_array(stream, shape) for shape in header["shapes"]])
    except (KeyError, TypeError, ValueError) as error:
        raise ProtocolError(f"its message is garbled ({error})") from error


def _array(stream: IO[bytes], shape: list[int]) -> NDArray[np.float32]:
    data = _exactly(stream, math.prod(shape) * _SAMPLE.itemsize)
    return np.frombuffer(data, _SAMPLE).reshape(shape).astype(np.float32)


def _exactly(stream: IO[bytes], count: int) -> bytes:
    data = stream.read(count)
    if len(data) < count:
        raise EOFError
    return data
