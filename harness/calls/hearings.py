"""The other ways in which a control may hear the same clip."""

from collections.abc import Mapping
from typing import Literal

from ...audio.recognisers import Recogniser, at_full_window, in_language, open_recogniser, other_family
from ...audio.support.memo import Memo
from ...corpora.case import Case
from ..config.settings import Settings

Hearing = Literal["usual", "full_window", "other_family"]
Transcripts = Mapping[str, str]
"""By the name of the line."""


class Hearings:
    """The second recogniser is fetched and loaded when a failure first needs it."""

    def __init__(self, usual: Recogniser | None, settings: Settings) -> None:
        self._usual, self._settings = usual, settings
        self._others: Memo[Recogniser] = Memo()

    def language(self, case: Case) -> str:
        return case.language or self._settings.language

    def recogniser(self, hearing: Hearing, case: Case) -> Recogniser | None:
        """For a hearing other than the usual. None if there is no such way to hear this case."""
        if self._usual is None:
            return None
        if hearing == "full_window":
            return at_full_window(in_language(self._usual, case.language))
        language, workers = self.language(case), self._settings.workers
        if not (spec := other_family(self._settings.asr, language)):
            return None
        return self._others.get(spec, lambda: open_recogniser(spec, workers, language, recurring=True))
