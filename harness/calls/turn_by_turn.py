"""The line to an agent that answers turn by turn."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ...audio.recognisers import Recogniser
from ...corpora.case import Line
from ...fitness.transcript import Exchange, Reply, Utterance
from ..agents.our_fault import our_own_work
from ..agents.protocol import EMPTY_REPLY, Agent, AgentSilent, Call, CallerInput
from .call_clips import CallClips


class TurnByTurnLine:
    """Without `clips` the agent gets the plain text or its `transcripts`, and without a `recogniser` the sound."""

    is_live = False

    def __init__(
        self,
        agent: Agent,
        call_id: str,
        clips: CallClips | None,
        recogniser: Recogniser | None,
        transcripts: Mapping[str, str] | None = None,
    ) -> None:
        self._transcripts = transcripts or {}
        self._agent, self._id, self._clips, self._recogniser = agent, call_id, clips, recogniser
        self._call: Call | None = None
        self.exchanges: list[Exchange] = []
        self.unanswered: tuple[str, str | None] | None = None

    @contextmanager
    def connected(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._call:
                self._call.hang_up()

    def greeting(self) -> str:
        return ""

    def reply(self, index: int = -1) -> Reply:
        return self.exchanges[index].reply

    def say(self, utterance: Utterance) -> None:
        name, turn, line = utterance
        self.unanswered = name, None
        given = self._as_given(name, line)
        heard = None if line.keys or given.sound else given.text
        self.unanswered = name, heard
        self._call = self._call or self._agent.open_call(self._id)
        try:
            reply = self._call.answer(given)
        except AgentSilent as error:  # An empty answer is a fault only when the caller said something.
            if not (line.silence_seconds and str(error) == EMPTY_REPLY):
                raise
            reply = Reply()
        self.exchanges.append(Exchange(name, turn, line.text, reply.heard if heard is None else heard, reply))
        self.unanswered = None

    def _as_given(self, name: str, line: Line) -> CallerInput:
        if line.keys:
            return CallerInput(line.keys, keys=line.keys, key_hold_ms=line.key_hold_ms, key_gap_ms=line.key_gap_ms)
        if not self._clips:
            return CallerInput(self._transcripts.get(name, line.text))
        with our_own_work():
            sound, _ = self._clips.play(name, line)
            return (
                CallerInput(text=self._recogniser.transcribe(sound)) if self._recogniser else CallerInput(sound=sound)
            )
