"""Playing the caller's side of one call, to an agent that answers turn by turn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ...audio.recognisers import Recogniser
from ...audio.sound import Sound
from ...corpora.case import Line
from ...fitness.judge import Judgement
from ...fitness.transcript import Exchange, Reply
from ..agents.our_fault import OurFault, our_own_work
from ..agents.protocol import EMPTY_REPLY, Agent, AgentCrash, AgentSilent, Call, CallerInput

Script = Callable[[Callable[[], Reply]], Iterator[tuple[str, int, Line]]]
"""Given a way to get the last reply: each line, after its name and the index of its turn."""


@dataclass
class Conversation:
    exchanges: list[Exchange] = field(default_factory=list)
    unanswered: tuple[str, str | None] | None = None
    """The line, and what was heard of it, at which the call broke off."""
    broken: Judgement | None = None


def converse(
    agent: Agent,
    call_id: str,
    script: Script,
    sound_of: Callable[[str], Sound] | None,
    recogniser: Recogniser | None,
) -> Conversation:
    """`sound_of` gives a line's sound by name. Without it, the agent gets the plain text."""
    conversation = Conversation()
    call = None
    try:
        for name, turn, line in script(lambda: conversation.exchanges[-1].reply):
            conversation.unanswered = name, None
            given = (
                CallerInput(text=line.keys, keys=line.keys)
                if line.keys
                else _speak(name, line.text, sound_of, recogniser)
            )
            heard = None if line.keys or given.sound else given.text
            conversation.unanswered = name, heard
            call = call or agent.open_call(call_id)
            reply = _reply_to(line, given, call)
            conversation.exchanges.append(
                Exchange(name, turn, line.text, reply.heard if heard is None else heard, reply)
            )
            conversation.unanswered = None
    except AgentCrash as error:
        conversation.broken = Judgement("crash", str(error), "crash")
    except AgentSilent as error:
        conversation.broken = Judgement("silent", str(error), "silent")
    except OurFault as error:
        conversation.broken = Judgement("error", str(error), "error")
    finally:
        if call:
            call.hang_up()
    return conversation


def _reply_to(line: Line, given: CallerInput, call: Call) -> Reply:
    """An empty answer is a fault only when the caller said something."""
    try:
        return call.answer(given)
    except AgentSilent as error:
        if line.silence_seconds and str(error) == EMPTY_REPLY:
            return Reply()
        raise


def _speak(name: str, text: str, sound_of: Callable[[str], Sound] | None, recogniser: Recogniser | None) -> CallerInput:
    if sound_of is None:
        return CallerInput(text=text)
    with our_own_work():
        sound = sound_of(name)
        return CallerInput(text=recogniser.transcribe(sound)) if recogniser else CallerInput(sound=sound)
