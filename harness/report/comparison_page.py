"""Assembles the page that sets two runs side by side."""

from itertools import chain, zip_longest

from ...fitness.transcript import FAILURES
from ..records.comparison import Change, Comparison
from ..records.run_folder import Run
from .call_wording import spread_in_words
from .calls import Json, describe_call, sounds_of
from .comparison_markdown import causes_in_words, headline, p_in_words, points, pooled_in_words, sections
from .page import render_page
from .sounds import SoundLibrary
from .wording import OUTCOME_WORDS


def render_comparison(comparison: Comparison, old: Run, new: Run) -> bytes:
    sounds = SoundLibrary(comparison.folder)

    def describe(change: Change) -> Json:
        return {
            "old": describe_call(change.old, old.cases[change.old.case], old.folder, sounds),
            "new": describe_call(change.new, new.cases[change.new.case], new.folder, sounds),
        }

    described = {title: list(map(describe, changes)) for title, changes in sections(comparison).items()}
    # The sections take turns, so that a long one cannot use up the room for audio.
    for pair in filter(None, chain.from_iterable(zip_longest(*described.values()))):
        sounds.want([*sounds_of(pair["old"]), *sounds_of(pair["new"])])
    context = {
        "comparison": comparison,
        "headline": headline(comparison),
        "pooled": pooled_in_words(comparison),
        "sections": described,
        "noise_credits": old.summary.noise_credits | new.summary.noise_credits,
        "causes_in_words": causes_in_words,
        "outcome_words": OUTCOME_WORDS,
        "points": points,
        "p_in_words": p_in_words,
        "spread_in_words": spread_in_words,
    }
    data = {"sections": list(described.values()), "failures": FAILURES}
    return b"".join(render_page("comparison.html", context, data, ("comparison.js",), sounds))
