"""What the agent did with each run of transcripts, so that it need not be asked again."""

from collections.abc import Callable, Hashable

from ...corpora.case import Case, Line
from ...fitness.weaknesses.edits import HeardLine
from ..records.results import Result

Lines = tuple[HeardLine, ...]
Transcribe = Callable[[str, Line], str]
"""Of a line, given its name."""


def lines_of(case: Case, result: Result) -> list[tuple[str, Line]]:
    written = case.possible_lines
    return [
        (turn.line, own if (own := written.get(turn.line)) and not turn.move else Line(text=turn.text, keys=turn.keys))
        for turn in result.turns
    ]


class AgentMemory:
    """A tree for each case: what has been heard so far leads to the caller's next line, or to how the call ended."""

    def __init__(self, agent_takes_text: bool) -> None:
        self.takes_text = agent_takes_text
        self._steps: dict[Hashable, tuple[str, Line] | Result] = {}
        self.repeats_itself: bool | None = None

    def is_trusted(self, case: Case) -> bool:
        """Whether equal transcripts give an equal call. To an agent that takes sound, they are only like clips."""
        return self._decides(case) and self.repeats_itself is not False

    def learn(self, case: Case, result: Result, heard: Lines, is_aloud: bool) -> None:
        if result.outcome == "error":
            return
        steps = [*lines_of(case, result), result]
        known = [self._steps.setdefault(_key(case, heard[:at], is_aloud), step) for at, step in enumerate(steps)]
        if self._decides(case) and known[-1] is not result:
            is_same = known[:-1] == steps[:-1] and isinstance(known[-1], Result) and known[-1].ending == result.ending
            self.repeats_itself = is_same and self.repeats_itself is not False
        elif self._decides(case) and known[:-1] != steps[:-1]:
            self.repeats_itself = False

    def follow(self, case: Case, transcribe: Transcribe, is_aloud: bool) -> Lines:
        """As far as the call's course is known, and the first line beyond."""
        heard: Lines = ()
        step = self._steps.get(_key(case, heard, is_aloud)) or (case.opening, case.lines[case.opening])
        while isinstance(step, tuple):
            name, line = step
            heard += (HeardLine(name, line.text, "" if line.keys else transcribe(name, line)),)
            step = self._steps.get(_key(case, heard, is_aloud))
        return heard

    def ending(self, case: Case, heard: Lines, is_aloud: bool = True) -> Result | None:
        """The first call that had these transcripts and no more."""
        return step if isinstance(step := self._steps.get(_key(case, heard, is_aloud)), Result) else None

    def _decides(self, case: Case) -> bool:
        # A listening caller may play a recording again under a name that the case has not written.
        repeats_recordings = case.is_whole_call and case.has_recording
        return self.takes_text and not (case.needs_llm or repeats_recordings)


def _key(case: Case, heard: Lines, is_aloud: bool) -> Hashable:
    """A listening caller words its lines in another way on text."""
    texts = tuple(turn.text for turn in case.turns)
    return case.id, texts, is_aloud and case.is_whole_call, tuple(line.heard for line in heard)
