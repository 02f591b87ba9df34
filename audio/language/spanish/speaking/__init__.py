"""Written Spanish as a caller says it."""

import re

from ...speech import Speech
from ..currencies import NAMES
from ..lexicon import LETTERS, MONTHS, ORDINALS, SMALL, TENS, WEEKDAYS
from .spoken import spoken_form, written_out

_NUMBERS = (*SMALL, *TENS[2:], *ORDINALS, *(name for names in NAMES.values() for name in names))
_LETTERS = (name for name in LETTERS.values() if name not in ("a", "de", "e", "o", "u"))

SPEECH = Speech(
    spoken_form=spoken_form,
    written_out=written_out,
    fillers=("eh", "pues"),
    digits=frozenset(SMALL[:10]),
    number=re.compile(
        rf"{'|'.join((*_NUMBERS, *_LETTERS))}|.*\d.*|veintiún|veintiuna|una?|cien|\w*[ci]ent[oa]s?|mil|millón|millones"
        r"|medi[oa]|doble|triple|menos|coma|punto|arroba|guion|primer|tercer"
    ),
    date=re.compile(rf"{'|'.join((*MONTHS, *WEEKDAYS))}|hoy|ayer|mañana|tarde|noche|madrugada|mediodía|medianoche"),
    negation=re.compile(r"no|ni|nunca|jam[aá]s|nada|nadie|ning[uú]n[oa]?|tampoco|sin"),
    decision=re.compile(r"s[ií]|vale|claro|acuerdo|exacto|(?:in)?correct[oa]|ciert[oa]|fals[oa]|des\w{5,}"),
    before_hesitation=re.compile(r"para|desde|sobre|mi|su|el|la|los|las|es|era|que|pero|quiero|necesito"),
    one_letter_words="AaEeOoUuYy",
)
