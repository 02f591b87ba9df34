"""What an agent brings up by itself: quantities, any of which may be a limit, and things that it can do."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ...audio.language import Value
from ...corpora.case import CONFIRMATION
from ...corpora.probing.scale import Scale, quantities_in
from ...fitness.text.reply_reading import REMEMBERED_REPLIES
from ...fitness.text.sentences import sentences
from ..calls.callers.listening.words import stem, stems_of
from .calls import Call

_CUE_CHARACTERS = 60
_LINK = r"( (of|is|are|at|to))?"
_MOST = rf"up to|at most|(maximum|max|limit|limited|capped)( \w+){{0,3}}?{_LINK}|the most( \w+){{1,4}} is"
_LEAST = rf"at least|minimum( \w+){{0,3}}?{_LINK}|starts? (at|from)"
_IS_LAST_BELOW = (
    rf"\b({_MOST}|within|(more|older|heavier|longer|greater|higher|larger|bigger|later) than"
    r"|over|above|exceeds?|beyond) $",
    r"^( \w+)? (or (less|fewer|under|below|younger|earlier)|at (the )?most|is (the|our) (most|max\w*|limit))\b",
)
_IS_FIRST_ABOVE = (
    rf"\b({_LEAST}|under|(less|fewer|younger|lower|earlier) than|below) $",
    r"^( \w+)? ((or|and) (more|over|above|older|up|later)|(is (the|our) )?minimum)\b",
)
_BOUND = re.compile(rf"\b({_MOST}|{_LEAST}|no (more|less|fewer) than) $")
_EDGE = re.compile(r"\b(between|from|until|till|through|after|before|only|opens? at|closes? at|last \w+ (is )?at)\b")
_UNITS = frozenset(stems_of("minutes hours days weeks months years business working digits percent"))
_OFFER = re.compile(
    r"\b(?:(?:i|we|you) (?:can|could|may)(?: also)?|(?:i'm|we're) (?:here|able) to|ask(?: me)?"
    r"|(?=handle|cover|deal|help\w* with))"
    r"(?P<about> ?(?:(?:help|assist|deal)s?(?: you)?(?: out)? with|handles?|covers?|(?:ask )?(?:me )?about))?"
    r"(?: help you| ask me)?(?: to)?:? (?P<items>.+,.+|.+ or .+)|: (?P<listed>.+,.+)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Mention:
    value: Value
    scale: Scale
    sentence: str
    unit: str
    """The stem of the word after it."""
    is_last_below: bool | None
    """Which side of a limit it is on, if the words around it say."""
    is_bound: bool
    """As in "up to 10", which allows nothing beyond it. "Over 10" may only cost more."""

    @property
    def sounds_like_a_limit(self) -> bool:
        is_moment = self.scale.kind in ("time", "date") and any(map(str.isdecimal, self.value.written))
        return self.is_last_below is not None or (is_moment and bool(_EDGE.search(self.sentence.lower())))

    def place(self, scale: Scale) -> int:
        return int(scale.place(scale.figure_of(self.value)))

    def cut(self, scale: Scale) -> int | None:
        """The greatest place on the lower side."""
        return None if self.is_last_below is None else self.place(scale) - (not self.is_last_below)

    def fits(self, scale: Scale, question: str) -> bool:
        """Whether it may be of the quantity that the question asks for. "3 days" is no number of seats."""
        return self.scale.kind == scale.kind and (self.unit not in _UNITS or self.unit in stems_of(question))


@lru_cache(REMEMBERED_REPLIES)
def mentions(reply: str) -> tuple[Mention, ...]:
    found = []
    for sentence in sentences(reply):
        for value, scale in quantities_in(sentence):
            before, after = sentence[: value.start][-_CUE_CHARACTERS:].lower(), sentence[value.end :].lower()
            below, above = (any(map(re.search, cues, (before, after))) for cues in (_IS_LAST_BELOW, _IS_FIRST_ABOVE))
            unit = stem(next(iter(re.findall(r"^[ -]([a-z]+)", after)), ""))
            side = None if below == above else below
            found.append(Mention(value, scale, sentence, unit, side, bool(_BOUND.search(before))))
    return tuple(found)


def own_mentions(call: Call) -> list[Mention]:
    """Without echoes of what the caller said. "From March 4" is no limit in the read-back of a call that is served."""
    said = {one.value.canonical for line in call.lines for one in mentions(line.say)}
    return [
        one
        for line in call.lines
        for one in mentions(line.reply)
        if one.value.canonical not in said
        or (one.sounds_like_a_limit and not (one.is_last_below is None and CONFIRMATION in call.topics))
    ]


def offers_in(reply: str) -> list[str]:
    """Each thing that the agent says it can do, as a caller would ask for it."""
    openers = []
    for found in filter(None, map(_OFFER.search, sentences(reply))):
        lead = "I need help with" if found["about"] or found["listed"] else "I'd like to"
        for item in re.split(r",? (?:or|and) |, ", (found["items"] or found["listed"]).rstrip(".?!")):
            own = re.sub(r"\byou\b", "me", re.sub(r"\byour\b", "my", item.strip()))
            openers.append(f"{lead.replace('like to', 'like you to') if ' me ' in own else lead} {own}.")
    return openers
