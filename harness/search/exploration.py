"""Looking for faults: transcribing many clips, and spending calls on the transcripts that promise most."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...fitness.search.danger import Danger, DangerModel
from ...fitness.search.shortlist import Entry, Shortlist
from ...fitness.search.space import Candidate, Observation
from ...fitness.search.strategies import Strategy
from ...fitness.text.wer import word_error_rate
from ..records.results import Result
from .call_budget import Answer, CallBudget
from .request import Request
from .screening import Screened

BROOD = 24
"""Clips that are made before the strategy learns of them. Like a generation, it does not depend on the workers."""


def observation_of(result: Result) -> Observation:
    return Observation(result.outcome, result.fault, result.fair, result.mild, result.fitness, result.heard, result.wer)


class Exploration:
    def __init__(
        self,
        strategy: Strategy,
        call_budget: CallBudget,
        dangers: DangerModel | None,
        is_news: Callable[[Result], bool],
    ) -> None:
        """`is_news` says whether a clip is worth a call of its own, though the agent has had its transcripts."""
        self._strategy, self._call_budget, self._dangers, self._is_news = strategy, call_budget, dangers, is_news
        self._shortlist: Shortlist[Screened] = Shortlist()
        self.clips: list[Screened] = []

    def transcribe(self, clips: int) -> None:
        for start in range(0, clips, BROOD):
            slots = self._strategy.ask(min(BROOD, clips - start))
            must_call = not self._strategy.skips_repeats
            requests = [
                [Request(one.case, one.recipe, "search", one.must_be_mild, must_call=must_call) for one in slot]
                for slot in slots
            ]
            for slot, screened in zip(slots, self._call_budget.screening.screen(requests), strict=True):
                # A candidate that only needed quieter noise is not held against its effects.
                if slot and slot[0].recipe.without("noise") != (screened and screened.request.recipe.without("noise")):
                    self._strategy.tell(slot[0], None)
                if screened and screened.fairness.fair:
                    self._note(screened)

    def call(self, calls: int) -> list[Answer | None]:
        waiting = []
        for entry in self._shortlist.entries:
            if not (known := self._call_budget.result_of(entry.clip)):
                waiting.append(entry)
            elif known.id not in self._call_budget.results and self._is_news(known):
                clip = replace(entry.clip, request=replace(entry.clip.request, must_call=True))
                waiting.append(replace(entry, clip=clip, danger=Danger(float("inf"), None)))
        self._shortlist.entries = waiting
        chosen = self._shortlist.take(calls)
        answers = self._call_budget.call([entry.clip for entry in chosen])
        for entry, answer in zip(chosen, answers, strict=True):
            if answer and answer.is_new:
                self._shortlist.note(entry, answer.result.outcome, answer.result.fault)
        return answers

    def sample_again(self) -> None:
        """Once the agent is known to vary, the clips that were passed over as repeats are worth calls too."""
        listed = {entry.clip.id for entry in self._shortlist.entries} | self._call_budget.results.keys()
        for screened in self.clips:
            if screened.id not in listed:
                self._shortlist.add(self._entry(screened))

    def learn(self, answers: Sequence[Answer | None]) -> None:
        for result in (answer.result for answer in answers if answer and answer.is_new):
            if result.judged and result.recipe and result.repeat == 1:
                self._strategy.tell(Candidate(result.case, result.recipe), observation_of(result))

    def _note(self, screened: Screened) -> None:
        self.clips.append(screened)
        self._shortlist.add(entry := self._entry(screened))
        said, heard = (" ".join(texts) for texts in list(zip(*screened.heard, strict=True))[1:])
        wer = word_error_rate(said, heard, screened.case.text_locale)
        candidate = Candidate(screened.case.id, screened.request.recipe)
        self._strategy.overhear(candidate, heard, wer, entry.danger.score)
        if known := self._call_budget.result_of(screened):
            self._strategy.tell(candidate, observation_of(known))

    def _entry(self, screened: Screened) -> Entry[Screened]:
        danger = self._dangers.of(screened.case, screened.heard) if self._dangers else Danger(0, None)
        return Entry(
            screened, screened.case.id, screened.heard, screened.request.recipe.voice, screened.fairness.mild, danger
        )
