"""A weakness: one subject that makes calls fail, and how often."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from ...audio.recipe import RECORDED_VOICE
from ...audio.support.cache import digest
from ..statistics import Share, pass_rate
from ..transcript import Outcome
from .trial import Subject, SubjectKind, Trial

SEVERITY: dict[Outcome, float] = {"wrong": 5, "crash": 4, "silent": 3, "unmet": 2, "handoff": 1.5, "reprompt": 1}
DOUBT = 4
"""Imagined calls that passed, so that 1 failure in 2 does not outrank 20 in 48."""
MISHEARINGS_KEPT = 8
EXAMPLES = 3


class Advice(BaseModel):
    boost: list[str] = []
    """Words for the recogniser's key terms."""
    examples: dict[str, list[str]] = {}
    """Mishearings to teach the agent, under the intent that was meant, or else the case's id."""
    read_back: list[str] = []
    """Values, by name."""
    confirm: list[str] = []
    """Actions to check with the caller, since a mishearing was a valid request for them."""


class Condition(BaseModel):
    """One under which the weakness showed clearly more often."""

    name: str
    under_it: Share
    otherwise: Share


class Weakness(BaseModel):
    id: str
    kind: SubjectKind
    subject: str
    cases: list[str]
    failed: int
    """Calls that failed with the subject misheard."""
    tried: int
    """In a search, the fresh callers. In a run, the calls that said it."""
    low: float
    high: float
    """The 95% interval of `failed` over `tried`."""
    snr_db: float | None = None
    """At which a search's fresh callers called."""
    voices: Share
    """Those in which it showed, of those that were tried."""
    possibly_ours: bool
    """It showed in one synthetic voice alone."""
    heard_as: dict[str, int]
    """The most frequent first. An empty text stands for a word that was dropped."""
    outcomes: dict[Outcome, int]
    faults: dict[str, int]
    harm: float
    examples: list[str]
    """The ids of failed calls, in different voices where there are any."""
    mildest_snr: str | None = None
    """`clean`, or the highest SNR at which it showed."""
    raised_by: list[Condition] = []
    second_recogniser: Share | None = None
    """The failed clips in which a recogniser of another family mishears it too."""
    advice: Advice = Advice()
    reproduce: list[str] = []
    """Arguments for `badline` that play it to new callers, given `--seed` and `--out`."""
    file: str | None = None
    """Its test, relative to the search's folder."""


def weakness_of(
    subject: Subject, trials: Sequence[Trial], failures: Sequence[Trial], weights: Mapping[str, float]
) -> Weakness:
    """`failures` are those of `trials` that are put down to the subject. `weights` are by case."""
    blamed = {trial.id for trial in failures}
    # The rate is about these very cases, so the interval is over callers, who may share a voice.
    rate = pass_rate((_caller(one), one.id in blamed, one.recipe and one.recipe.drawn_voice) for one in trials)
    outcomes = Counter[Outcome](trial.outcome for trial in failures)
    cases = list(dict.fromkeys(trial.case.id for trial in trials))
    voices = {_voice(trial) for trial in failures}
    edits = (trial.subjects.get(subject) for trial in failures)
    severity = sum(SEVERITY[outcome] * count for outcome, count in outcomes.items())
    by_voice = {_voice(trial): trial.id for trial in reversed(failures)}
    return Weakness(
        id=weakness_id(subject),
        kind=subject.kind,
        subject=subject.name,
        cases=cases,
        failed=len(failures),
        tried=len(trials),
        low=rate.low,
        high=rate.high,
        voices=Share(count=len(voices), total=len({_voice(trial) for trial in trials})),
        possibly_ours=len(voices) == 1 and subject.kind != "wording" and not voices & {RECORDED_VOICE, ""},
        heard_as=dict(Counter(" ".join(edit.heard) for edit in edits if edit).most_common(MISHEARINGS_KEPT)),
        outcomes=dict(outcomes.most_common()),
        faults=dict(Counter(trial.fault for trial in failures).most_common(MISHEARINGS_KEPT)),
        harm=round(severity / (len(trials) + DOUBT) * sum(weights.get(case, 1) for case in cases), 4),
        examples=[one.id for one in sorted(failures, key=lambda one: by_voice[_voice(one)] != one.id)][:EXAMPLES],
    )


def weakness_id(subject: Subject) -> str:
    """Safe as a file name."""
    slug = re.sub(r"[^a-z0-9]+", "-", subject.name.lower())[:40].strip("-") or subject.kind
    return f"{slug}-{digest(*subject)[:6]}"


def worst_first(weaknesses: Sequence[Weakness]) -> list[Weakness]:
    """Those that may be ours come last."""
    return sorted(weaknesses, key=lambda one: (one.possibly_ours, -one.harm, one.id))


def _caller(trial: Trial) -> str:
    return f"{trial.case.id} {_voice(trial)} {trial.recipe and trial.recipe.seed}"


def _voice(trial: Trial) -> str:
    return trial.recipe.voice if trial.recipe else ""
