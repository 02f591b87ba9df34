"""Readers of spoken values. Each takes the text and whether the value was asked for, and gives it or None."""

import calendar
import re
from collections.abc import Callable

Reader = Callable[[str, bool], str | None]

SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|"
    "seventeen|eighteen|nineteen"
)
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|fourteenth|"
    "fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth"
)
NUMERALS = (
    {word: str(n) for n, word in enumerate(SMALL.split("|"))}
    | {word: f"{n}0" for n, word in enumerate(TENS.split("|"), 2)}
    | {word: f"{n}th" for n, word in enumerate(ORDINALS.split("|"), 1)}
    | {"thirtieth": "30th"}
)
MONTHS = [name.lower() for name in calendar.month_name[1:]]
MONTH = "|".join(MONTHS)
DAY = r"(\d\d?)(?:st|nd|rd|th)?\b"
YEAR = r"(?:,? (?:of |in )?((?:19|20) ?(?:\d\d|0 \d))\b)?"
FILLER = (
    r"\b(?:it'?s|it is|that'?s|that|is|be|would|should|will|my|the|last|first|full|family|name'?s|name|surname|under|"
    r"sure|yes|yeah|no|nope|ok|okay|um+|uh+|er+m?|oh|well|so|please|thanks|thank you|sorry|actually|of course|right|"
    r"i'm|i am|i said|this|put|it|let me see|wrong|not|and|mrs?|ms|miss|speaking|here)\b"
)


def numerals(text: str) -> str:
    """Lower the text and write its number words as figures."""
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text.lower().replace("\u2019", "'"))
    text = re.sub(r"\b([ap])\.? ?m\b\.?", r"\1m", text)

    def compound(match: re.Match[str]) -> str:
        unit = NUMERALS[match[2]]
        return NUMERALS[match[1]][0] + unit

    units = "|".join(SMALL.split("|")[1:10] + ORDINALS.split("|")[:9])
    text = re.sub(rf"\b({TENS}) ({units})\b", compound, text)
    text = re.sub(r"\b(the|that|this) one\b(?![ ,]+(?:oh|" + SMALL + "))", r"\1", text)
    text = re.sub(r"[a-z]+", lambda m: NUMERALS.get(m[0], m[0]), text)
    text = re.sub(r"\d(?:,? oh\b)+|\b(?:oh )+(?=\d|double)", lambda m: m[0].replace("oh", "0"), text)
    text = re.sub(r"\b(double|triple) (\d|oh)", lambda m: m[2].replace("oh", "0") * (2 + (m[1] == "triple")), text)
    for word, size in (("hundred", 100), ("thousand", 1000)):
        text = re.sub(
            rf"\b(\d+|a) {word}(?: (?:and )?(\d+)\b)?",
            lambda m, size=size: str(int(m[1].replace("a", "1")) * size + int(m[2] or 0)),
            text,
        )
    return re.sub(" +", " ", text)


def yes_no(text: str, asked: bool = True) -> str | None:
    text = re.sub(r"no problem|no worries|why not", "yes", text.lower())
    if not asked:
        return None
    if re.search(r"\b(no|nope|nah|not|wrong|incorrect|never|negative|pass)\b|n't\b", text):
        return "no"
    agreed = (
        r"\b(yes|yeah|yep|yup|sure|correct|right|ok|okay|fine|good|great|perfect|exactly|absolutely|certainly|"
        r"definitely|please|go ahead|of course|i do|i am|i have|i will|it is|that's it|that works|confirm|uh.huh)\b"
    )
    return "yes" if re.search(agreed, text) else None


def digits(length: int, cue: str = "") -> Reader:
    """Read a number of this length; when it was not asked for, only after the cue, if there is one."""

    def read(text: str, asked: bool) -> str | None:
        text = numerals(text)
        if cue and not asked:
            found = re.search(f"(?:{cue})(.*)", text)
            text = found[1] if found else ""
        for pattern in (r"\d(?:[ ,.()-]*\d)*", r"\d(?:[ ()-]*\d)*"):
            for run in re.findall(pattern, text):
                if len(figures := re.sub(r"\D", "", run)) == length:
                    return figures
        return None

    return read


def _dates(text: str, day_first: bool = False) -> list[tuple[int, int, str]]:
    text = numerals(text)
    found = [(int(m), int(d), y) for y, m, d in re.findall(r"(\d{4})-(\d\d)-(\d\d)", text)]
    for a, b, y in re.findall(r"\b(\d\d?)/(\d\d?)(?:/(\d{4}))?", text):
        found.append((int(b), int(a), y) if day_first else (int(a), int(b), y))
    for d1, m1, m2, d2, y in re.findall(rf"\b(?:{DAY} (?:of )?({MONTH})|({MONTH}) (?:the )?{DAY}){YEAR}", text):
        found.append((MONTHS.index(m1 or m2) + 1, int(d1 or d2), y.replace(" ", "")))
    return [(m, d, y) for m, d, y in found if 1 <= m <= 12 and 1 <= d <= 31]


def birth_date(text: str, asked: bool) -> str | None:
    if keyed := re.fullmatch(r"(0[1-9]|1[012])(\d\d)(\d{4})#?", text.strip()):
        return f"{keyed[3]}-{keyed[1]}-{keyed[2]}" if asked else None
    return next((f"{y}-{m:02}-{d:02}" for m, d, y in _dates(text) if y and int(y) < 2024), None)


def day(day_first: bool = False) -> Reader:
    """Read a day near to now, such as "March 4"."""

    def read(text: str, asked: bool) -> str | None:
        near = [(m, d) for m, d, y in _dates(text, day_first) if not y or int(y) >= 2024]
        return f"{calendar.month_name[near[0][0]]} {near[0][1]}" if near else None

    return read


def clock(text: str, asked: bool) -> str | None:
    text = numerals(re.sub(r"\b(noon|midday)\b", "12 pm", text.lower()))
    text = re.sub(rf"\b{DAY} (?:of )?(?:{MONTH})|(?:{MONTH}) (?:the )?{DAY}", " ", text)
    half = re.search(r"(?<![a-z])(?<!i )(am|pm|morning|afternoon|evening|night)\b", text)
    if found := re.search(r"\b(half|quarter|\d\d?) (?:minutes )?(past|after|to) (\d\d?)\b", text):
        hour, minute = int(found[3]), int({"half": "30", "quarter": "15"}.get(found[1], found[1]))
        minute *= -1 if found[2] == "to" else 1
    else:
        figures = r"\b(\d\d?)(?:[:. ](\d\d|0 \d))?"
        found = re.search(figures + r" ?(?:am|pm|o'clock|in the (?:morn|after|even)|at night)", text)
        found = found or re.search(r"\b(\d\d?):(\d\d)", text) or (re.search(figures + r"\b", text) if asked else None)
        if not found:
            return None
        hour, minute = int(found[1]), int((found[2] or "0").replace(" ", ""))
    if hour > 23 or minute > 59:
        return None
    if half:
        hour = hour % 12 + (0 if half[1] in ("am", "morning") else 12)
    elif hour < 7 and not found[0].startswith("0"):
        hour += 12
    hour, minute = divmod(hour * 60 + minute, 60)
    return f"{hour % 24:02}:{minute:02}"


def money(text: str, asked: bool) -> str | None:
    text = numerals(text).replace(" point ", ".")
    found = re.search(r"\$(\d+)(?:\.(\d\d))?", text)
    found = found or re.search(r"(\d+)(?:\.(\d\d))? (?:dollars?|bucks)(?: (?:and )?(\d\d?)\b)?", text)
    found = found or re.search(r"\b(\d+)\.(\d\d)\b", text)
    found = found or (re.search(r"\b(\d{1,3})(?: (\d\d))?\b", text) if asked else None)
    return f"{found[1]}.{int(next((g for g in found.groups()[1:] if g), 0)):02}" if found else None


def choice(*plain: str, **patterns: str) -> Reader:
    """Read one of the options, each by its own words or by a pattern."""
    options = {option: re.escape(option.lower()) for option in plain} | patterns

    def read(text: str, asked: bool) -> str | None:
        return next((key for key, words in options.items() if re.search(rf"\b(?:{words})", numerals(text))), None)

    return read


def name(text: str, asked: bool) -> str | None:
    text = text.lower()
    if cued := re.search(r"(?:name(?: is|'s| should be)|under(?: the name)?(?: of)?) (.+)", text):
        text = cued[1]
    elif not asked:
        return None
    if spelt := re.search(r"(?<!')\b[a-z](?:[-, .]+[a-z]\b){2,}", text):
        return re.sub("[^a-z]", "", spelt[0]).title()
    for part in re.split(r"[,.;!?]| and ", text):
        words = re.sub(FILLER, " ", part).split()
        if 1 <= len(words) <= 3 and all(re.fullmatch("[a-z'-]+", word) for word in words):
            return " ".join(words).title()
    return None


def say_date(value: str) -> str:
    year, month, date = value.split("-")
    return f"{calendar.month_name[int(month)]} {int(date)}, {year}"


def say_clock(value: str) -> str:
    hour, minute = value.split(":")
    return f"{int(hour) % 12 or 12}{'' if minute == '00' else ':' + minute} {'AM' if int(hour) < 12 else 'PM'}"
