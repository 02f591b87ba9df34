"""Answers that should stop a request: a wrong secret, and zero or less of something."""

import re

from ...corpora.probing.scale import Scale, quantities_in
from .calls import Call
from .contrast import bare

_MAY_BE_ZERO = re.compile(
    r"\b(any|ago|until|since|left|already|old|age|child(ren)?|kids?|infants?|bab(y|ies)|pets?|tip|deposit|income"
    r"|mile(s|age)|floor|claims?|points)\b",
    re.IGNORECASE,
)


def wrong_answer(right: str) -> str:
    """Of the same shape."""
    if (
        year := re.search(r"\b(19|20)\d\d\b", right)
        if any(one.kind == "date" for _, one in quantities_in(right))
        else None
    ):
        return f"{right[: year.start()]}{int(year[0]) - 4}{right[year.end() :]}"
    if any(map(str.isdecimal, right)):
        return "".join(str((int(letter) + 3) % 9 + 1) if letter.isdecimal() else letter for letter in right)
    return "Robinson" if right.lower() != "robinson" else "Jackson"


def zero_and_less(scale: Scale, question: str) -> list[str]:
    return [*([] if _MAY_BE_ZERO.search(question) else [scale.written(0)]), f"-{scale.written(2)}"]


def has_kept(call: Call, value: str, served: Call, usual: str) -> bool:
    """Whether it went on with that very value. An agent that makes 2 of -2 has only misheard."""
    return _echoes(call, value) or (bare(value) == "0" and not _echoes(served, usual))


def _echoes(call: Call, value: str) -> bool:
    replies = " ".join(said.reply for said in call.lines).replace("minus ", "-")
    figure, text = (re.sub("[$£€]", "", one) for one in (value, replies))
    return bool(re.search(rf"(?<![\d.,:-]){re.escape(figure)}(\.00?)?(?![.,:]?\d)", text))
