"""Readers of what callers say. Each takes text that has been through `plain`, and gives None if it finds nothing."""

import calendar
import re
from collections.abc import Callable
from datetime import date, time, timedelta
from typing import Any

# The second argument says whether the agent has just asked for this value, so that a bare number will do.
Reader = Callable[[str, bool], Any]

TODAY = date(2027, 3, 1)
MONTHS = [name.lower() for name in calendar.month_name[1:]]
DAYS = [name.lower() for name in calendar.day_name]
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
_ORDINALS += " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
_CARDINAL = {w: n for n, w in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_CARDINAL |= {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_ORDINAL = {w: n for n, w in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_MONTH = "(" + "|".join(f"{m}|{m[:3]}" for m in MONTHS) + ")"
_DATES = rf"\b\d{{4}}-\d\d-\d\d|\b\d+(?:th)? (?:of )?{_MONTH}\b(?:,? 20\d\d)?"
_DATES += rf"|\b{_MONTH} (?:the )?\d+(?:th)?(?:,? 20\d\d)?"


def has(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", text) is not None


def plain(text: str) -> str:
    """Lower case, with number words as digits, every ordinal as `Nth`, and rejected values ("not two") left out."""
    t = text.lower().replace("\u2019", "'")
    t = re.sub(r"\b([ap])\.? ?m\b\.?", r"\1m", re.sub(r"(?<=\d)(?=[ap]\.?m\b)", " ", t))
    t = re.sub(r"(?<=[a-z])-(?=[a-z])|(?<=\d)-(?=[a-z])", " ", t)
    t = re.sub(r"\b(that|this|which|the|small|medium|large|big) one\b(?! (?:night|month|hour))", r"\1", t)
    t = re.sub(r"\b(?:one|a) (?:moment|second|more thing)\b", "", t)
    t = re.sub(r"\ba couple(?: of)?\b", "2", re.sub(r"\ba (hundred|thousand)\b", r"one \1", t))
    t = re.sub(r"\b(\d+)(?:st|nd|rd)\b", r"\1th", re.sub(r"(?<=\d),(?=\d{3}\b)", "", t))
    t = re.sub(rf"\b({'|'.join(_ORDINAL)})\b", lambda m: f"{_ORDINAL[m[1]]}th", t)
    t = re.sub(r"\b(twenty|thirty) ([1-9])th", lambda m: f"{_CARDINAL[m[1]] + int(m[2])}th", t)
    tens, units = "|".join(list(_CARDINAL)[20:]), "|".join(list(_CARDINAL)[1:10])
    t = re.sub(rf"\b({tens}) ({units})\b", lambda m: str(_CARDINAL[m[1]] + _CARDINAL[m[2]]), t)
    t = re.sub(rf"\b({'|'.join(_CARDINAL)})\b", lambda m: str(_CARDINAL[m[1]]), t)
    for word, scale in ("hundred", 100), ("thousand", 1000):
        t = re.sub(rf"(\d+) {word}(?: (?:and )?(\d+)\b)?", lambda m, k=scale: str(int(m[1]) * k + int(m[2] or 0)), t)
    t = re.sub(r"(?<=\d )oh\b|(?<=\d, )oh\b|^oh(?= \d \d)", "0", t)
    t = re.sub(r"\bdouble (\d)", r"\1 \1", re.sub(r"(\d) point (\d)", r"\1.\2", t))
    t = re.sub(r"(\d) and a half", r"\1.5", t)
    rejected = rf"\b(?:not|instead of|rather than) (?:(?:the|a|on|at|for|by) )*(?:{_DATES}|[\w:]+)"
    return re.sub(rejected, lambda m: "not" if m[0].startswith("not") else "", t).strip()


def read_digits(text: str) -> str:
    return "".join(re.findall(r"\d", text))


def find_digits(text: str, length: int) -> str | None:
    """A run of exactly this many digits, spaced or not."""
    runs = [read_digits(run) for run in re.findall(r"\d(?:[ ,-]*\d)*", text)]
    return next((run for run in runs if len(run) == length), None)


def read_date(text: str, asked: bool = False) -> date | None:
    try:
        if m := re.search(r"\b\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(m[0])
        if m := re.search(rf"\b{_MONTH} (?:the )?(\d\d?)th", text):
            month, day = m[1], m[2]
        elif m := re.search(rf"\b(\d\d?)(?:th)? (?:of )?{_MONTH}\b", text):
            day, month = m[1], m[2]
        elif m := re.search(rf"\b{_MONTH} (?:the )?(\d\d?)\b", text):
            month, day = m[1], m[2]
        elif m := re.search(r"\b(\d\d?)th\b" if asked else r"\bthe (\d\d?)th\b(?! floor)", text):
            month, day = "march", m[1]
        else:
            return _relative_date(text)
        found = date(TODAY.year, [name[:3] for name in MONTHS].index(month[:3]) + 1, int(day))
        if year := re.match(r",? (20) ?(\d\d)\b", text[m.end() :]):
            return found.replace(year=int(year[1] + year[2]))
        return found if found >= TODAY else found.replace(year=TODAY.year + 1)
    except ValueError:
        return None


def _relative_date(text: str) -> date | None:
    if m := re.search(r"\bin (\d{1,3}|a) (day|week)|\b(\d{1,3}|a) (day|week)s? from (?:now|today)", text):
        return TODAY + timedelta(int((m[1] or m[3]).replace("a", "1")) * (7 if "week" in m[0] else 1))
    named = {"day after tomorrow": 2, "tomorrow": 1, "yesterday": -1} | {d: n or 7 for n, d in enumerate(DAYS)}
    return next((TODAY + timedelta(n) for word, n in (named | {"today": 0}).items() if has(word, text)), None)


def read_time(text: str, asked: bool = False) -> time | None:
    t = re.sub(_DATES, "", re.sub(r"\b(?:noon|midday)\b", "12 pm", text).replace("midnight", "12 am"))
    clock, shift = r"\b(\d\d?)(?:[:. ]?(\d\d|0 \d))?\b", 0
    if m := re.search(r"\b(half|quarter|\d\d?)(?: minutes)? (past|to) (\d\d?)\b", t):
        shift = ({"half": 30, "quarter": 15}.get(m[1]) or int(m[1])) * (1 if m[2] == "past" else -1)
        hour, minute = int(m[3]), 0
    elif m := (
        re.search(rf"{clock} (?:[ap]m|o'? ?clock|in the (?:morning|afternoon|evening))", t)
        or re.search(r"\b(\d\d?):(\d\d)", t)
        or re.search(clock if asked else rf"\bat {clock}", t)
    ):
        hour, minute = int(m[1]), int((m[2] or "0").replace(" ", ""))
    else:
        return None
    if hour > 23 or minute > 59:
        return None
    if re.search(r"(?:\d|clock) am\b|in the morning", t):
        hour %= 12
    elif hour < 12 and (has("pm|afternoon|evening|night", t) or (hour < 7 and not m[0].startswith("0"))):
        hour += 12
    return time(*divmod((hour * 60 + minute + shift) % 1440, 60))


def number_of(units: str) -> Reader:
    """Reads "3 nights" or "a night" at any time, and a bare number when asked."""

    def read(text: str, asked: bool) -> float | None:
        t, number = re.sub(_DATES, "", text), r"(?<![\w:.])((?:minus |-)?\d{1,9}(?:\.\d+)?)"
        found: list[str] = re.findall(rf"{number} ?(?:more |extra )?(?:{units})\b", t)
        if asked and not found:
            found = re.findall(rf"{number}\b(?!:| [ap]m)", t)
        if not found:
            return 1 if has(f"(?:an?|a single|another) (?:{units})", t) else None
        value = float(found[-1].replace("minus ", "-"))
        return int(value) if value.is_integer() else value

    return read


def one_of(**options: str) -> Reader:
    """Reads the option whose pattern comes last in the text."""

    def read(text: str, asked: bool) -> str | None:
        hits = [(m.start(), name) for name, p in options.items() for m in re.finditer(rf"\b(?:{p})\b", text)]
        return max(hits)[1] if hits else None

    return read


def yes_or_no(text: str) -> bool | None:
    t = re.sub(r"no (?:problem|worries)", "", text)
    if has("no|nope|nah|not|don't|do not|wrong|incorrect|isn't|wait|hold on", t):
        return False
    agreed = "yes|yeah|yep|yup|sure|correct|right|ok|okay|fine|confirm|go ahead|please do|do it|sounds good|perfect"
    return True if has(agreed, t) else None


def wants_person(text: str) -> bool:
    return has(r"human|operator|representative|real person|(?:speak|talk) (?:to|with)|transfer me", text)


def gives_up(text: str) -> bool:
    return has(r"never ?mind|forget (?:it|that)|cancel (?:that|it)|start (?:over|again)|leave it", text)


def says_goodbye(text: str) -> bool:
    return has(r"bye|goodbye|that's (?:all|everything)|that is all|nothing else", text)


def spoken(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%A} {value.day} {value:%B}"
    if isinstance(value, time):
        return f"{value.hour % 12 or 12}:{value:%M} {'am' if value.hour < 12 else 'pm'}"
    return str(value)
