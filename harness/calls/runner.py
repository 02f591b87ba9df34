"""Making one call, judging it, and finding out why it failed."""

import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...audio.recognisers import Recogniser
from ...audio.support.cache import digest
from ...audio.support.errors import BadlineError
from ...audio.support.memo import Memo
from ...corpora.case import Case, Line, Turn
from ...corpora.clips import ClipRecord
from ...corpora.grid import clip_id
from ...fitness.cause import find_cause
from ...fitness.fairness import assess_fairness
from ...fitness.judge import Judgement, Rules, intent_of
from ...fitness.score import calculate_fitness_score, noise_level
from ...fitness.text.wer import word_error_rate, word_errors
from ...fitness.transcript import Cause, Exchange, Reply
from ..agents.protocol import Agent
from ..records.results import PhoneRecord, Result, TurnResult
from .clip_renderer import AUDIO_FOLDER, Clip, ClipSource, clip_filename
from .conversation import Conversation, converse
from .phone_agent import PhoneAgent
from .phone_call import PhoneCall
from .plan import PlannedCall
from .reporting_check import ReportingCheck
from .script import next_lines

AnyAgent = Agent | PhoneAgent


class _Control(NamedTuple):
    passed: bool | None
    wer: float | None

    @classmethod
    def of(cls, result: Result) -> "_Control":
        return cls(result.passed, result.wer)


class Runner:
    """Several threads may evaluate calls at once. Each result, a control's too, goes to `record` when it is known."""

    def __init__(
        self,
        agent: AnyAgent,
        recogniser: Recogniser | None,
        rules: Rules,
        folder: Path,
        record: Callable[[Result], None],
        reporting: ReportingCheck | None = None,
    ) -> None:
        self._agent = agent
        self._recogniser = recogniser
        self._rules = rules
        self._folder = folder
        self._record = record
        self._controls: Memo[_Control] = Memo()
        self.reporting = reporting or ReportingCheck()
        self._session = uuid.uuid4().hex[:8]  # An endpoint may still hold the state of an earlier run's calls.
        (folder / AUDIO_FOLDER).mkdir(parents=True, exist_ok=True)

    def evaluate(self, call: PlannedCall) -> Result:
        """Make a call, and the controls that give the cause if it fails."""
        return self._explain(call, self._make_for_listening(call))

    def _explain(self, call: PlannedCall, result: Result) -> Result:
        """Record a call that was made, with its cause if it failed and the controls can be made."""
        try:
            if result.failed:
                result.cause = self._cause(call)
        finally:
            self._record(result)
        self.reporting.check(finished=False)
        return result

    def carrying_on(self, earlier: Sequence[Result]) -> Callable[[PlannedCall], Result]:
        """`evaluate` for a job that was stopped. Its controls stand, and its unexplained failures get only theirs."""
        for control in (result for result in earlier if result.control):
            self._controls.get(control.id, partial(_Control.of, control))
        unexplained = {result.id: place for place, result in enumerate(earlier) if result.cause == "unknown"}

        def settle(call: PlannedCall) -> Result:
            if call.id in unexplained:  # To make it again would give a failure a second chance.
                return self._explain(call, earlier[unexplained[call.id]])
            return self.evaluate(call)

        return settle

    def call_once(self, call: PlannedCall, control: bool = False) -> Result:
        """Exactly one call to the agent, for a job that has a budget."""
        result = self._make(call) if control else self._make_for_listening(call)
        result.control = control
        self._record(result)
        self.reporting.check(finished=False)
        return result

    def try_out(self, call: PlannedCall) -> Result:
        """One call that is not recorded, for a job that only wants to know how it goes."""
        result = self._make(call)
        self.reporting.check(finished=False)
        return result

    def improvise(self, name: str, next_line: Callable[[str | None], str | None]) -> tuple[Case, Result]:
        """A control call in text, whose every line is chosen from the reply before it. None hangs up."""
        assert not isinstance(self._agent, PhoneAgent)
        started, turns = time.monotonic(), list[Turn]()

        def script(last_reply: Callable[[], Reply]) -> Iterator[tuple[str, int, Line]]:
            while text := next_line(last_reply().text if turns else None):
                turns.append(Turn(text=text))
                yield f"turn{len(turns)}", len(turns) - 1, turns[-1]

        conversation = converse(self._agent, f"{name}-{self._session}", script, None, None)
        call = PlannedCall(name, Case(id=name, turns=tuple(turns)), None)
        result = self._result(call, conversation, conversation.broken or Judgement("pass"), None, {}, started)
        result.control = True
        self._record(result)
        return call.case, result

    def cut_short(self) -> None:
        """Hang up the phone calls in progress, which could last minutes. They get no result."""
        if isinstance(self._agent, PhoneAgent):
            self._agent.close()

    def _make_for_listening(self, call: PlannedCall) -> Result:
        result = self._make(call)
        if result.failed:
            result.cause = "unknown"  # It stands until controls say more.
            if call.source:
                self._complete_clips(call, call.source, result.clips)
        return result

    def _make(self, call: PlannedCall) -> Result:
        started = time.monotonic()
        clips: dict[str, ClipRecord] = {}

        def clip_of(line: str) -> Clip:
            assert call.source
            clip = call.source.clip(line)
            clips[line] = clip.save(self._folder, f"{AUDIO_FOLDER}/{clip_filename(call.clip, line)}")
            return clip

        return self._result(call, *self._talk(call, clip_of), clips, started)

    def _result(
        self,
        call: PlannedCall,
        conversation: Conversation,
        judgement: Judgement,
        phone: PhoneRecord | None,
        clips: dict[str, ClipRecord],
        started: float,
    ) -> Result:
        case, recipe = call.case, call.recipe
        turns = self._turns(case, conversation, clips)
        fairness = assess_fairness([case.lines[turn.line] for turn in turns], recipe, list(clips.values()))
        result = Result(
            id=call.id,
            clip=call.clip,
            repeat=call.repeat,
            case=case.id,
            **turns[0].model_dump(include={"text", "heard", "reply", "intent", "audio_filepath", "sha256"}),
            wer=_pooled_wer(turns),
            outcome=judgement.outcome,
            reason=judgement.reason,
            fault=judgement.fault,
            failed_line=turns[-1].line if conversation.unanswered else judgement.line,
            fair=fairness.fair,
            unfair_reasons=fairness.unfair_reasons,
            mild=fairness.mild,
            known_failure=call.known_failure,
            recipe=recipe,
            tags=case.tags,
            turns=turns,
            clips=clips,
            phone=phone,
            seconds=round(time.monotonic() - started, 3),
        )
        if result.fair and result.judged:
            result.fitness = calculate_fitness_score(case.text, noise_level(recipe and recipe.snr_db), result.failed)
        return result

    def _talk(
        self, call: PlannedCall, clip_of: Callable[[str], Clip]
    ) -> tuple[Conversation, Judgement, PhoneRecord | None]:
        case, rules = call.case, self._rules
        if isinstance(self._agent, PhoneAgent):
            assert call.recipe
            by_phone = PhoneCall(self._agent, case, rules)
            conversation, judgement = by_phone.make(call.recipe, clip_of, self.reporting)
            return conversation, judgement, by_phone.save(self._folder, f"{AUDIO_FOLDER}/{call.id}.call.wav", judgement)
        sound_of = (lambda line: clip_of(line).sound) if call.source else None

        def script(last_reply: Callable[[], Reply]) -> Iterator[tuple[str, int, Line]]:
            return ((name, turn, case.lines[name]) for name, turn in next_lines(case, rules, last_reply))

        conversation = converse(self._agent, f"{call.id}-{self._session}", script, sound_of, self._recogniser)
        return conversation, conversation.broken or self.reporting.judge(case, conversation.exchanges, rules), None

    def _turns(self, case: Case, conversation: Conversation, clips: dict[str, ClipRecord]) -> list[TurnResult]:
        def turn(name: str, heard: str | None, exchange: Exchange | None = None) -> TurnResult:
            line, clip, reply = case.lines[name], clips.get(name), exchange.reply if exchange else None
            return TurnResult(
                line=name,
                text=line.text,
                keys=line.keys,
                heard=heard,
                wer=round(word_error_rate(line.text, heard), 4) if line.text and heard is not None else None,
                reply=reply.text if reply else None,
                intent=intent_of(reply, self._rules) if reply else None,
                slots=(reply and reply.slots) or {},
                tool_calls=list((reply and reply.tool_calls) or ()),
                audio_filepath=clip.audio_filepath if clip else None,
                sha256=clip.sha256 if clip else None,
                timing=exchange.timing if exchange else None,
                reported_reply=exchange.reported_text if exchange else None,
            )

        answered = [turn(exchange.line, exchange.heard, exchange) for exchange in conversation.exchanges]
        return [*answered, turn(*conversation.unanswered)] if conversation.unanswered else answered

    def _complete_clips(self, call: PlannedCall, source: ClipSource, clips: dict[str, ClipRecord]) -> None:
        """For `listen` and `keep`: each clip's noise-free twin, and the lines that the call never reached."""
        for name, line in call.case.lines.items():
            if line.keys:
                continue
            with suppress(BadlineError):  # A generated folder still runs where its voice cannot be had.
                if name not in clips:
                    clips[name] = source.clip(name).save(
                        self._folder, f"{AUDIO_FOLDER}/{clip_filename(call.clip, name)}"
                    )
                twin = clips[name]
                if source.recipe != source.recipe.without_noise():
                    clean = source.without_noise().clip(name)
                    twin = clean.save(self._folder, f"{AUDIO_FOLDER}/clean-{clean.record.sha256[:16]}.wav")
                clips[name] = clips[name].model_copy(
                    update={"clean_filepath": twin.audio_filepath, "clean_sha256": twin.sha256}
                )

    def _cause(self, call: PlannedCall) -> Cause:
        plainest = call.source.plainest() if call.source else None

        def as_text() -> bool | None:
            if not self._agent.listens:
                return self._control(call.case, None).passed if call.case.has_text else None
            # It takes no text. But if it reports that it heard every word, plain speech shows as much.
            spoken = self._control(call.case, plainest)
            return spoken.passed if spoken.wer == 0 else None

        return find_cause(
            call.recipe,
            as_text=as_text,
            as_speech=lambda: self._control(call.case, plainest).passed,
            speech_recipe=plainest.recipe if plainest else None,
        )

    def _control(self, case: Case, source: ClipSource | None) -> _Control:
        """The case as plain text or plain speech. Each control is made once."""
        call = control_call(case, source)
        return self._controls.get(call.id, lambda: _Control.of(self.call_once(call, control=True)))


def control_call(case: Case, source: ClipSource | None) -> PlannedCall:
    """Its id depends on the words too, since the rewordings of a case share the case's id."""
    words = digest([line.text for line in case.lines.values()])[:6]
    return PlannedCall(f"{clip_id(case, source.recipe if source else None)}-control-{words}", case, source)


def _pooled_wer(turns: list[TurnResult]) -> float | None:
    counts = [word_errors(turn.text, turn.heard) for turn in turns if turn.text and turn.heard is not None]
    words = sum(words for _, words in counts)
    return round(sum(errors for errors, _ in counts) / words, 4) if words else None
