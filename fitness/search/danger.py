"""Guessing from a transcript alone how likely it is to lead an agent astray."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...corpora.case import Case
from ..text.function_words import is_negation
from ..weaknesses.edits import Edit, HeardLine, edits_of
from ..weaknesses.trial import Subject, expected_values, subjects_of
from .key_words import KeyWords, words_of

Embed = Callable[[Sequence[str]], NDArray[np.float32]]
"""Texts to unit vectors."""

ANY_CHANGE = 0.02
OTHER_SPELLING = 0.1
CHANGED_VALUE = 0.6
LOST_NEGATION = 0.5
LOST_KEY_WORD = 0.3
LOST_MEANING = 0.5
DRIFT = 3


@dataclass(frozen=True)
class Danger:
    score: float
    """About 0 for a harmless transcript, and 1 or more for the worst."""
    subject: Subject | None
    """What it most hangs on."""


class DangerModel:
    def __init__(self, cases: Iterable[Case], key_words: KeyWords, embed: Embed) -> None:
        cases = list(cases)
        self._key_words, self._embed = key_words, embed
        self._intents = np.array([case.expected_intent or case.id for case in cases])
        self._prompts = embed([case.text for case in cases])

    def of(self, case: Case, lines: Sequence[HeardLine]) -> Danger:
        weighed = [(self._weight(case, edit), edit) for line in lines for edit in edits_of(line, case.text_locale)]
        if not weighed:
            return Danger(0, None)
        weight, worst = max(weighed, key=lambda pair: pair[0])
        meaning = max(self._change_of_meaning(case, line) for line in lines)
        return Danger(ANY_CHANGE + weight + meaning, subjects_of(worst, case)[0])

    def _weight(self, case: Case, edit: Edit) -> float:
        in_values = {word for value in expected_values(case).values() for word in words_of(value)}
        is_value = subjects_of(edit, case)[0].kind == "value" or not in_values.isdisjoint(edit.said)
        if edit.is_only_spelling:
            return OTHER_SPELLING * is_value
        reverses = any(map(is_negation, edit.said)) != any(map(is_negation, edit.heard))
        key = max((self._key_words.weight(case.id, word) for word in edit.said), default=0)
        # An agent acts on a wrong word, and more often asks again when one is missing.
        return max(CHANGED_VALUE * is_value * (1 if edit.heard else 0.5), LOST_NEGATION * reverses, LOST_KEY_WORD * key)

    def _change_of_meaning(self, case: Case, line: HeardLine) -> float:
        """How far it has moved from what was said, and how much nearer to a prompt with another intent."""
        if not (line.said and line.heard):
            return 0
        said, heard = self._embed([" ".join(words_of(text)) for text in (line.said, line.heard)])
        rivals = self._prompts[self._intents != (case.expected_intent or case.id)]
        drift = float((rivals @ heard).max() - (rivals @ said).max()) if len(rivals) else 0
        return LOST_MEANING * max(0.0, 1 - float(said @ heard)) + DRIFT * max(0.0, drift)
