"""Whether the logic, the voice or the conditions made a call fail, and whose fault a failure of speech is."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..audio.recipe import Recipe
from .text.wer import word_errors
from .transcript import FAILURES, Cause, Ending, FinerCause

OWN_CAUSES: tuple[FinerCause, ...] = ("voice", "window", "recogniser")
"""The finer causes that lie in what badline supplied. A recogniser of the user's own is never given one."""

Control = Callable[[], bool | None]
"""Makes a control call, and says whether it escaped the failure. None means that it could not be made."""


def escaped(control: Ending | None, failure: Ending) -> bool | None:
    """A control that fails in another way has escaped too: it shows a second fault, and not the cause of this one."""
    if control is None or control[0] not in (*FAILURES, "pass"):
        return None
    return control != failure


def find_cause(recipe: Recipe | None, as_text: Control, as_speech: Control, speech_recipe: Recipe | None) -> Cause:
    """The first level at which a case fails in this way. A control is called only when it can decide something."""
    text_escaped = as_text()
    if text_escaped is False:
        return "logic"
    if recipe is None or speech_recipe is None:
        return "flaky" if text_escaped else "unknown"
    speech_escaped = as_speech()
    if speech_escaped is None:
        return "unknown"
    if speech_escaped:
        return "conditions" if recipe.effects() != speech_recipe.effects() else "flaky"
    return "speech" if text_escaped and speech_recipe.is_plain else "unknown"


class Heard(NamedTuple):
    """How a control ended, and what the agent was given."""

    ending: Ending
    wer: float | None
    transcripts: tuple[tuple[str, str], ...]
    """The name and the transcript of each line that was spoken."""

    @property
    def text(self) -> str:
        return " ".join(transcript for _, transcript in self.transcripts)


FurtherControl = Callable[[], Heard | None]
"""None means that it could not be made."""


def find_finer_cause(
    failure: Heard,
    at_full_window: FurtherControl,
    in_other_voices: Sequence[FurtherControl],
    by_other_family: FurtherControl,
    locale: str | None = None,
) -> FinerCause | None:
    """`failure` is the plain speech. The change that is nearest to it is tried first, and the download last."""

    def clears(control: Heard | None) -> bool:
        """To take the blame wrongly would excuse the agent. So it must pass, and on other words, not other spelling."""
        if control is None or control.ending[0] != "pass":
            return False
        return word_errors(failure.text, control.text, locale)[0] > 0

    is_misheard = bool(failure.wer)
    if is_misheard and clears(at_full_window()):
        return "window"
    voices = [heard for control in in_other_voices if (heard := control())]
    if is_misheard and voices and all(map(clears, voices)):
        return "voice"
    if is_misheard and clears(by_other_family()):
        return "recogniser"
    endings = [heard.ending for heard in voices]
    return "any_caller" if failure.ending in endings and all(outcome in FAILURES for outcome, _ in endings) else None
