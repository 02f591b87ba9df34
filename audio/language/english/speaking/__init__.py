"""Written English as a caller says it."""

import re

from ...speech import Speech
from .key_words import DATE, DECISION, DIGITS, NEGATION, NUMBER
from .shorthand import written_out
from .spoken import spoken_form

SPEECH = Speech(
    spoken_form=spoken_form,
    written_out=written_out,
    fillers=("um", "uh"),
    digits=DIGITS,
    number=NUMBER,
    date=DATE,
    negation=NEGATION,
    decision=DECISION,
    before_hesitation=re.compile(r"to|for|from|with|about|my|your|the|some|is|was|it's|that's|what's|and|but|you"),
    one_letter_words="IiAa",
    like_digits=("to", "for"),
)
