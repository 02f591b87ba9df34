"""The caller's words. They depend on the case and the line alone, so that a control call says the same."""

import calendar
import re
from collections.abc import Collection, Sequence
from typing import TypeVar

from .....audio.language import Language, ValueType, language_of
from .....audio.language.phrases import phrases_of
from .....audio.support.cache import draw
from .....corpora.case import Habit
from .facts import Fact, is_english_name
from .words import words_of

_T = TypeVar("_T")

_PERSONAL = re.compile(
    r"^(first |last |full )?name$|surname|birth|^dob$|address|phone|email|(account|member\w*|policy|card) (number|id)"
    r"|^pin$|zip|post(al )?code"
)
_PREPOSITIONS = ("from", "to", "for", "at", "on")
_ISO_DATE = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(T| (?=\d\d:))?")
_ISO_TIME = re.compile(r"(?:^|(?<= at ))([01]\d|2[0-3]):([0-5]\d)(?::00)?$")
_ISO = re.compile(r"(?:(\d{4}|\?{4})-(0[1-9]|1[0-2])-([0-3]\d)[T ]?)?(?:([01]\d|2[0-3]):([0-5]\d)(?::00)?)?")


class Phrasing:
    """For one line."""

    def __init__(
        self, key: str, habits: Collection[Habit], is_aloud: bool, is_retry: bool, language: Language | None = None
    ) -> None:
        self._phrases = phrases_of(language or language_of(None))
        self._key, self._habits, self._is_aloud = key, habits, is_aloud
        self._is_plain = is_retry or "terse" in habits

    def line(self, kind: str, inner: str = "") -> str:
        choices = self._phrases.caller[kind]
        line = (choices[0] if self._is_plain else self._one(choices, kind)).format(inner)
        return _sentence(line) if line[0].islower() and kind == "option" else line.replace("..", ".")

    def answer(self, facts: Sequence[Fact], spells: bool = False) -> str:
        flags = [fact for fact in facts if fact.flag is not None]
        if len(flags) == 1 and (others := [fact for fact in facts if fact.flag is None]):
            return f"{self._yes_or_no(flags[0])}{self._plain('and')}{self.statement(others, spells)}."
        if len(facts) > 1:
            return self.sentence(facts, spells)
        (fact,) = facts
        if fact.flag is not None:
            return self._plain("true" if fact.flag else "no")
        if _PERSONAL.search(fact.label) and not self._is_plain and self._one((True, False, False), "named"):
            return self.sentence(facts, spells)
        line = self.line("quantity" if fact.kind in ("money", "number") else "value", self.value(fact, spells))
        return _sentence(line) if fact.typed and fact.kind in ("date", "time") else line

    def sentence(self, facts: Sequence[Fact], spells: bool = False) -> str:
        return _sentence(self.statement(facts, spells))

    def statement(self, facts: Sequence[Fact], spells: bool = False) -> str:
        """Such as "my name is Ana Ruiz, and the amount is $40"."""
        parts = [self._named(fact, spells) for fact in facts]
        return self._plain("and").join(filter(None, [", ".join(parts[:-1]), parts[-1]]))

    def value(self, fact: Fact, spells: bool = False) -> str:
        if self._is_aloud and fact.value.type is ValueType.DIGITS:  # Or 4821 might be spoken as thousands.
            return " ".join(fact.value.canonical)
        if fact.typed:
            text = _in_own_words(fact.typed.text, fact, fact.typed.language)
        else:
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
        before, after = (self._one(self._phrases.caller[kind], kind) for kind in ("before", "after"))
        return f"{before} {line} {after}"

    def _named(self, fact: Fact, spells: bool) -> str:
        english = re.sub(r"^(my|your|the) ", "", fact.label).replace("dob", "date of birth")
        label, value = (
            self._own_label(fact, english, fact.typed.language) if fact.typed else english,
            self.value(fact, spells),
        )
        if fact.flag is not None:
            return f"{label if fact.typed else fact.label}, {self._yes_or_no(fact).lower()}".removeprefix(", ")
        if not label:
            return self._plain("nameless").format(value)
        if fact.label in _PREPOSITIONS:
            return f"{label} {value}"
        naming = next(form for pattern, form in self._phrases.naming.items() if re.search(pattern, label))
        return (self._plain("personal") if _PERSONAL.search(english) else naming).format(label, value)

    def _own_label(self, fact: Fact, english: str, language: Language) -> str:
        """Empty for an English name that the glossary lacks."""
        typed, nouns = " ".join(words_of(fact.name)), self._phrases.own_nouns
        if english != typed and not is_english_name(typed, language) and typed != "dob":
            return typed
        return nouns.get(english) or nouns.get(english.rpartition(" ")[2], "")

    def _yes_or_no(self, fact: Fact) -> str:
        return re.split("[,.]", self._plain("true" if fact.flag else "no"))[0]

    def _plain(self, kind: str) -> str:
        return self._phrases.caller[kind][0]

    def _date(self, found: re.Match[str], fact: Fact) -> str:
        year, month, day = found[1], calendar.month_name[int(found[2])], int(found[3])
        suffix = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
        nth = f"{day}{suffix}" if not self._is_plain and self._one((True, False), "date") else day
        return (f"{nth} {month} {year}" if fact.is_day_first else f"{month} {nth}, {year}") + " at " * bool(found[4])

    def _one(self, choices: Sequence[_T], purpose: str) -> _T:
        return choices[int(draw(self._key, purpose) * len(choices))]


def _in_own_words(text: str, fact: Fact, language: Language) -> str:
    """As it was typed, but for an ISO date or time, or one that the caller has thought of."""
    from babel.dates import get_month_names

    forms = {kind: choices[0] for kind, choices in phrases_of(language).caller.items()}
    if text == fact.text and fact.value.type is ValueType.DATE:
        text = fact.value.canonical
    if not (found := _ISO.fullmatch(text)):
        return text
    year, month, day, hour, minutes = found.groups()
    parts = []
    if day:
        date = forms["date"].format(day=int(day), month=get_month_names(locale=language.code)[int(month)])
        parts.append(date + forms["year"].format(year=year) * year.isdecimal())
    if hour:
        parts.append(forms["one o'clock" if int(hour) == 1 else "time"].format(f"{int(hour)}:{minutes}"))
    return " ".join(parts)


def _clock(found: re.Match[str]) -> str:
    hour, minutes = int(found[1]), f":{found[2]}".removesuffix(":00")
    return f"{hour % 12 or 12}{minutes} {'am' if hour < 12 else 'pm'}"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:].removesuffix('.')}."
