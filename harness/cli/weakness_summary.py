"""Weaknesses in the terminal."""

from collections.abc import Sequence

from ...fitness.weaknesses.weakness import Weakness
from ..records.safe_text import one_line
from ..report.weakness_wording import (
    OURS_MEANING,
    OURS_TITLE,
    advice_in_brief,
    evidence,
    in_quotes,
    theirs_and_ours,
)
from .terminal import say

OURS_SHOWN = 2
LABELS = {"Rate": "rate", "Raised by": "worse", "Mildest SNR": "mildest", "Second recogniser": "2nd ASR"}


def print_weaknesses(weaknesses: Sequence[Weakness], most: int) -> None:
    theirs, ours = theirs_and_ours(weaknesses)
    if theirs:
        say()
        say(("Weaknesses", "bold"), f" ({min(most, len(theirs))} of {len(theirs)})")
    for weakness in theirs[:most]:
        say()
        say((f"  {one_line(weakness.sentence)}", "bold"))
        known = ((LABELS[label], text) for label, text in evidence(weakness, in_quotes).items() if label in LABELS)
        for label, text in (*known, *(("do", line) for line in advice_in_brief(weakness.advice, in_quotes))):
            say((f"    {label:<8}", "dim"), one_line(text))
    if ours:
        say()
        say((OURS_TITLE, "bold"), f" ({min(OURS_SHOWN, len(ours))} of {len(ours)})", (f"  {OURS_MEANING}", "dim"))
    for weakness in ours[:OURS_SHOWN]:
        say(f"  {one_line(weakness.sentence)}")
