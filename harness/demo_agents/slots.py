"""Finding slot values in heard text, and saying them back."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from ...corpora.specs.parts import NUMBER, Value, as_money, plain_number
from ...fitness.text.values import digits_for_words
from .definition import Slot

_WORD = re.compile(r"\$?\d+\.\d+|\$?[^\W_]+(?:'[^\W_]+)?")
_CLAUSE_END = re.compile(r"(?<!\d)[,.!?;](?:\s|$)|[,.!?;] (?![\d\s])")
_LETTERS = re.compile(r"(?<![\w'])[a-z](?: [a-z])+(?![\w'])")


def words(text: str) -> list[str]:
    """Lower-case words without punctuation, with numbers as digits."""
    return _WORD.findall(_plain(text))


@lru_cache(4096)
def _plain(text: str) -> str:
    return digits_for_words(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")).lower()


def clauses(text: str) -> list[str]:
    """Stops between digits end none, because recognisers break numbers up with them."""
    return [clause for clause in _CLAUSE_END.split(text) if words(clause)]


def any_phrase(phrases: Iterable[str]) -> str:
    """A pattern for any of these as whole words, preferring the longest. With none, it never matches."""
    spellings = sorted({" ".join(words(phrase)) for phrase in phrases} - {""}, key=lambda text: (-len(text), text))
    return rf"(?<!\S)(?:{'|'.join(map(re.escape, spellings)) or '(?!)'})(?!\S)"


def find_values(
    text: str, slots: Mapping[str, Slot], asked: str | None = None, fillers: Collection[str] = ()
) -> dict[str, Value]:
    """The values in `text`. A cue claims the value after it, and the slot asked for picks first from the rest."""
    rest = " ".join(words(text))
    found: dict[str, Value] = {}
    for slot in slots.values():  # As in "No, $85, not $58".
        if slot.type in ("amount", "number", "choice"):
            value = _choices(slot) if slot.values else r"\$?[\d.]+"
            rest = re.sub(rf"\bnot (?:{any_phrase([*slot.cues, *fillers])} )*{value}", "", rest)
    for name, slot in slots.items():
        if slot.cues and slot.type == "choice":
            cued = rf"{any_phrase(slot.cues)}(?: {any_phrase(fillers)})* ({_choices(slot)})"
            if match := re.search(cued, rest):
                found[name] = _choice_named(match[1], slot)
                rest = rest[: match.start()] + rest[match.end() :]
    for name in sorted(slots, key=lambda name: name != asked):
        if name in found:
            continue
        if slots[name].type == "text":
            if name == asked and rest:
                found[name] = text.strip()
        elif taken := _take(rest, slots[name]):
            found[name], rest = taken
    return found


def cued_digits(text: str, slot: Slot, fillers: Collection[str]) -> tuple[Value, str] | None:
    """Digits that were not asked for but follow a cue, and the text without the clause that holds them."""
    cued = rf"{any_phrase(slot.cues)}(?: {any_phrase([*fillers, *slot.cues])})* (\d+(?: \d+)*)(?!\S)"
    parts = clauses(text)
    for place, clause in enumerate(parts):
        said = " ".join(words(clause))
        if (match := re.search(cued, said)) and (taken := _take_digits(match[1], slot.lengths)):
            rest = said[: match.start()] + said[match.end() :]
            parts[place] = rest if re.sub(any_phrase(fillers), "", rest).strip() else ""
            return taken[0], ". ".join(filter(None, parts))
    return None


def bare_value(text: str, slot: Slot, fillers: Collection[str]) -> Value | None:
    """The value, if `text` holds nothing else of substance."""
    if taken := _take(" ".join(words(text)), slot):
        value, rest = taken
        if set(re.sub(any_phrase([*fillers, *slot.cues]), "", rest).split()) <= {value}:
            return value
    return None


def framed_value(text: str, slot: Slot) -> Value | None:
    """The value, if `text` is one of the slot's own answers."""
    for answer in slot.answers:
        before, after = (re.escape(" ".join(words(part))) for part in answer.split("{value}"))
        found = re.fullmatch(rf"{before} ?(?<!\S)(.+)(?!\S) ?{after}", " ".join(words(text)))
        if found and (value := bare_value(found[1], slot, ())) is not None:
            return value
    return None


def default_value(slot: Slot) -> Value | None:
    return find_values(slot.default or "", {"default": slot}, "default").get("default")


def spoken(value: Value, slot: Slot) -> str:
    if slot.type == "amount":
        return as_money(value)
    if slot.type in ("digits", "spelling"):
        return " ".join(str(value).upper())
    return str(value)


def _take(text: str, slot: Slot) -> tuple[Value, str] | None:
    """A value of this slot's type, and the text without it."""
    if slot.type == "choice":
        if match := re.search(_choices(slot), text):
            return _choice_named(match[0], slot), text.replace(match[0], "", 1)
    elif slot.type == "spelling":
        text = re.sub(r"\bdouble ([a-z])(?!\S)", r"\1 \1", text)
        if runs := _LETTERS.findall(text):
            letters = max(runs, key=len)
            return letters.replace(" ", ""), text.replace(letters, "", 1)
    elif slot.type == "digits":
        return _take_digits(text, slot.lengths)
    elif slot.type in ("amount", "number"):
        return _take_number(text, money=slot.type == "amount")
    return None


def _take_digits(text: str, lengths: Collection[int]) -> tuple[Value, str] | None:
    # Recognisers break digit strings up with stops and spaces. The last string is the caller's final word.
    for run in reversed(re.findall(r"(?<!\S)\d+(?:[ .]\d+)*(?!\S)", text)):
        digits = re.sub(r"\D", "", run)
        if not lengths or len(digits) in lengths:
            return digits, text.replace(run, "", 1)
    return None


def _take_number(text: str, money: bool) -> tuple[Value, str] | None:
    numbers = [word for word in text.split() if NUMBER.fullmatch(word)]
    candidates = [word for word in numbers if word.startswith("$") == money] or (numbers if money else [])
    if len(set(candidates)) != 1:  # Between two, asking is safer than guessing.
        return None
    number = float(candidates[0].lstrip("$"))
    rest = " ".join(word for word in text.split() if word != candidates[0])
    return plain_number(number), rest


def _choices(slot: Slot) -> str:
    return any_phrase(phrase for value, synonyms in slot.values.items() for phrase in (value, *synonyms))


def _choice_named(phrase: str, slot: Slot) -> str:
    return next(value for value, others in slot.values.items() if re.fullmatch(any_phrase([value, *others]), phrase))
