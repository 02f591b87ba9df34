"""Making those of a run's calls that are not yet made, here or on a cluster. Results go to the folder's journal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...audio.recognisers import Recogniser
from ...corpora.lazy import picked
from ..calls.opening import rules_of
from ..calls.parallel import Progress, as_finished, with_head_start
from ..calls.plan import PlannedCall
from ..calls.reporting_check import ReportingCheck
from ..calls.runner import AnyAgent, Runner
from ..config.settings import Settings
from ..records.journal import journal
from ..records.results import Result
from ..records.run_folder import RESULTS_FILE

if TYPE_CHECKING:
    from ..cluster import ClusterRun


class LocalCalling:
    def __init__(
        self, agent: AnyAgent, recogniser: Recogniser | None, settings: Settings, folder: Path, warnings: list[str]
    ) -> None:
        self._agent, self._recogniser, self._settings, self._folder = agent, recogniser, settings, folder
        self.agent_name, self.recogniser_name = agent.name, recogniser.name if recogniser else None
        self.warnings = warnings

    def finish(self, planned: Sequence[PlannedCall], earlier: Sequence[Result], progress: Progress | None) -> None:
        settings, calls = self._settings, _unsettled(planned, earlier)
        with journal(self._folder / RESULTS_FILE) as record:
            seen = ReportingCheck.after(earlier)
            runner = Runner(self._agent, self._recogniser, rules_of(settings), self._folder, record, seen)
            report = with_head_start(progress, len(planned) - len(calls))
            for _ in as_finished(runner.carrying_on(earlier), calls, settings.calls_at_once, report, runner.cut_short):
                pass
            seen.check(finished=True)


class ClusterCalling:
    def __init__(
        self, remote: "ClusterRun", queue: list[Sequence[PlannedCall]], folder: Path, warnings: Sequence[str]
    ) -> None:
        self._remote, self._queue, self._folder, self._warnings = remote, queue, folder, warnings
        self.agent_name, self.recogniser_name = remote.agent_name, remote.recogniser_name

    @property
    def warnings(self) -> list[str]:
        """Workers add to them as they go."""
        return [*self._warnings, *self._remote.warnings]

    def finish(self, planned: Sequence[PlannedCall], earlier: Sequence[Result], progress: Progress | None) -> None:
        calls = _unsettled(planned, earlier)
        self._queue.append(calls)
        report, done = with_head_start(progress, len(planned) - len(calls)), 0
        report(done, len(calls))
        with journal(self._folder / RESULTS_FILE) as record:
            for result in self._remote.results(earlier):
                record(result)
                if not result.control:
                    report(done := done + 1, len(calls))


@contextmanager
def calling_on_cluster(
    agent: str | Callable[..., Any], settings: Settings, folder: Path, warnings: Sequence[str]
) -> Iterator[ClusterCalling]:
    from ..cluster import calls_on_cluster

    # Which calls are left is known only once the agent has been checked and the folder is held.
    queue: list[Sequence[PlannedCall]] = []
    with calls_on_cluster(settings, agent, (call for calls in queue for call in calls), folder) as remote:
        yield ClusterCalling(remote, queue, folder, warnings)


def _unsettled(planned: Sequence[PlannedCall], earlier: Sequence[Result]) -> Sequence[PlannedCall]:
    """A failure's cause is `unknown` if the job stopped during its controls."""
    settled = {result.id for result in earlier if result.cause != "unknown"}
    return picked(planned, lambda call: call.id not in settled) if settled else planned
