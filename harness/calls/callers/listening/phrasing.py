"""The caller's words. They depend on the case and the line alone, so that a control call says the same."""

import calendar
import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from .....audio.language import ValueType
from .....audio.support.cache import draw
from .....corpora.case import Habit
from .facts import Fact

_T = TypeVar("_T")

# The first of each is what a terse caller says, and anyone who has to say it again.
PHRASES = {
    "value": ("{}.", "It's {}.", "That's {}.", "It is {}.", "That would be {}."),
    "quantity": ("{}.", "{}, please.", "It's {}.", "That would be {}."),
    "option": ("{}.", "{}, please."),
    "yes": ("Yes.", "Yes, that's right.", "Yes, that's correct.", "Yes, exactly."),
    "accept": ("Yes.", "Yes, please.", "Yes, go ahead."),
    "decline": ("No.", "No, thanks.", "No, thank you."),
    "correct": ("No, {}.", "No, sorry, {}.", "No, actually {}."),
    "change": ("Actually, {}.", "Sorry, I've changed my mind, {}.", "Wait, actually, {}."),
    "wait": ("Okay.", "All right.", "Okay, thanks."),
    "pardon": ("Sorry?", "Sorry, could you say that again?", "I didn't understand that."),
    "escalate": ("Representative.", "Can I speak to a person, please?", "I want to talk to a human agent."),
    "close": ("No, that's all.", "No, that's all, thanks.", "No, that's everything, thank you."),
}
_BEFORE = ("Let me see.", "Hang on, I have it here somewhere.", "Oh, um, well.", "Sorry, I'm just walking along.")
_AFTER = ("Thanks so much.", "It's been such a busy week.", "Sorry about the noise.", "I hope that helps.")

_PERSONAL = re.compile(
    r"^(first |last |full )?name$|surname|birth|^dob$|address|phone|email|(account|member\w*|policy|card) (number|id)"
    r"|^pin$|zip|post(al )?code"
)
_PREPOSITIONS = ("from", "to", "for", "at", "on")
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(T| (?=\d\d:))?")
_ISO_TIME = re.compile(r"(?:^|(?<= at ))([01]\d|2[0-3]):([0-5]\d)(?::00)?$")


class Phrasing:
    """For one line."""

    def __init__(self, key: str, habits: Collection[Habit], is_aloud: bool, is_retry: bool) -> None:
        self._key, self._habits, self._is_aloud = key, habits, is_aloud
        self._is_plain = is_retry or "terse" in habits

    def line(self, kind: str, inner: str = "") -> str:
        line = (PHRASES[kind][0] if self._is_plain else self._one(PHRASES[kind], kind)).format(inner)
        return _sentence(line) if line[0].islower() and kind == "option" else line.replace("..", ".")

    def answer(self, facts: Sequence[Fact], spells: bool = False) -> str:
        flags = [fact for fact in facts if fact.flag is not None]
        if len(flags) == 1 and (others := [fact for fact in facts if fact.flag is None]):
            return f"{'Yes' if flags[0].flag else 'No'}, and {self.statement(others, spells)}."
        if len(facts) > 1:
            return self.sentence(facts, spells)
        (fact,) = facts
        if fact.flag is not None:
            return "Yes." if fact.flag else "No."
        if _PERSONAL.search(fact.label) and not self._is_plain and self._one((True, False, False), "named"):
            return self.sentence(facts, spells)
        return self.line("quantity" if fact.kind in ("money", "number") else "value", self.value(fact, spells))

    def sentence(self, facts: Sequence[Fact], spells: bool = False) -> str:
        return _sentence(self.statement(facts, spells))

    def statement(self, facts: Sequence[Fact], spells: bool = False) -> str:
        """Such as "my name is Ana Ruiz, and the amount is $40"."""
        parts = [self._named(fact, spells) for fact in facts]
        return ", and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))

    def value(self, fact: Fact, spells: bool = False) -> str:
        if self._is_aloud and fact.value.type is ValueType.DIGITS:  # Or 4821 might be spoken as thousands.
            return " ".join(fact.value.canonical)
        text = _ISO_TIME.sub(_clock, _ISO_DATE.sub(lambda found: self._date(found, fact), fact.text))
        words = re.findall(r"[^\W\d_]{2,}", text.partition("@")[0].replace("'", ""))
        if (
            spells
            and 0 < len(words) <= 3
            and (fact.kind == "email" or (fact.kind == "text" and not re.search(r"\d", text)))
        ):
            return f"{text}, {', '.join('-'.join(word.upper()) for word in words)}"
        return text

    def in_character(self, line: str) -> str:
        if "chatty" not in self._habits or self._is_plain:
            return line
        return f"{self._one(_BEFORE, 'before')} {line} {self._one(_AFTER, 'after')}"

    def _named(self, fact: Fact, spells: bool) -> str:
        if fact.flag is not None:
            return f"{fact.label}, {'yes' if fact.flag else 'no'}"
        if fact.label in _PREPOSITIONS:
            return f"{fact.label} {self.value(fact, spells)}"
        label = re.sub(r"^(my|your|the) ", "", fact.label).replace("dob", "date of birth")
        return f"{'my' if _PERSONAL.search(label) else 'the'} {label} is {self.value(fact, spells)}"

    def _date(self, found: re.Match[str], fact: Fact) -> str:
        year, month, day = found[1], calendar.month_name[int(found[2])], int(found[3])
        suffix = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
        nth = f"{day}{suffix}" if not self._is_plain and self._one((True, False), "date") else day
        return (f"{nth} {month} {year}" if fact.is_day_first else f"{month} {nth}, {year}") + " at " * bool(found[4])

    def _one(self, choices: Sequence[_T], purpose: str) -> _T:
        return choices[int(draw(self._key, purpose) * len(choices))]


def _clock(found: re.Match[str]) -> str:
    hour, minutes = int(found[1]), f":{found[2]}".removesuffix(":00")
    return f"{hour % 12 or 12}{minutes} {'am' if hour < 12 else 'pm'}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].removesuffix('.')}."
