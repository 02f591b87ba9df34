"""Score the listening caller on services that it was not fitted on.

BADLINE_REFERENCE_DATA=DIR python benchmarks/reader/measure_caller.py [--errors]

Each turn of an agent goes to a new caller, who has to tell for itself what kind of turn it is.
"""

import random
import sys
from collections.abc import Sequence

from badline.corpora.case import Case, Response, Turn
from badline.fitness.rules import Rules
from badline.fitness.statistics import pass_rate
from badline.fitness.transcript import Reply, Utterance
from badline.harness.calls.callers import caller_for
from caller_examples import Example, sgd_questions, sgd_read_backs, sgd_rows

REQUEST = "I need some help."


class OneReply:
    is_live = False

    def __init__(self, text: str) -> None:
        self._text = text

    def greeting(self) -> str:
        return ""

    def reply(self, index: int = -1) -> Reply:
        return Reply(text=self._text)


def response_to(example: Example) -> Response | None:
    caller = caller_for(Case(id="case", turns=(Turn(text=REQUEST),), facts=example.facts), None, Rules())
    heard = OneReply(example.text)
    _, step = caller.next_line(heard), caller.next_line(heard)
    return step.line if isinstance(step, Utterance) and isinstance(step.line, Response) else None


def score(title: str, examples: Sequence[Example], move: str, by_facts: bool) -> None:
    marks = []
    for example in examples:
        line = response_to(example)
        is_right = line is not None and line.move == move and (not by_facts or {*line.facts} == example.answer)
        marks.append((example.text, is_right))
        if not is_right and "--errors" in sys.argv:
            print(f"  {example.text} | {sorted(example.answer)} | {line and line.text} | {example.facts}")
    found, right = pass_rate(marks), sum(is_right for _, is_right in marks)
    print(f"{title}: {right} of {len(examples)}, {right / len(examples):.1%} ({found.low:.0%} to {found.high:.0%})")


def main() -> None:
    seen, draw = {row["service"] for row in sgd_rows("train")}, random.Random(0)
    rows = [row for row in sgd_rows("dev") if row["service"] not in seen]
    score("Questions answered with the right facts and no other", [*sgd_questions(rows, draw)], "answer", True)
    read_backs = [*sgd_read_backs(rows, draw)]
    score("Right read-backs accepted", [one for one in read_backs if not one.answer], "confirm", False)
    score("Wrong read-backs refused", [one for one in read_backs if one.answer], "correct", False)


if __name__ == "__main__":
    main()
