"""The agent's end of a Twilio media stream."""

import asyncio
import base64
import json
from typing import Any, Literal

import numpy as np
from websockets.asyncio.server import ServerConnection

from ...audio.g711 import Pcm, decode_mu_law, encode_mu_law
from ...fitness.transcript import Reply
from ..telephony.side_channel import REPORT_PREFIX

KEYS = frozenset("0123456789*#ABCD")
IDLE_SECONDS = 30

Event = tuple[Literal["media"], Pcm] | tuple[Literal["start", "dtmf", "mark"], str]
"""With the samples, the call's id, the key, or the name of the mark that has been played."""


class BadStream(Exception):
    """The caller broke the protocol. The message quotes nothing that it sent."""


class HungUp(Exception):
    pass


class MediaStream:
    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._sid: str | None = None

    async def receive(self) -> Event:
        """The start comes first, and once. Events of no concern to an agent are passed over."""
        while True:
            try:
                async with asyncio.timeout(IDLE_SECONDS):
                    message = await self._socket.recv()
                if event := self._read(json.loads(message)):
                    return event
            except TimeoutError:
                raise BadStream(f"The caller sent nothing for {IDLE_SECONDS} s.") from None
            except (ValueError, RecursionError):
                raise BadStream("The caller sent a message that is not JSON, or audio that is not base64.") from None

    async def play(self, samples: Pcm) -> None:
        """In one message, so that no part of it can follow a `clear`."""
        await self._send("media", media={"payload": base64.b64encode(encode_mu_law(samples).tobytes()).decode()})

    async def mark(self, name: str) -> None:
        await self._send("mark", mark={"name": name})

    async def clear(self) -> None:
        await self._send("clear")

    async def report(self, heard: str, reply: Reply) -> None:
        """A part that the agent did not report is left out, since an empty one would be a claim."""
        parts = {"heard": heard, **reply.model_dump(include={"text", "slots", "tool_calls"})}
        parts = {name: part for name, part in parts.items() if part is not None}
        if reply.reports_intent:
            parts["intent"] = reply.intent
        await self.mark(REPORT_PREFIX + json.dumps(parts))

    def _read(self, message: Any) -> Event | None:
        match message:
            case {"event": "stop"}:
                raise HungUp
            case {"event": "start", "start": {"streamSid": str(sid), "callSid": str(call_id)}} if self._sid is None:
                self._sid = sid
                return "start", call_id
            case {"event": "media" | "dtmf" | "mark" as event} if self._sid is None:
                raise BadStream(f'The caller sent "{event}" before "start".')
            case {"event": "media", "media": {"payload": str(payload)}}:
                return "media", decode_mu_law(np.frombuffer(base64.b64decode(payload, validate=True), np.uint8))
            case {"event": "dtmf", "dtmf": {"digit": str(key)}} if key in KEYS:
                return "dtmf", key
            case {"event": "mark", "mark": {"name": str(name)}}:
                return "mark", name
            case {"event": "start" | "media" | "dtmf" | "mark" as event}:
                raise BadStream(f'The caller sent a "{event}" message that Twilio would not send.')
            case {"event": str()}:
                return None
        raise BadStream('The caller sent a message with no "event".')

    async def _send(self, event: str, **fields: Any) -> None:
        await self._socket.send(json.dumps({"event": event, "streamSid": self._sid, **fields}))
