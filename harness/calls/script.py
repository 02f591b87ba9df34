"""What the caller says next."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from ...corpora.case import Case, repetition_name
from ...fitness.rules import Rules, hands_off, reprompts
from ...fitness.transcript import Reply


def next_lines(
    case: Case, rules: Rules, last_reply: Callable[[], Reply], can_overlap: bool = False
) -> Iterator[tuple[str, int]]:
    """Each line's name and its turn's index: an answer rule that matches, else a repetition, else the script.

    `last_reply` is called only when it can decide something, since on a phone line it takes time. A turn that is said
    over the agent cannot wait for it. Where nothing can overlap, a barge-in waits and a backchannel is left out.
    """
    lines, answers_used = case.lines, Counter[int]()
    scripted, turn, said, name, repetitions = 0, -1, 0, "", 0

    def answer() -> str | None:
        for number, rule in enumerate(case.answers, 1):
            if answers_used[number] < rule.times and re.search(rule.when, last_reply().text, re.IGNORECASE):
                answers_used[number] += 1
                return f"answer{number}"
        return None

    def is_asked_again() -> bool:
        can_repeat = repetition_name(name, repetitions + 1) in lines
        return can_repeat and reprompts(last_reply(), rules) and not hands_off(last_reply(), rules)

    while case.max_turns is None or said < case.max_turns:
        upcoming = case.turns[scripted] if scripted < len(case.turns) else None
        if upcoming and upcoming.is_backchannel:
            scripted += 1
            if can_overlap:
                yield f"turn{scripted}", turn
            continue
        listens = said and not (can_overlap and upcoming and upcoming.barge_in_seconds is not None)
        said += 1
        if listens and (answering := answer()):
            name, repetitions = answering, 0
        elif listens and is_asked_again():
            repetitions += 1
        elif upcoming:
            turn, scripted, name, repetitions = scripted, scripted + 1, f"turn{scripted + 1}", 0
        else:
            return
        yield repetition_name(name, repetitions) if repetitions else name, turn
