"""Whether a reply that tells of an action gives another value for it than the tool got."""

import calendar
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ..audio.language import Value, ValueType, find_values
from .claimed_names import other_name
from .text.claims import actions_named, claims_in, clauses_of
from .text.gloss import Gloss
from .text.values import ValueRules, mention_in
from .tool_roles import actions_of, words_of
from .transcript import ToolCall

# A clause that is no claim may still give the details, as "See you at three" does.
_GIVES_DETAILS = re.compile(
    r"\b(see(ing)?|expect|pick|put|have|got) you\b"
    r"|\b(be (there|with you|out)|arrive|come (out|by|on)|all set|down for)\b"
    r"|^\W*(\w+, )?(that|it)('s| is| will be|'ll be)\b|\b(it is|on (its|the) way)\W*$"
    r"|^\W*(the )?amount\b|\b(paying|charging|sending|transferring|moving|refunding|booking|received)\b",
    re.IGNORECASE,
)
_ABOUT_SOMETHING_ELSE = re.compile(
    r"\?|n't\b|\b(not|next|last|previous|old|original|(?<!amount )was|minimum|balance|due|owe|left|remain\w*|fees?"
    r"|limit|until|by|before|after|within|up to|if|can|could|may(?! \d)|early|between|over|under|each|per"
    r"|leaves|leaving|to pay|late|monthly|regular|extra|additional|applies)\b",
    re.IGNORECASE,
)
# The words before and after a figure that is not the action's own, as in "$50 of your $65 bill, with a $2 fee".
_ASIDE_BEFORE = re.compile(
    r"\b((of|on|towards?|off|against) (your|the|an?)( (\w+ )?\w+ of)?|fee of|(fee|balance) (is|to)( now)?"
    r"|instead of|not|(reference|confirmation)( number| code)?( is)?)\W*$",
    re.IGNORECASE,
)
_ASIDE_AFTER = re.compile(r" (\w+ )?(fee|tax|left|remaining|owing|to go)\b", re.IGNORECASE)
_PEOPLE = re.compile(r"part(y|ies)|people|persons?|guests?|diners?|adults?|passengers?|travell?ers?|seats?")
_FOR_PEOPLE = re.compile(
    r"\b(for|party of) \w+(\W*$|,| (on|at|is|has|this|next|today|tonight|tomorrow)\b)", re.IGNORECASE
)
MOVES_MONEY = frozenset(("pay", "refund"))
_MOVES_IT = re.compile(r"\b(moved|sent) (it|that|the (money|funds))\b", re.IGNORECASE)


class OtherValue(NamedTuple):
    call: ToolCall
    argument: str
    said: str


def other_values(
    reply: str, commits: Sequence[ToolCall], just_made: Sequence[ToolCall], rules: ValueRules
) -> Iterator[OtherValue]:
    """`commits` are all those made so far, and `just_made` are this reply's own."""
    given = [(name, value) for call in commits for name, value in _arguments(call)]
    for call in commits:
        clauses = _clauses_about(call, reply, call in just_made)
        if sum(other.name == call.name for other in commits) > 1:
            clauses = [clause for clause in clauses if not re.search(r"\b(total|altogether|in all)\b", clause)]
        words = ". ".join(_without_asides(clause, call, rules) for clause in clauses)
        for name, value in _arguments(call) if words else ():
            if _is_an_earlier_date(name, call):
                continue
            if said := _other_weekday(words, value, given) or other_name(words, name, call):
                yield OtherValue(call, name, said)
            for other in mention_in(words, value, name, rules).others:
                is_another_argument = any(mention_in(other.written, v, n, rules).kind == "same" for n, v in given)
                if not is_another_argument and (other.type is not ValueType.NUMBER or _counts(name, other, words)):
                    yield OtherValue(call, name, other.written)


def _arguments(call: ToolCall) -> Iterator[tuple[str, object]]:
    """An amount in cents is given as it would be said."""
    for name, value in call.arguments.items():
        in_cents = {"cents", "pence", "minor"} & {*words_of(name)} and re.fullmatch(r"\d{1,15}", str(value))
        yield name, f"{int(value) / 100:.2f}" if in_cents else value


def _is_an_earlier_date(argument: str, call: ToolCall) -> bool:
    """Such as `date_of_birth`, or a refund's `order_date`. It finds the record, and is not when the action happens."""
    words, own = {*words_of(argument)}, actions_of(call.name)
    is_of_an_order = "order" in actions_of(argument) and "order" not in own
    return bool(words & {"dob", "birth", "birthdate", "birthday"}) or ("date" in words and is_of_an_order)


def _other_weekday(words: str, value: object, given: Sequence[tuple[str, object]]) -> str | None:
    """The weekday that they name, if none of the dates falls on it."""
    said = [day for day in calendar.day_name if day.lower() in words_of(words)]
    is_right = any(_weekday(other) in said for _, other in given)
    return said[0] if said and _weekday(value) and not is_right else None


def _weekday(value: object) -> str | None:
    with suppress(ValueError):
        if found := re.match(r"\d{4}-\d\d-\d\d", str(value)):
            return calendar.day_name[date.fromisoformat(found[0]).weekday()]
    return None


def _clauses_about(call: ToolCall, reply: str, is_just_made: bool) -> list[str]:
    actions = actions_of(call.name)
    if isinstance(reply, Gloss) and actions & MOVES_MONEY:  # One verb may stand for both, as "abonar" does.
        actions |= MOVES_MONEY
    claims = [
        claim.words
        for claim in claims_in(reply)
        if claim.actions & actions
        or not (claim.actions and actions)
        or ("pay" in actions and _MOVES_IT.search(claim.words))
    ]
    details = [
        clause
        for clause in (clauses_of(reply) if is_just_made else ())
        if (_GIVES_DETAILS.search(clause) or actions & actions_named(clause.lower()))
        and not (_ABOUT_SOMETHING_ELSE.search(clause) or claims_in(clause))
    ]
    return [*claims, *details]


def _without_asides(clause: str, call: ToolCall, rules: ValueRules) -> str:
    is_about_a_fee = {"fee", "tax"} & {*words_of(call.name)}
    for value in reversed([] if is_about_a_fee else find_values(clause, rules.locale)):
        is_figure = value.type not in (ValueType.DATE, ValueType.TIME)
        if is_figure and (_ASIDE_BEFORE.search(clause, 0, value.start) or _ASIDE_AFTER.match(clause, value.end)):
            clause = f"{clause[: value.start]}some{clause[value.end :]}"
    return clause


def _counts(argument: str, number: Value, words: str) -> bool:
    """A bare number may be anything, so the words beside it must show that it is this argument."""
    before, after = words_of(words[: number.start])[-1:], words_of(words[number.end :])[:1]
    named = {word.removesuffix("s") for word in words_of(argument)}
    if any(map(_PEOPLE.fullmatch, named)):
        is_for = any(found.start() < number.start < found.end() for found in _FOR_PEOPLE.finditer(words))
        return is_for or any(map(_PEOPLE.fullmatch, after))
    if named <= {"quantity", "qty", "count"}:
        return any(map(actions_named, before))
    return not named.isdisjoint(word.removesuffix("s") for word in (*before, *after))
