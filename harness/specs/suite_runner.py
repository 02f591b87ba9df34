"""Putting tests to an agent made from its source, on text and in sound."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from ...audio.recognisers import Recogniser
from ...audio.support.cache import digest
from ...corpora.case import Case
from ..agents.call_rate import CallRate, RateLimited
from ..calls.clip_renderer import ClipRenderer
from ..calls.opening import rules_of
from ..calls.parallel import Progress, as_finished
from ..calls.plan import PlannedCall, grid_calls, text_calls
from ..calls.reporting_check import ReportingCheck
from ..calls.runner import Runner
from ..config.settings import Settings
from ..records.journal import Replay
from ..records.results import Result
from .agent_source import AgentSource, Trial


class SuiteRunner:
    def __init__(
        self,
        settings: Settings,
        renderer: ClipRenderer,
        recogniser: Recogniser | None,
        scratch: Path,
        replay: Replay,
        progress: Progress | None,
    ) -> None:
        self._settings = settings
        self._renderer = renderer
        self._recogniser = recogniser
        self._scratch = scratch
        self._replay = replay
        self._progress = progress
        self._rate = CallRate(settings.calls_per_minute)

    def on_text(self, cases: Sequence[Case]) -> list[PlannedCall]:
        return text_calls(cases)

    def in_noise(self, cases: Sequence[Case]) -> list[PlannedCall]:
        return list(grid_calls(list(cases), self._settings, self._renderer)) if self._recogniser else []

    def run_tests(self, agent_source: AgentSource, calls: Sequence[PlannedCall]) -> list[Trial]:
        """In the order of `calls`. Nothing is kept."""
        return self._call(agent_source, calls, self._scratch, None)

    def run_on_record(
        self, agent_source: AgentSource, calls: Sequence[PlannedCall], folder: Path, record: Callable[[Result], None]
    ) -> list[Trial]:
        """The same, with the audio saved and the cause of each failure sought."""
        return self._call(agent_source, calls, folder, record)

    def _call(
        self,
        agent_source: AgentSource,
        calls: Sequence[PlannedCall],
        folder: Path,
        record: Callable[[Result], None] | None,
    ) -> list[Trial]:
        with closing(RateLimited(agent_source.open(), self._rate)) as agent:
            # Every such agent reports intents and tools, so one that is missing is the agent's fault.
            runner = Runner(
                agent,
                self._recogniser,
                rules_of(self._settings),
                folder,
                record or (lambda _: None),
                ReportingCheck(True),
                # Only a call on record leaves its audio in the folder.
                self._replay.about(digest(agent_source.as_yaml()), bool(record)),
            )
            make = runner.evaluate if record else runner.try_out
            results = {one.id: one for one in as_finished(make, calls, self._settings.calls_at_once, self._progress)}
        return [Trial(call.case, results[call.id]) for call in calls]
