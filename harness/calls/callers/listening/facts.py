"""What the caller knows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from .....audio.language import Language, Value, ValueType, language_of, read_value
from .....audio.language.english.names import is_about_birth
from .....audio.language.languages import spoken_language
from .....audio.language.locales import conventions_of
from .....audio.language.phrases import phrases_of, unaccented
from .....audio.language.slot_names import hinted_type
from .....corpora.values.terms import terms_of
from .....fitness.text.gloss import Gloss, as_said, gloss, gloss_of_value
from .....fitness.text.values import INFERRED, ValueRules, contains_phrase
from .words import content_words, stems_of, words_of

SECRET = re.compile(r"\b(pin|pass ?code|password|(security|access|secret) (code|number))\b", re.IGNORECASE)

_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_DAY = re.compile(r"\b((mon|tues|wednes|thurs|fri|satur|sun)day|today|tonight|tomorrow|yesterday|week(end)?)\b", re.I)
_HOUR = re.compile(r"\b(morning|afternoon|evening|midday)\b", re.IGNORECASE)
_NAMES = {
    ValueType.DATE: "date",
    ValueType.TIME: "time",
    ValueType.MONEY: "amount",
    ValueType.NUMBER: "quantity",
    ValueType.DIGITS: "number",
    ValueType.CODE: "reference",
    ValueType.PHONE: "phone number",
    ValueType.EMAIL: "email",
    ValueType.ADDRESS: "address",
}
# What is learnt of a sense carries over to names that fitting never saw.
_SENSES = {
    "place": "city town area location place where address destination origin region neighborhood station airport port",
    "start": "in from start begin pickup pick departure depart departing leaving outbound origin source first",
    "end": "out to end until dropoff drop return returning destination recipient receiver last",
    "type": "type kind category genre class style specialty",
    "name": "name title",
    "count": "count quantity size many passengers seats people guests travelers tickets party",
    "length": "days nights duration length weeks months hours",
}


class Typed(NamedTuple):
    """A fact in another language than English, as the caller is to say it."""

    text: str
    locale: str | None
    english_name: str

    @property
    def language(self) -> Language:
        return language_of(self.locale)


@dataclass(frozen=True)
class Fact:
    name: str
    text: str
    """As it was typed, or its gloss."""
    value: Value
    locale: str | None = None
    typed: Typed | None = None

    @property
    def english_name(self) -> str:
        return self.typed.english_name if self.typed else self.name

    @cached_property
    def label(self) -> str:
        """The name as it is said in English."""
        return " ".join(words_of(self.english_name)) or self.name

    @cached_property
    def stems(self) -> list[str]:
        return stems_of(self.label)

    @cached_property
    def name_words(self) -> list[str]:
        return content_words(self.label) or words_of(self.label)

    @cached_property
    def senses(self) -> list[str]:
        return senses_of(self.label)

    @property
    def is_day_first(self) -> bool:
        return bool(conventions_of((self.typed or self).locale).day_first)

    @property
    def flag(self) -> bool | None:
        """For a fact that is a yes or a no."""
        return _FLAGS.get(self.text.strip().lower())

    @cached_property
    def kind(self) -> str:
        if self.flag is not None:
            return "flag"
        kind, hint = kind_of(self.value), hinted_type(self.english_name)
        return hint.value if hint and kind == "text" and hint in (ValueType.DATE, ValueType.TIME) else kind

    @cached_property
    def terms(self) -> tuple[Value, ...]:
        return terms_of(self.text, self.locale)

    @property
    def is_words(self) -> bool:
        return self.value.type in (ValueType.TEXT, ValueType.LIST, ValueType.ADDRESS)

    @property
    def is_identifier(self) -> bool:
        return self.kind in ("digits", "code", "phone")

    @property
    def is_secret(self) -> bool:
        return bool(SECRET.search(self.label))

    @property
    def is_quantity(self) -> bool:
        """As "3 days" is."""
        return 0 < len(self.terms) <= 3 and self.terms[0].type is ValueType.NUMBER and not self.is_identifier

    @property
    def digits(self) -> str:
        """Empty unless it is a number that is said digit by digit."""
        return self.value.canonical.lstrip("+") if self.value.type in (ValueType.DIGITS, ValueType.PHONE) else ""

    def holding(self, text: str, type: ValueType | None = None) -> "Fact":
        value, typed = read_value(text, type or self.value.type, locale=self.locale), self.typed
        if typed and value.type is ValueType.MONEY:  # It keeps its currency's own name.
            said = re.sub(r"\d+([.,]\d+)*", value.canonical, typed.text, count=1)
            typed = typed._replace(text=said if said != typed.text else value.canonical)
        elif typed:
            typed = typed._replace(text=as_said(text, self.text))
        return replace(self, text=text, value=value, typed=typed)


def facts_of(given: Mapping[str, str], rules: ValueRules = INFERRED) -> list[Fact]:
    facts = [Fact(name, text, rules.read(text, name), rules.locale) for name, text in given.items()]
    language = spoken_language(rules.locale)
    return [_glossed(one, language) for one in facts] if language.is_glossed else facts


def _glossed(fact: Fact, language: Language) -> Fact:
    """Its name may be in English already."""
    spaced = " ".join(words_of(fact.name))
    name = spaced if is_english_name(spaced, language) else str(gloss(spaced, language))
    text = gloss_of_value(fact.text, language, fact.locale)
    if unaccented(fact.text.strip().lower()) == language.words.yes:
        text = "yes"
    type = None if fact.value.type is ValueType.TEXT and name != spaced else fact.value.type
    return Fact(fact.name, text, read_value(text, type, name=name), None, Typed(fact.text, fact.locale, name or spaced))


def is_english_name(name: str, language: Language) -> bool:
    return not {*name.split()}.isdisjoint(phrases_of(language).english_words)


def facts_in(request: str, known: Sequence[Fact], locale: str | None) -> Iterator[Fact]:
    """The values that only the request gives, as "a table for 6 at 8 pm" does, if no fact is of their type."""
    own_locale, locale = locale, None if isinstance(request, Gloss) else locale
    taken = {fact.value.type for fact in known if not is_about_birth(fact.english_name)}
    values = [term for term in terms_of(request, locale) if term.type in _NAMES and term.type not in taken]
    for value in values:
        is_known = any(contains_phrase(fact.text, value.written, locale) for fact in known)
        if not is_known and value.written.lower() != "one" and sum(one.type is value.type for one in values) == 1:
            name, said = _NAMES[value.type], as_said(value.written, request)
            typed = Typed(said, own_locale, name) if isinstance(request, Gloss) else None
            yield Fact(name, value.written, value, locale, typed)


@lru_cache
def senses_of(text: str) -> list[str]:
    stems = {*stems_of(text)}
    return [sense for sense, words in _SENSES.items() if not stems.isdisjoint(stems_of(words))]


def kind_of(value: Value) -> str:
    """Its type, with "next Friday" a date and "morning" a time."""
    if value.type is not ValueType.TEXT or len(value.written.split()) > 4:
        return value.type.value
    return "date" if _DAY.search(value.written) else "time" if _HOUR.search(value.written) else "text"
