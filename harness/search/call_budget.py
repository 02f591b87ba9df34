"""Every call of a search goes through here, so that none is made twice and the budget is never passed."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...audio.recipe import Recipe
from ...audio.support.errors import BadlineError
from ...corpora.case import Case, Line
from ...fitness.fairness import Fairness, assess_fairness
from ..calls.clip_renderer import Clip, ClipRenderer, Rendered
from ..calls.controls import control_call
from ..calls.parallel import Progress, as_finished
from ..calls.plan import PlannedCall, rendered_call
from ..calls.runner import settle_stuck
from ..records.results import Result
from ..records.search import Purpose


@dataclass(frozen=True)
class Request:
    case: str
    recipe: Recipe
    purpose: Purpose
    must_be_mild: bool = False
    repeat: int = 1
    as_text: bool = False
    full_window: bool = False


@dataclass(frozen=True)
class Answer:
    request: Request
    result: Result
    is_new: bool


@dataclass(frozen=True)
class _RenderedOnce(Rendered):
    """The clips that the gate measured are the ones that are played."""

    clips: dict[tuple[str, str], Clip] = field(default_factory=dict)

    def clip(self, name: str, line: Line) -> Clip:
        if (key := (name, line.model_dump_json())) not in self.clips:
            self.clips[key] = super().clip(name, line)
        return self.clips[key]


class CallBudget:
    """What it answers depends on the order of the requests alone, and not on the workers.

    A resumed search therefore asks for the same calls again, and is given the `earlier` results until they run out.
    """

    def __init__(
        self,
        cases: Mapping[str, Case],
        renderer: ClipRenderer,
        make_call: Callable[[PlannedCall, Request], Result],
        earlier: Sequence[Result],
        budget: int,
        workers: int,
        progress: Progress | None,
        cut_short: Callable[[], None] = lambda: None,
        control_if_stuck: Callable[[PlannedCall, Result], PlannedCall | None] = lambda call, result: None,
    ) -> None:
        self._cases, self._renderer, self._make_call = cases, renderer, make_call
        self._cut_short, self._control_if_stuck = cut_short, control_if_stuck
        self._earlier = {result.id: result for result in earlier}
        self._budget, self._workers, self._progress = budget, workers, progress or (lambda done, total: None)
        self.results: dict[str, Result] = {}
        self.spent: Counter[Purpose] = Counter()
        self.refused = 0
        self.problems: dict[str, str] = {}
        """By case, the first reason why a clip could not be made."""
        self._progress(0, budget)

    @property
    def left(self) -> int:
        return self._budget - len(self.results) - len(self._earlier)

    @property
    def unplanned(self) -> int:
        """What is left, counting as unspent the earlier results that have not been asked for again yet."""
        return self._budget - len(self.results)

    def known(self, request: Request) -> Result | None:
        return self.results.get(self._plan(request).id)

    def answer(self, slots: Sequence[Sequence[Request]]) -> list[Answer | None]:
        """For each slot, the first of its requests that the gate admits. None if none is, or if the budget is spent."""
        admitted = dict(
            as_finished(lambda index: (index, self._first_fair(slots[index])), range(len(slots)), self._workers)
        )
        new: dict[str, tuple[PlannedCall, Request]] = {}
        chosen: list[tuple[str, Request] | None] = []
        for index, slot in enumerate(slots):
            position, call = admitted[index]
            self.refused += position
            if call and call.id not in self.results and len(new) < self.unplanned:
                new.setdefault(call.id, (call, slot[position]))
            chosen.append((call.id, slot[position]) if call else None)
        self._make(new)
        self._settle_stuck(new.values())
        return [
            Answer(pair[1], self.results[pair[0]], new.pop(pair[0], None) is not None)
            if pair and pair[0] in self.results
            else None
            for pair in chosen
        ]

    def _make(self, calls: Mapping[str, tuple[PlannedCall, Request]]) -> None:
        made = {name: self._earlier.pop(name) for name in calls if name in self._earlier}
        unmade = [pair for name, pair in calls.items() if name not in made][: max(0, self.left - len(made))]
        for result in as_finished(lambda pair: self._make_call(*pair), unmade, self._workers, None, self._cut_short):
            made[result.id] = result
            self._progress(len(self.results) + len(made), self._budget)
        for name, (_, request) in calls.items():
            if name in made:
                self.results[name] = made[name]
                self.spent[request.purpose] += 1

    def _settle_stuck(self, calls: Iterable[tuple[PlannedCall, Request]]) -> None:
        """As in a run, so that the same call has the same outcome. The budget pays for the control."""
        for call, request in calls:
            result = self.results.get(call.id)
            if result and request.purpose != "control" and (control := self._control_if_stuck(call, result)):
                if control.id not in self.results and self.unplanned:
                    asked = Request(request.case, request.recipe.plain(), "control", as_text=not control.source)
                    self._make({control.id: (control, asked)})
                if made := self.results.get(control.id):
                    settle_stuck(call, result, made.ending)

    def _first_fair(self, slot: Sequence[Request]) -> tuple[int, PlannedCall | None]:
        """How many were refused, and the call for the next one."""
        for position, request in enumerate(slot):
            call = self._plan(request)
            if request.purpose == "control":
                return position, call
            fairness = self._fairness(call)
            if fairness.mild if request.must_be_mild else fairness.fair:
                return position, call
        return len(slot), None

    def _fairness(self, call: PlannedCall) -> Fairness:
        assert call.source
        lines = call.case.lines
        try:
            records = [call.source.clip(name, line).record for name, line in lines.items() if not line.keys]
        except BadlineError as error:
            self.problems.setdefault(call.case.id, str(error))
            return Fairness([str(error)], mild=False)
        return assess_fairness(list(lines.values()), call.recipe, records)

    def _plan(self, request: Request) -> PlannedCall:
        call = rendered_call(self._renderer, self._cases[request.case], request.recipe)
        source = None if request.as_text else _RenderedOnce(self._renderer, call.case, request.recipe)
        if request.purpose == "control":
            return control_call(call.case, source)
        call = replace(call, source=source, repeat=request.repeat)
        return replace(call, clip=f"{call.clip}-full-window") if request.full_window else call
