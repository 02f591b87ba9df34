"""Gathering failures under the fewest subjects that account for them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from ..text.words import FUNCTION_WORDS
from .trial import Subject, Trial

FUNCTION_WORD_ODDS = 0.1
SPELLING_ODDS = 0.3
ADDED_WORD_ODDS = 0.3


def harmless_losses(trials: Iterable[Trial]) -> Counter[Subject]:
    """How often each subject was misheard in a call that passed."""
    return Counter(subject for trial in trials if trial.outcome == "pass" for subject in trial.subjects)


def grouped(failures: Iterable[Trial], harmless: Mapping[Subject, int]) -> dict[Subject, list[Trial]]:
    """Each failure goes to one subject. That which explains most, and is least often harmless, chooses first."""
    trials = list(failures)
    shown: defaultdict[Subject, dict[int, float]] = defaultdict(dict)
    for place, trial in enumerate(trials):
        subjects = trial.subjects
        odds = {one: odds_of(one, edit is not None and edit.is_only_spelling) for one, edit in subjects.items()}
        for subject, own in odds.items():  # A call in which much was lost says little about any one word.
            shown[subject][place] = own * (1 + own / sum(odds.values()))
    harmful = {subject: len(own) / (len(own) + harmless.get(subject, 0) + 1) for subject, own in shown.items()}
    weights = {subject: sum(own.values()) for subject, own in shown.items()}
    groups: dict[Subject, list[Trial]] = {}
    while shown:
        subject = max(shown, key=lambda one: weights[one] * harmful[one] ** 2)
        places = list(shown[subject])
        groups[subject] = [trials[place] for place in places]
        for place in places:
            for other in trials[place].subjects:
                weights[other] -= shown[other].pop(place)
                if not shown[other]:
                    del shown[other]
    return groups


def odds_of(subject: Subject, is_only_spelling: bool = False) -> float:
    """That it is to blame, before any evidence."""
    if subject.kind in ("value", "wording"):
        return 1
    odds = FUNCTION_WORD_ODDS if subject.name in FUNCTION_WORDS else 1
    return odds * (ADDED_WORD_ODDS if subject.kind == "added" else 1) * (SPELLING_ODDS if is_only_spelling else 1)
