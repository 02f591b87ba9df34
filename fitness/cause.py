"""Whether the logic, the voice or the conditions made a call fail."""

from collections.abc import Callable

from ..audio.recipe import Recipe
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
