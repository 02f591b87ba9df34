"""The calls that follow a fault: controls, shrinking, and the checks that it is real."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

from ...audio.recipe import Recipe
from ...fitness.search.shrink import shrink
from ...fitness.search.space import Space
from ..records.results import Result
from .call_budget import Steps
from .request import Request


@dataclass
class Suspect:
    """A fault, and what is known of it so far."""

    first: Result
    best: Result
    """The mildest call that shows it, until shrinking settles on one."""
    found_at: int
    mild_at: int | None = None
    checked: bool = False
    shrunk: bool = False
    repeats: bool | None = None
    second_voice: str | None = None
    holds_in_second_voice: bool | None = None
    holds_at_full_window: bool | None = None

    @property
    def recipe(self) -> Recipe:
        assert self.best.recipe
        return self.best.recipe

    def shows_in(self, result: Result | None) -> bool:
        return result is not None and result.ending == self.first.ending

    def verdict_of(self, result: Result | None) -> bool | None:
        return None if result is None or result.passed is None else self.shows_in(result)


def repeat(suspect: Suspect) -> Steps:
    suspect.repeats = suspect.verdict_of((yield Request(suspect.best.case, suspect.recipe, "confirm", repeat=2)))


def check_fault(
    suspect: Suspect, space: Space, takes_text: bool, has_full_window: bool, was_played: Callable[[str], bool]
) -> Steps:
    case = suspect.best.case
    mildest = yield from _shrink(suspect, space, was_played)
    if mildest is suspect.best:
        suspect.shrunk = True
        yield from repeat(suspect)
    elif mildest.recipe:  # The agent has had its transcripts, so to play it is the repeat.
        played = yield Request(case, mildest.recipe, "confirm", must_call=True)
        suspect.repeats = suspect.verdict_of(played)
        if played and suspect.repeats:
            suspect.best, suspect.shrunk = played, True
    if takes_text:
        yield Request(case, suspect.recipe.plain(), "control", as_text=True)
    yield Request(case, suspect.recipe.plain(), "control")
    if not suspect.repeats:
        return
    voices = space.cases[case].voices
    if len(voices) > 1:
        suspect.second_voice = voices[(voices.index(suspect.recipe.voice) + 1) % len(voices)]
        in_other_voice = yield Request(case, suspect.recipe.changed(voice=suspect.second_voice), "confirm")
        suspect.holds_in_second_voice = suspect.verdict_of(in_other_voice)
    if has_full_window:
        suspect.holds_at_full_window = suspect.verdict_of(
            (yield Request(case, suspect.recipe, "confirm", full_window=True))
        )


def _shrink(
    suspect: Suspect, space: Space, was_played: Callable[[str], bool]
) -> Generator[Request, Result | None, Result]:
    """The mildest call that shows the fault. `best` follows only as far as the clips that the agent was given."""
    mildest = suspect.best
    steps = shrink(suspect.recipe, fixed=["line"] if suspect.recipe.line in space.lines else [])
    recipe = next(steps, None)
    while recipe is not None:
        # A plain call is the control itself, and other faults of the case may have paid for that already.
        tried, purpose = (recipe.plain(), "control") if recipe.is_plain else (recipe, "shrink")
        result = yield Request(suspect.best.case, tried, purpose)
        if recipe.is_plain and suspect.shows_in(result):
            result = yield Request(suspect.best.case, tried, "shrink")
        if result and suspect.shows_in(result):
            mildest = result
            suspect.best = result if was_played(result.id) else suspect.best
        try:
            recipe = steps.send(suspect.shows_in(result))
        except StopIteration:
            recipe = None
    return mildest
