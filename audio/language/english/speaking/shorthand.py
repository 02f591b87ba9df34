"""Signs and abbreviations that a synthesiser would drop, call by name or take for another word.

Those that people say as they are written, such as `kg` and `mph`, are left alone.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

from ..number_words import MONTHS
from .figures import cardinal
from .values import MID_SENTENCE_STOP, PREMISES, STREETS, WEEKDAYS, say_values

Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]

_DASH = "[-\N{EN DASH}]"
_CLOCK = r"\d\d?(?::\d\d)? ?[ap]\.?m\b|\d\d?:\d\d"
_NAME = r"(?:\b[A-Z][a-z]+|\d(?:st|nd|rd|th))"
_STOP = f"(?:{MID_SENTENCE_STOP})?"
_WEEKDAY = r"(?:Mon|Tues?|Wed|Thu(?:rs?)?|Fri|Sat|Sun)"
_UNITS = {
    **{"oz": "ounce", "lb": "pound", "g": "gram", "tsp": "teaspoon", "tbsp": "tablespoon", "gal": "gallon"},
    **{"ft": "foot", "sq ft": "square foot", "yd": "yard", "mi": "mile"},
    **{"hr": "hour", "wk": "week", "mo": "month", "yr": "year"},
}
_WORDS = {"acct": "account", "appt": "appointment", "amt": "amount", "qty": "quantity", "jr": "Junior"}
_LETTERED = "gate|plan|row|seat|block|building|option|type|terminal|vitamin|part|section|zone|unit|flat|apartment|class"


def _unit(found: re.Match[str]) -> str:
    name, before = _UNITS[found[2]], found.string[: found.start()]
    if name == "gram" and re.fullmatch("[2-6]g", found[0]):
        return found[0]  # A mobile network.
    is_singular = found[1] == "1" or re.search(r"\b[Aa]n? $", before)
    return f"{found[1]} {name if is_singular else f'{name}s'.replace('foots', 'feet')}"


def _numbered(found: re.Match[str]) -> str:
    is_quantity = found[1] and re.fullmatch(r"[1-9]\d?(?:00)?", found[2])
    return f" number {cardinal(int(found[2])) if is_quantity else found[2]}"


def _weekdays(found: re.Match[str]) -> str:
    return " to ".join(next(name for name in WEEKDAYS if name.startswith(short)) for short in found.groups() if short)


def _scale(found: re.Match[str]) -> str:
    return f"{found[1]} {'million' if found[2] == 'M' else 'billion'}"


# What stands between values, or hides one from `find_values`.
_BEFORE_VALUES: tuple[Rewrite, ...] = (
    (r"(?<![\d,])\d\d?(?:,\d\d){1,5},\d{3}(?!,?\d)", lambda found: f"{int(found[0].replace(',', '')):,}"),  # 1,50,000
    (r"(?<=\d{4}-\d\d-\d\d)[T ](?!00:00)(\d\d:\d\d(?::\d\d)?)(?:Z\b)?", r" at \1"),
    (r"(?i)\b(at|by|until|from|to) ([01]?\d|2[0-3])h([0-5]\d)\b", r"\1 \2:\3"),
    (r"\b(\d\d?)h ?([1-5]\d)m(?:in)?\b", r"\1 hr \2 minutes"),
    (rf"(?i)(?<![-\w:])((?:{_CLOCK}|\d\d?)\.?){_DASH}(?={_CLOCK})", r"\1 to "),
    (rf"(?i)([$£€][\d,.]*\d(?:k|m|bn)?)(?:{_DASH}| {_DASH} )(?=[$£€]\d)", r"\1 to "),
    (r"(?<![\w.,-])-(?=[$£€] ?\.?\d)", "minus "),
    (rf"(?i)(?<![-\w])([$£€])([\d,.]*\d){_DASH}([\d,.]*\d)(k|m|bn| [mb]illion)\b", r"\1\2\4 to \1\3\4"),
    (rf"(?i)(?<![-\w])([$£€])([\d,.]*\d(?:k|m|bn)?){_DASH}(?=\d)", r"\1\2 to \1"),
    (rf"(?i)\b({'|'.join(MONTHS)}) (\d\d?){_DASH}(\d\d?)\b(?![-/:.]\d)", r"\1 \2 to \1 \3"),
    (rf"\b({_WEEKDAY}){_DASH}({_WEEKDAY})\b", _weekdays),
    (r"([$£€][\d,.]*\d)/(?=(?:hour|day|night|week|month|year|person)\b)", r"\1 per "),
    (r"([$£€][\d,.]*\d)/(hr|wk|mo|yr)\b", lambda found: f"{found[1]} per {_UNITS[found[2]]}"),
    (r"(?<![\w.$£€])(\d+\.\d+|\d+(?=\w+ (?:dollars|pounds|euros|people|users)\b))(M|B|bn)\b", _scale),
    (r"(?<=\d) ?([\u00bc-\u00be\u2153-\u215e])", lambda found: " " + unicodedata.normalize("NFKC", found[1])),
    (r"(?<!\S)([~<>]) ?(?=[$£€]?\d)", lambda found: {"~": "about ", "<": "under ", ">": "over "}[found[1]]),
    (r"""\b([3-7])(?:'| ?ft\.?) ?(\d|1[01])(?:"|''| ?in\b(?= ?[.,]|$| tall))""", r"\1 foot \2"),
    (r"(?<=\d[-.]\d{4}) ?x(?=\d{2,5}\b)", " extension "),
    (r"(?<![\w.])([1-9]\d{0,2})[x\u00d7](\d{1,3})\b(?<!\b4x4)", r"\1 by \2"),
)
_AFTER_VALUES: tuple[Rewrite, ...] = (
    (r"(?<=\d) ?%", " percent"),
    (rf"(?<![\w.])([\d,.]*\d) ?({'|'.join(_UNITS)})s?\b{_STOP}", _unit),
    (r"(?i)(?:\bnumber )?(?<![\d*#])(?<!press )#( ?)(\d+)\b(?![*#])", _numbered),
    (r"(?<!\S)\*(?=\d{1,3}\b(?!\*))", "star "),
    (r"(?i)\bext\.? ?(?=\d)", "extension "),
    (rf"(?i)(?<![\w.@/])({'|'.join(_WORDS)})\b(?!@|\.\w){_STOP}", lambda found: _WORDS[found[1].lower()]),
    (r"(?i)\b(account|order|invoice|policy|phone|card|ref|reference|ticket) no\.? (?=(?:is )?\d)", r"\1 number "),
    (r"(?i)(?<!\S)w/(o\b|(?= ))", lambda found: "without" if found[1] else "with"),
    (rf"\b(?!Sat|Sun|Wed)({_WEEKDAY})\b(?!['\u2019-]| [A-Z][a-z]){_STOP}", _weekdays),
    (rf"(?i)\b({'|'.join(PREMISES)})\.? (?=\d{{1,4}}[a-z]?\b|number)", lambda found: f"{PREMISES[found[1].lower()]} "),
    (  # eSpeak takes "Oak Dr" for a doctor, and "Elm St" for a saint.
        rf"({_NAME}) ((?:St|Dr)\b(?!\.? [A-Z][a-z])|(?:Ave|Rd|Ln|Ct|Hwy|Pkwy)\b){_STOP}",
        lambda found: f"{found[1]} {STREETS[found[2].lower()]}",
    ),
    (rf"(\d|\b(?i:{_LETTERED}) (?=A))[Aa](?= )", r"\1A,"),  # With only a space after it, "A" is read as the article.
)


def written_out(text: str, locale: str | None = None) -> str:
    """With its values, signs and abbreviations in words. Bare numbers stay figures."""
    return _rewritten(say_values(_rewritten(text, _BEFORE_VALUES), locale), _AFTER_VALUES)


def _rewritten(text: str, rewrites: Iterable[Rewrite]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text
