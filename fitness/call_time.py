"""How long a call takes its caller, which is not how long it took to compute."""

import re
from collections.abc import Iterable

from .timing import Timeline

WORDS_A_MINUTE = 150

_SPOKEN_WORD = re.compile(r"[\d*#]|[^\W\d_]+(?:['\u2019][^\W\d_]+)?")


def estimated_seconds(speech: Iterable[str]) -> float:
    """The time to say these lines, with a digit or a key as a word. It holds no pause and no latency."""
    return sum(len(_SPOKEN_WORD.findall(line)) for line in speech) * 60 / WORDS_A_MINUTE


def seconds_on_the_line(timeline: Timeline) -> float:
    """From the answer to the last word, less the silence before each of the caller's lines, when badline listens."""
    ends = [0, *(spurt.end for spurt in timeline.agent), *(said.end for said in timeline.caller)]
    waits = (
        said.start - max(end for end in ends if end <= said.start)
        for said in timeline.caller
        if not any(spurt.start <= said.start < spurt.end for spurt in timeline.agent)
    )
    return max(ends) - sum(waits)
