"""English, as the shared readers see it."""

import re

from ..vocabulary import Vocabulary
from .addresses import read_address
from .currencies import NAMES
from .dates import WEEKDAYS, date_with_month_name
from .letters import read_letter
from .names import hinted_type
from .number_words import NumberReader
from .times import read_time

_WORDS = Vocabulary(
    weekdays=WEEKDAYS,
    between_date_and_time=("at", "on"),
    article=("the",),
    plus="plus",
    half=re.compile(r"(?:a |one[ -])?half\b", re.IGNORECASE),
    and_a_half=re.compile(r"and a half\b", re.IGNORECASE),
    at_sign="at",
    symbols={"dot": ".", "period": ".", "underscore": "_", "dash": "-", "hyphen": "-", "plus": "+"},
    before_website=(
        *("us", "me", "you", "it", "them", "online", "available"),
        *("found", "is", "are", "look", "out", "more", "in"),
    ),
    spellings={
        **{"ok": "okay", "%": "percent", "&": "and", "@": "at"},
        **{"dollar": "dollars", "$": "dollars", "£": "pounds", "€": "euros"},
    },
    currency_names=NAMES,
    one_letter_words=("a", "i"),
    yes="yes",
    no="no",
    conjunction="and",
    one="one",
    before_pronoun_one=re.compile(r"\b(the|that|this|which|other|another|new|old|last|first|wrong|right|no) $", re.I),
    no_rank=("first", "second"),
    counted=re.compile(
        r" ?%|[ -](?!(?:and|or|but|so|as|at|by|for|from|in|into|of|on|to|with|is|was|has|will|each|per|plus|now|today"
        r"|please|due|left|back|then|here|right|correct|thanks?)\b)[^\W\d]",
        re.IGNORECASE,
    ),
    about_money=re.compile(
        r"\b(?:balance|pa(?:y|id)|ow(?:e|ing)|cost|fee|charg|total|amount|price|due|refund|sen[dt]|transfer|bill|fare"
        r"|rent|deposit|credit|withdr|have)",
        re.IGNORECASE,
    ),
    names_digits=re.compile(
        r"\b(?:pin|\w*code|number|digits|ending|ends|reference|confirmation|account|card|zip|extension|id|call)\b"
        r"[^.?!]*$",
        re.IGNORECASE,
    ),
    hinted_type=hinted_type,
)


class EnglishScanner(NumberReader):
    words = _WORDS
    date_with_month_name = date_with_month_name
    time = read_time
    address = read_address
    letter = read_letter


SCANNER = EnglishScanner
