"""Whether a read-back agrees with the caller's facts."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from .....audio.language import Value, ValueType, read_value
from .....audio.language.scanner import DIGIT_JOINERS
from .....corpora.values.agreement import agree
from .....corpora.values.terms import terms_of
from .....fitness.text.phrases import gives
from .facts import Fact, kind_of
from .ranking import Candidate, Choice, Features, chances, crossed
from .words import FUNCTION_WORDS, nearness, stem, stems_of

MOST_TERMS = 150
REACH = 4

_FIGURES = {"number", "digits", "money", "ordinal", "phone", "code"}
_PART_OF = re.compile(r"\b(end(s|ing)?|last|final|start(s|ing)?|begin(s|ning)?)\b[^.?]{0,30}$", re.IGNORECASE)
_NEGATION = re.compile(r"\b(no|not|non|none|nothing|without|off|never)\b|n't", re.IGNORECASE)
_LACKING = re.compile(r"\b(?:no|without(?: any)?) (\w+)", re.IGNORECASE)
_TITLES = {"doctor": "dr", "mister": "mr", "saint": "st", "street": "st", "avenue": "ave", "road": "rd"}

SameWord = Callable[[str, str], bool]


@dataclass(frozen=True)
class Check:
    present: list[Fact]
    """Those that are given rightly somewhere."""
    doubts: list[tuple[Fact, float]]
    """The chance that each fact is given wrongly."""

    def wrong(self, least: float) -> list[Fact]:
        """Where it is unclear which fact a wrong value stands for, the likeliest."""
        if sum(chance for _, chance in self.doubts) <= least:
            return []
        likeliest, _ = max(self.doubts, key=lambda doubt: doubt[1])
        return [fact for fact, chance in self.doubts if chance > max(least, 0.5) or fact is likeliest]


def check_read_back(text: str, facts: Sequence[Fact], same_word: SameWord = str.__eq__) -> Check:
    read_back = ReadBack(text, facts, same_word)
    chance = chances("contradicted", read_back.choices())
    doubts = [(fact, 1.0 if _is_negated(text, fact) else chance.get(fact.name, 0)) for fact in facts]
    return Check([fact for fact in facts if read_back.places[fact.name]], doubts)


class ReadBack:
    """Each word or value chooses the fact that it stands for, if any. Whether it agrees is settled by type alone."""

    def __init__(self, text: str, facts: Sequence[Fact], same_word: SameWord = str.__eq__) -> None:
        self._text, self._same_word = text, same_word
        self._facts = [fact for fact in facts if fact.kind != "flag"]
        self._terms = self._read(facts)[-MOST_TERMS:]
        self._keys = [stem(term.canonical) if term.type is ValueType.TEXT else f"<{term.type}>" for term in self._terms]
        self._has_case = not (text.isupper() or text.islower())
        self._nearest: dict[str, str] = {}
        self.places: dict[str, set[int]] = {fact.name: set() for fact in facts}
        """The terms that agree with each fact."""
        for fact in self._facts:
            self.places[fact.name] = {at for at in range(len(self._terms)) if self._agrees(at, fact)}

    def choices(self) -> list[Choice]:
        choices = []
        for at, term in enumerate(self._terms):
            if rivals := [fact for fact in self._facts if self._can_stand_for(term, fact)]:
                stated = [
                    Candidate(None if at in self.places[fact.name] else fact.name, self._as_fact(at, fact))
                    for fact in rivals
                ]
                choices.append([Candidate(None, self._as_nothing(at)), *stated])
        return choices

    def _read(self, facts: Sequence[Fact]) -> list[Value]:
        """A comma may part the groups of one number, or two numbers. The reading that fits the facts is taken."""
        locale = next((fact.locale for fact in facts), None)
        joined, apart = (
            [part for term in terms_of(self._text, locale, joiners) for part in self._parts(term)]
            for joiners in (DIGIT_JOINERS, DIGIT_JOINERS - {","})
        )

        def unexplained(terms: Sequence[Value]) -> int:
            figures = [term for term in terms if term.type is not ValueType.TEXT]
            return sum(not any(self._gives(term, fact) for fact in self._facts) for term in figures)

        return min(joined, apart, key=unexplained)

    def _parts(self, term: Value) -> list[Value]:
        """An address that is no fact as a whole may still be part of one, or differ from one by a word."""
        if term.type is not ValueType.ADDRESS or any(self._gives(term, fact) for fact in self._facts):
            return [term]
        return [
            replace(part, start=term.start + word.start(), end=term.start + word.end())
            for word in re.finditer(r"\w+", term.written)
            for part in terms_of(word[0], None)
        ]

    def _agrees(self, at: int, fact: Fact) -> bool:
        term = self._terms[at]
        if self._gives(term, fact):
            return True
        if fact.is_words:
            own = [part for word in re.findall(r"[\w']+", fact.text) for part in terms_of(word, None)]
            return any(self._is_same_term(term, other) for other in (*fact.terms, *own))
        figures = fact.value.canonical
        is_part = term.type is not ValueType.TEXT and _PART_OF.search(self._text, 0, term.start)
        if is_part and fact.kind in ("digits", "phone", "code"):
            part = re.sub(r"\W", "", term.canonical)
            return len(part) > 1 and (figures.endswith(part) or figures.startswith(part))
        if fact.value.type is ValueType.DATE and term.type is ValueType.ORDINAL:
            return figures.endswith(f"-{term.canonical:0>2}")
        return False

    def _gives(self, term: Value, fact: Fact) -> bool:
        wanted = fact.value
        if wanted.type is ValueType.TIME and term.type is ValueType.NUMBER:  # "At 6"
            term = read_value(f"{term.canonical}:00", ValueType.TIME)
        if term.type is wanted.type and term.other and {*term.readings} & {*wanted.readings}:
            return True
        # A date that leaves out its year contradicts nothing.
        is_partial = term.type is wanted.type is ValueType.DATE and agree(term, wanted)
        return is_partial or gives(self._text, term, wanted, fact.locale)

    def _is_same_term(self, term: Value, other: Value) -> bool:
        if not term.type is other.type is ValueType.TEXT:
            return agree(other, term)
        one, two = (_TITLES.get(word.canonical, word.canonical) for word in (term, other))
        is_possessive = term.written.lower().endswith(("'s", "\u2019s")) and one[:-1] == two
        is_plural = term.written.islower() and one.removesuffix("s") == two.removesuffix("s")
        return is_possessive or is_plural or self._same_word(one, two)

    def _can_stand_for(self, term: Value, fact: Fact) -> bool:
        kind = kind_of(term)
        if kind == "text":
            return fact.is_words and term.canonical not in FUNCTION_WORDS
        is_too_short = fact.digits and len(term.canonical) < min(3, len(fact.digits))
        if is_too_short and not _PART_OF.search(self._text, 0, term.start):  # The 4 of "4 items" is nobody's PIN.
            return False
        if fact.is_words and fact.kind not in ("date", "time"):
            return kind in _FIGURES | {"address"}
        is_figure = kind in _FIGURES and (fact.kind in _FIGURES or f"{kind} {fact.kind}" == "ordinal date")
        return is_figure or kind == fact.kind or f"{kind} {fact.kind}" == "number time"

    def _shape(self, at: int) -> str:
        term = self._terms[at]
        if (kind := kind_of(term)) != "text":
            return kind
        opens = not re.search(r"[\w,]\W{0,2}$", re.split(r"[.?!:]", self._text[: term.start])[-1])
        return "word" if not self._has_case else "lower" if term.written.islower() else f"capital {opens}"

    def _context(self, at: int) -> list[str]:
        """The words on each side. Capitals run together, so that every word of a name has the name's context."""
        keys, first, last = ["^", "^", *self._keys, "$"], at, at
        while first and self._shape(first - 1) == self._shape(at) == "capital False":
            first -= 1
        while last + 1 < len(self._terms) and self._shape(last + 1) == self._shape(at) == "capital False":
            last += 1
        return [f"-1 {keys[first + 1]}", f"-2 {keys[first]}", f"+1 {keys[last + 3]}"]

    def _nearest_word(self, fact: Fact) -> str:
        if fact.name not in self._nearest:
            words = [term.written for term in self._terms if term.type is ValueType.TEXT]
            others = [
                word for word in words if word.lower() not in FUNCTION_WORDS and stem(word.lower()) not in fact.stems
            ]
            self._nearest[fact.name] = max(others, key=lambda word: nearness(word, fact.text), default="")
        return self._nearest[fact.name]

    def _as_nothing(self, at: int) -> Features:
        shape = self._shape(at)
        is_explained = any(at in places for places in self.places.values())
        return {f"none:{shape}:{is_explained}": 2, f"none:{self._keys[at]}": 2} | crossed(
            "none", self._context(at), [shape]
        )

    def _as_fact(self, at: int, fact: Fact) -> Features:
        term, shape, context, places = self._terms[at], self._shape(at), self._context(at), self.places[fact.name]
        window = self._terms[max(0, at - REACH) : at + REACH - 1]
        around = " ".join(other.written for other in window if other is not term)
        near = [stem(word) in stems_of(around) for word in fact.name_words]
        features: Features = {f"kinds:{shape}:{fact.kind}": 2, "name around": 2 * sum(near) / max(1, len(near))}
        features |= crossed("kind", context, [fact.kind]) | crossed("name", context, fact.stems)
        features |= crossed("sense", context, fact.senses)
        features["near name"] = 4 * nearness(around, fact.label) * (shape != "lower")
        if at in places:
            return features | {"agrees": 4}
        is_taken = any(at in others for others in self.places.values())
        own = [one for one in fact.terms if one.canonical not in FUNCTION_WORDS]
        found = sum(any(self._is_same_term(self._terms[place], one) for place in places) for one in own)
        standing = "absent" if not places else "partly" if fact.is_words and found < len(own) else "present"
        if places and any(places == others for name, others in self.places.items() if name != fact.name):
            standing = "shared" if len(places) <= len(own) else standing
        is_text = term.type is ValueType.TEXT
        spellings = [one.canonical for one in own] if is_text else [fact.value.canonical]
        likeness = max((SequenceMatcher(None, term.canonical[:40], one[:40]).ratio() for one in spellings), default=0)
        features |= {
            f"differs:{standing}:{is_taken}:{is_text}": 3,
            f"beside its own:{standing}": 3 * bool({at - 1, at + 1} & places),
            f"likeness:{is_text}:{standing}": 4 * likeness,
            f"same form:{fact.kind}": 2 * (not is_text and _form(term) == _form(fact.value)),
            f"value case:{shape}:{fact.text.islower()}": 2 * fact.is_words,
        }
        if is_text and standing != "present":
            for side in (-1, 1):
                is_beside = 0 <= at + side < len(self._keys) and self._keys[at + side] in fact.stems
                features[f"beside its name:{side}:{is_taken}"] = 3 * is_beside
            features[f"said twice:{is_taken}"] = 3 * (self._keys[:at].count(self._keys[at]) > 0)
            features[f"nearest to value:{shape}"] = 3 * (term.written == self._nearest_word(fact))
            features[f"much like value:{shape}"] = 3 * (nearness(term.written, fact.text) > 0.4)
            features[f"near value:{shape}"] = 4 * nearness(term.written, fact.text)
            features[f"word near name:{shape}"] = 4 * nearness(term.written, fact.label)
            features["is the name"] = 3 * (self._keys[at] in fact.stems)
        return features


def _form(value: Value) -> str:
    """Equal for digit strings of one length, and for dates that both give a year of one century."""
    if value.type is ValueType.DATE:
        return value.canonical[:2]
    return re.sub(r"\d", "0", value.canonical) if value.type in (ValueType.DIGITS, ValueType.CODE) else value.type


def _is_negated(text: str, fact: Fact) -> bool:
    """As "without sauce" contradicts `sauce: yes` and `sauce: mustard`, and "with sauce" contradicts `sauce: no`."""
    wanted = {stem(word) for word in fact.name_words}
    if fact.flag is None:
        lacking = {stem(word.lower()) for word in _LACKING.findall(text)}
        return fact.kind == "text" and not _NEGATION.search(fact.text) and not wanted.isdisjoint(lacking)
    clauses = re.split(r"[,.;:?]|\b(?:and|but)\b", text) if wanted else []
    return any(wanted <= {*stems_of(clause)} and bool(_NEGATION.search(clause)) == fact.flag for clause in clauses)
