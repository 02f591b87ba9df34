"""The agent's side of one call: one task listens all the time, and another answers."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass
from itertools import count

from ...audio.recognisers import Recogniser
from ...audio.sound import Sound
from ..agents.protocol import EMPTY_REPLY, AgentSilent, CallerInput
from ..config.options import ServeSettings
from ..telephony.playback_queue import RATE
from .agent_thread import AgentThread
from .caller_turns import CallerTurns
from .media_stream import MediaStream
from .speaker import Speaker
from .turn_detection import TurnDetector


@dataclass(frozen=True)
class ServedTurn:
    """Its texts are as they came, and need care before they are printed."""

    call: int
    """Calls are counted from 1."""
    heard: str | None = None
    """The words or keys. None for a fault outside any turn."""
    reply: str | None = None
    fault: str | None = None


@dataclass(frozen=True)
class Pipeline:
    """What all calls share."""

    recogniser: Recogniser
    speaker: Speaker
    settings: ServeSettings
    on_turn: Callable[[ServedTurn], None]


class ServedCall:
    def __init__(self, number: int, stream: MediaStream, agent: AgentThread, pipeline: Pipeline) -> None:
        self._number, self._stream, self._agent, self._pipeline = number, stream, agent, pipeline
        self._turns = CallerTurns()
        self._turns_changed = asyncio.Event()
        self._marks = (f"reply {index}" for index in count())
        self._playing: str | None = None
        """The mark whose echo will say that the reply has been heard to its end."""
        self._unfinished = ""
        self.unanswered: str | None = None

    async def run(self) -> None:
        """Raises whatever ends the call."""
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._converse())]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _listen(self) -> None:
        settings = self._pipeline.settings
        detector = await asyncio.to_thread(TurnDetector, settings.end_of_turn)
        while True:
            event = await self._stream.receive()
            is_deaf = self._playing is not None and not settings.barge_in
            match event:
                case "media", samples:
                    utterances = await asyncio.to_thread(detector.feed, samples, is_deaf)
                    self._turns.hear(len(samples), utterances, detector.is_speaking)
                case "dtmf", key if not is_deaf:
                    self._turns.press(key)
                case "mark", mark if mark == self._playing:
                    self._playing, self._unfinished = None, ""
            self._turns_changed.set()
            if self._playing and self._turns.is_callers and settings.barge_in:
                self._playing = None
                await self._stream.clear()

    async def _converse(self) -> None:
        await self._say(self._pipeline.settings.greeting)
        try:
            await self._agent.open_call()
            while True:
                await self._answer(await self._next_turn())
        except AgentSilent as silence:  # An agent that overran was stopped, and the call's state went with it.
            self._tell(fault=str(silence))

    async def _next_turn(self) -> CallerInput:
        while True:
            self._turns_changed.clear()
            if (turn := self._turns.next_turn) is None:
                await self._turns_changed.wait()
                continue
            if isinstance(turn, str):
                given = CallerInput(text=turn, keys=turn)
            else:
                given = CallerInput(
                    text=await asyncio.to_thread(self._pipeline.recogniser.transcribe, Sound.from_pcm16(turn, RATE))
                )
            if self._turns.next_turn is turn:  # If not, the caller went on, and it is all one turn.
                self._turns.take()
                return given

    async def _answer(self, turn: CallerInput) -> None:
        self.unanswered = turn.text
        if not turn.text:  # It was only noise, so whatever it cut short is said again.
            self._tell()
            return await self._say(self._unfinished)
        try:
            reply = await self._agent.answer(turn)
        except AgentSilent as silence:
            if str(silence) != EMPTY_REPLY:
                raise
            self._unfinished = ""
            return self._tell(fault=EMPTY_REPLY)
        self._tell(reply=reply.text)
        await self._stream.report(turn.text, reply)
        await self._say(reply.text)

    async def _say(self, text: str) -> None:
        mark, has_begun, self._unfinished = next(self._marks), False, text
        async with aclosing(self._pipeline.speaker.say(text)) as pieces:
            async for piece in pieces:
                if self._playing != mark if has_begun else self._turns.is_callers:
                    return
                if len(piece):
                    self._playing, has_begun = mark, True
                    await self._stream.play(piece)
        if has_begun:
            await self._stream.mark(mark)

    def _tell(self, reply: str | None = None, fault: str | None = None) -> None:
        self._pipeline.on_turn(ServedTurn(self._number, self.unanswered, reply, fault))
        self.unanswered = None
