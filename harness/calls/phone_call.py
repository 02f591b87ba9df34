"""One call to an agent on a phone line, from making its clips to saving its recording."""

import io
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from ...audio.g711 import Pcm
from ...audio.recipe import Recipe
from ...audio.recognisers import at_full_window
from ...audio.support.cache import write_atomically
from ...audio.support.errors import BadlineError
from ...corpora.case import Case
from ...corpora.clips import sha256
from ...fitness.doubt import with_doubt
from ...fitness.judge import Judgement, Rules
from ...fitness.transcript import Exchange, Reply
from ..agents.our_fault import OurFault, our_own_work
from ..agents.protocol import AgentCrash, AgentSilent
from ..records.results import PhoneRecord
from ..telephony.call_leg import CallLog, Utterance
from ..telephony.link import Transferred
from ..telephony.listening import Listening, Report
from ..telephony.playback_queue import RATE
from .clip_renderer import Clip
from .conversation import Conversation
from .phone_agent import PhoneAgent
from .phone_verdict import failure_span, line_fault, transferred_unheard, unless_our_lapse, unless_untried, with_hang_up
from .reporting_check import ReportingCheck
from .script import next_lines
from .utterances import surroundings_of, utterance_of


class _CallEnded(Exception):
    """The agent ended the call, or stalled it."""


class PhoneCall:
    def __init__(self, agent: PhoneAgent, case: Case, rules: Rules) -> None:
        self._agent, self._case, self._rules = agent, case, rules
        self._id = uuid.uuid4()
        self._listening = Listening(case, agent.recogniser)
        self._log: CallLog | None = None
        self._turn_indexes: list[int] = []
        self._fetched: list[Report] = []
        self._conversation = Conversation()

    def make(
        self, recipe: Recipe, clip_of: Callable[[str], Clip], reporting: ReportingCheck
    ) -> tuple[Conversation, Judgement]:
        """Raises BadlineError if the job cannot go on."""
        try:
            self._talk(self._dial(recipe, clip_of))
            verdict = self._agent.between_calls(lambda: self._judge(reporting))
        except Transferred as destination:
            verdict = transferred_unheard(str(destination))
        except AgentCrash as error:
            verdict = Judgement("crash", str(error), "crash")
        except AgentSilent as error:
            verdict = Judgement("silent", str(error), "silent")
        except OurFault as error:
            verdict = Judgement("error", str(error), "error")
        if not (self._conversation.exchanges or self._conversation.unanswered):
            first, _ = next(next_lines(self._case, self._rules, Reply))
            self._conversation.unanswered = first, None
        return self._conversation, unless_our_lapse(verdict, self._log.pacing) if self._log else verdict

    def save(self, folder: Path, relative: str, verdict: Judgement) -> PhoneRecord | None:
        """None if the call was never answered."""
        if (log := self._log) is None:
            return None
        stereo = io.BytesIO()
        soundfile.write(stereo, np.stack([log.caller_lane, log.agent_lane], axis=1), RATE, "PCM_16", format="WAV")
        write_atomically(folder / relative, stereo.getvalue())
        greeting = None
        if verdict.outcome != "pass":
            with suppress(OurFault):
                greeting = self._agent.between_calls(lambda: self._listening.greeting(log))
        return PhoneRecord(
            call_id=log.call_id,
            audio_filepath=relative,
            sha256=sha256(stereo.getvalue()),
            timeline=log.timeline,
            greeting=greeting,
            failure=failure_span(verdict, self._conversation.exchanges, log.timeline),
            pacing=log.pacing,
            recogniser=self._agent.recogniser.name,
            warnings=log.warnings,
        )

    def _dial(self, recipe: Recipe, clip_of: Callable[[str], Clip]) -> dict[str, Utterance]:
        """Every line is made first, so that the agent never waits for a synthesiser."""
        lines = self._case.lines

        def sound() -> tuple[dict[str, Utterance], Pcm]:
            with our_own_work():
                clips = {name: clip_of(name) for name, line in lines.items() if not line.keys}
                spoken = {name: utterance_of(name, line, clips) for name, line in lines.items()}
                return spoken, surroundings_of(self._agent.renderer, recipe, clips.values())

        utterances, surroundings = self._agent.between_calls(sound)
        self._agent.rate.wait()
        self._log = self._agent.line_process.ask("dial", self._id, surroundings, self._case.echo_db)
        return utterances

    def _talk(self, utterances: dict[str, Utterance]) -> None:
        try:
            with suppress(_CallEnded):
                self._follow_script(utterances)
        finally:
            log = self._ask("hang_up")
        if log.set_up_fault:
            raise BadlineError(log.set_up_fault)
        self._fetch_reports(log)

    def _follow_script(self, utterances: dict[str, Utterance]) -> None:
        self._step("hear_start")
        for name, turn in next_lines(self._case, self._rules, self._last_reply, can_overlap=True):
            utterance = utterances[name]
            if utterance.kind == "backchannel":
                self._step("speak", utterance)
                continue
            if utterance.over_seconds is None:
                self._step("hear_out")
            self._fetch_reports(self._latest)
            self._turn_indexes.append(turn)
            self._step("speak", utterance)
            self._step("hear_start")
        self._step("hear_out")
        if any(expect.hangs_up is not None for expect in self._case.expectations):
            self._step("wait_for_hang_up")

    def _last_reply(self) -> Reply:
        self._step("hear_out")
        self._log = self._agent.line_process.ask("listen", self._id)
        self._fetch_reports(self._latest)
        return self._exchange(len(self._turn_indexes) - 1, self._listening).reply

    def _judge(self, reporting: ReportingCheck) -> Judgement:
        case, log = self._case, self._latest
        exchanges = [self._exchange(index, self._listening) for index in range(len(log.timeline.turns))]
        if log.stall == "silence":
            unanswered = exchanges.pop()
            self._conversation.unanswered = unanswered.line, unanswered.heard
        self._conversation.exchanges = exchanges
        if fault := line_fault(log, self._agent.timeout):
            return fault

        def listen_again() -> list[str]:
            exact = at_full_window(self._agent.recogniser)
            listening = Listening(case, exact) if exact else self._listening
            return [self._exchange(index, listening).reply.text for index in range(len(exchanges))]

        verdict = reporting.judge(case, exchanges, self._rules)
        verdict = with_doubt(verdict, case, exchanges, self._rules, listen_again)
        return unless_untried(with_hang_up(verdict, case, exchanges, log.timeline), case, log.timeline)

    def _exchange(self, index: int, listening: Listening) -> Exchange:
        log = self._latest
        return listening.exchange(log, index, self._turn_indexes[index], [*log.reports, *self._fetched])

    def _fetch_reports(self, log: CallLog) -> None:
        """Those that are new belong to the last line that was said."""
        if self._agent.report_url:
            at = log.timeline.turns[-1].start if log.timeline.turns else -1
            self._fetched += [(at, new) for new in self._agent.report_url.fetch(log.call_id)[len(self._fetched) :]]

    @property
    def _latest(self) -> CallLog:
        assert self._log
        return self._log

    def _step(self, action: str, *arguments: Any) -> CallLog:
        if (log := self._ask(action, *arguments)).is_over:
            raise _CallEnded
        return log

    def _ask(self, action: str, *arguments: Any) -> CallLog:
        self._log = self._agent.line_process.ask("step", self._id, action, *arguments)
        return self._latest
