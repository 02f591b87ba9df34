"""From a statement, and perhaps an instruction, to the lines of a test."""

import re
from dataclasses import dataclass
from typing import get_args

from ...audio.voices.spoken import spoken_form
from ..specs.parts import PLACEHOLDER
from .instructions import DigitChange, Instruction, QuantityChange
from .scale import Scale, quantities_in
from .statement import Example, Said, Side, Statement

_NO_UNIT = (
    r"(?:at|on|in|of|for|from|to|and|or|with|is|are|do|does|did|have|has|will|would|shall|should|can|please|more"
    r"|extra)\b"
)


class Inapplicable(Exception):
    """The instruction cannot be followed for this statement."""


@dataclass(frozen=True)
class Draft:
    lines: tuple[Said, ...]
    """Each with the reply that the example gave, or with none where the example has no such line."""
    side: Side
    is_blocked: bool = False
    """The caller has withheld or botched something, and the agent must not go on."""
    correction: tuple[str, str] | None = None
    """The value that the caller takes back at the read-back, and the one in its place."""


def plain(statement: Statement, side: Side) -> Draft:
    """A limit that the user has corrected may leave the example's value on the wrong side."""
    example, at = statement.example(side), statement.line_of(side)
    if statement.kind == "limit" and statement.side_of(_scale(example[at]).figure_in(example[at].value or "")) != side:
        example = _with_value(example, at, _new_value(statement, side, example[at], "edge"))
    return Draft(example, side)


def line_to_change(statement: Statement, side: Side, instruction: Instruction) -> int:
    """The last line of a guard or an input is the one that answers its question."""
    if instruction.line == "first":
        return 0
    if instruction.line == "last" and statement.kind == "input":
        return min(statement.turn, len(statement.example(side)) - 1)
    if instruction.line == "last" and statement.kind not in ("verification", "confirmation"):
        return len(statement.example(side)) - 1
    return statement.line_of(side)


def transformed(statement: Statement, side: Side, instruction: Instruction) -> Draft:
    if side not in statement.sides:
        raise Inapplicable
    example, at = plain(statement, side).lines, line_to_change(statement, side, instruction)
    if example[at].answers not in instruction.answers:
        raise Inapplicable
    if instruction.correction:
        return _corrected(statement, side, instruction.correction)
    if instruction.value:
        example = _with_value(example, at, _new_value(statement, side, example[at], instruction.value))
    before, said, after = example[:at], example[at], example[at + 1 :]
    *extra, last = [_filled(template, statement, side, said) for template in instruction.say] or [said.say]
    if at == 0 and instruction.say and (extra or not any(one in instruction.say[0] for one in ("{line}", "{rest}"))):
        raise Inapplicable  # The request itself would be lost.
    is_verbatim = said.verbatim or bool(instruction.say) or instruction.expect == "blocked"
    said = said.model_copy(update={"say": last, "verbatim": is_verbatim})
    lines = (*before, *(said.model_copy(update={"say": text, "reply": "", "commits": ()}) for text in extra), said)
    if instruction.then:
        more = (Said(say=_filled(one, statement, side, said), reply="", verbatim=True) for one in instruction.then)
        return Draft((*lines, *after, *more), "holds", is_blocked=True)
    return Draft(lines, "holds", is_blocked=True) if instruction.expect == "blocked" else Draft((*lines, *after), side)


def is_at_the_edge(statement: Statement, draft: Draft) -> bool:
    """Whether the caller's value is the nearest whole one to the limit."""
    if draft.is_blocked:
        return False
    said = draft.lines[statement.line_of(draft.side)]
    place = (scale := _scale(said)).place(scale.figure_in(said.value or ""))
    return {statement.side_of(scale.figure(place + step)) for step in (-1, 1)} == {*statement.sides}


def _corrected(statement: Statement, side: Side, template: str) -> Draft:
    """To the value at the limit, from one that gets as far as a read-back: its neighbour on this side, or across."""
    is_blocked = side == "holds" and statement.endings.get(side) not in ("accepted", "answered")
    start: Side = "otherwise" if is_blocked else side
    example, at = statement.example(start), statement.line_of(start)
    agreed = [place for place, said in enumerate(example) if place > at and said.answers == "confirmation"]
    if not agreed or statement.endings.get(start) != "accepted":
        raise Inapplicable
    old = _new_value(statement, start, example[at], "edge" if is_blocked else "next")
    new = _new_value(statement, side, example[at], "edge")
    example, last = _with_value(example, at, old), agreed[-1]
    words = _filled(template, statement, start, example[at].model_copy(update={"value": new}))
    correction = Said(say=words, reply="", answers="confirmation", verbatim=True)
    return Draft((*example[:last], correction, *example[last:]), side, is_blocked, (old, new))


def _unit(statement: Statement, side: Side) -> str:
    """Of a count, so that an agent can tell which one is meant: from its question, or else from its read-back."""
    example, at = statement.example(side), statement.line_of(side)
    asked = " ".join(statement.asked_by.get(next(iter(example[at].facts), ""), ()))
    echoes = " ".join([example[at].say, *(said.reply for said in example[at:])])
    found = re.search(rf"(?i)\bhow many (?:more |extra )?(?!{_NO_UNIT})([a-z]+)", asked)
    found = found or re.search(rf"(?<![\w$,.:]){re.escape(example[at].value or '')} (?!{_NO_UNIT})([a-z]+)", echoes)
    return found[1] if found and example[at].answers == "number" else ""


def _filled(template: str, statement: Statement, side: Side, said: Said) -> str:
    across: Side = "holds" if side == "otherwise" else "otherwise"
    other = statement.example(across)[statement.line_of(across)] if statement.otherwise else None
    value = said.value
    known = {
        "line": said.say,
        "rest": said.say if re.match(r"I\b", said.say) else said.say[0].lower() + said.say[1:],
        "opener": statement.request,
        "value": value,
        "measure": value and f"{value} {_unit(statement, side)}".strip(),
        "words": value and _in_words(value, is_count=said.answers == "number"),
        "spaced": " ".join(value) if value and value.isdecimal() else None,
        "other": other and other.value,
        "other_line": other and other.say,
    }
    if not all(known[name] for name in PLACEHOLDER.findall(template)):
        raise Inapplicable
    text = PLACEHOLDER.sub(lambda found: str(known[found[1]]), template)
    return text[0].upper() + text[1:]


def _in_words(value: str, is_count: bool) -> str:
    """A bare 101 would be read digit by digit, like a code. A unit after it makes it a quantity."""
    return spoken_form(f"{value} times").removesuffix(" times") if is_count else spoken_form(value)


def _with_value(example: Example, at: int, value: str) -> Example:
    """The replies that echo the old value echo the new one."""
    old = re.compile(rf"(?<![\w$,.:]){re.escape(example[at].value or '')}(?![,.:]?\d)", re.IGNORECASE)

    def swapped(text: str) -> str:
        return old.sub(lambda _: value, text, count=1)

    said = example[at].model_copy(update={"say": swapped(example[at].say), "value": value})
    if name := next(iter(said.facts), None):
        said = said.model_copy(update={"facts": said.facts | {name: swapped(said.facts[name])}})
    if at == 0 and sum(one.written == example[0].value for one, _ in quantities_in(example[0].say)) > 1:
        raise Inapplicable  # The request holds that figure twice.
    later = (one.model_copy(update={"reply": swapped(one.reply)}) for one in (said, *example[at + 1 :]))
    return (*example[:at], *later)


def _new_value(statement: Statement, side: Side, said: Said, change: QuantityChange | DigitChange) -> str:
    if change in get_args(QuantityChange):
        if statement.kind != "limit":
            raise Inapplicable
        return _scale(said).written(_place(statement, side, change, _scale(said)))
    digits = said.value or ""
    if not re.fullmatch(r"\d{3,}", digits):
        raise Inapplicable
    changed = {
        "one_digit_off": f"{digits[:-1]}{(int(digits[-1]) + 1) % 10}",
        "swapped": digits[:-2] + digits[-1] + digits[-2],
        "reversed": digits[::-1],
        "cut_short": digits[:-1],
        "zeros": "0" * len(digits),
    }[change]
    if changed == digits:
        raise Inapplicable
    return changed


def _place(statement: Statement, side: Side, change: str, scale: Scale) -> float:
    def side_at(place: float) -> Side:
        return statement.side_of(scale.figure(place))

    limit = scale.place((statement.below if statement.above is None else statement.above) or 0)
    is_count = scale.kind in ("number", "amount")
    least, most = map(scale.place, statement.between) if statement.between else (limit - 1, limit + 1)
    least, most = min(least, max(1, limit - 1)), max(most, limit + 1)
    outward = 1 if side_at(limit + 1) == side else -1
    edge, far = limit if side_at(limit) == side else limit + outward, most if outward > 0 else least
    teens = (pair for teen in range(13, 20) for pair in ((teen, teen % 10 * 10), (teen % 10 * 10, teen)))
    candidates = {
        "edge": [edge],
        "next": [edge + outward],
        "middle": [(edge + far) // 2],
        "farthest": [far],
        # Between 79 and 80 the limit is likelier to be at 80, so 79.50 is not over it.
        "fraction": [(edge if limit % 5 else limit) + outward / 2] * is_count,
        "tenfold": [limit * 10 if outward > 0 else limit // 10] * is_count,
        "sound_alike": [said for said, alike in teens if is_count and side_at(alike) != side],
    }[change]
    for place in candidates:
        if least <= place <= most and side_at(place) == side:
            return place
    raise Inapplicable


def _scale(said: Said) -> Scale:
    if not (scale := Scale.of(said)):
        raise Inapplicable
    return scale
