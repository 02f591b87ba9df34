"""Whether something that the agent proposes is what the caller called for."""

import re
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean

from .....fitness.text.values import contains_phrase
from .facts import Fact
from .menus import Option
from .ranking import Candidate, Choice, chances, crossed
from .words import best_matches, content_words, nearness, ngrams_of, stem, stems_of

LEAST_CLOSENESS = 0.8
CLEAR_LEAD = 0.2

_CATCH_ALL = re.compile(r"\b(english|else|other|continue|more options)\b", re.IGNORECASE)
_UNDOING = frozenset(stems_of("cancel cancelled cancellation close end stop delete remove terminate"))


def chance_wanted(proposal: str, request: str) -> float:
    return chances("wanted", [wanted_choice(proposal, request)])["yes"]


def undoes(proposal: str, request: str) -> bool:
    """Whether it cancels something, though the caller asked for no such thing."""
    return _cancels(proposal) and not _cancels(request)


def choose(
    options: Sequence[Option], request: str, facts: Sequence[Fact], asked: Mapping[str, float], wrong: Sequence[Fact]
) -> tuple[Option | None, Fact | None]:
    """The option of a menu, and the fact that it stands for. `wrong` are facts that the caller wants changed."""
    wishes = [fact.label for fact in wrong] or [request]
    scored = [(max(_closeness(option.label, wish) for wish in wishes), option, None) for option in options]
    scored += [
        (_fit(option.label, fact, asked.get(fact.name, 0)), option, fact)
        for option in options
        for fact in facts
        if not wrong
    ]
    # In a main menu, a fact's word may stand in an option for another request, as "savings" in "savings balance".
    if max(score for score, _, _ in scored[: len(options)]) >= LEAST_CLOSENESS:
        scored = [one for one in scored if not one[2] or _is_only(one[1].label, one[2], request)]
    score, option, fact = max(scored, key=lambda one: one[0])
    if score >= LEAST_CLOSENESS:
        return option, fact
    if catch_all := next((option for option in options if _CATCH_ALL.search(option.label)), None):
        return catch_all, None
    # No option names the request, as "report damage" does not "it arrived crushed", but one may stand out.
    *_, second, first = 0, *sorted(score for score, _, _ in scored)
    return option if option.key and first > 0.7 * LEAST_CLOSENESS and first - second > CLEAR_LEAD else None, fact


def nearest_fact(options: Sequence[Option], facts: Sequence[Fact], given: Collection[str]) -> Fact | None:
    """One that is of the same sort as the options, though it is none of them in so many words."""
    fits = {
        fact: max(_closeness(option.label, fact.text) for option in options)
        for fact in facts
        if fact.kind == "text" and fact.name not in given
    }
    return next((fact for fact, fit in fits.items() if LEAST_CLOSENESS < fit == max(fits.values())), None)


def _is_only(label: str, fact: Fact, request: str) -> bool:
    """Whether the option has no word beyond the fact and the request."""
    return {*map(stem, content_words(label))} <= {*stems_of(f"{fact.text} {fact.label} {request}")}


def _fit(label: str, fact: Fact, chance_asked: float) -> float:
    if fact.flag is not None:
        return 0
    if contains_phrase(label, fact.text, fact.locale):
        return 2 + chance_asked + len(fact.text) / max(len(label), len(fact.text)) / 2
    return _closeness(label, fact.text) * (0.6 + chance_asked) if fact.is_words else 0


def _closeness(label: str, wish: str) -> float:
    """From 0 to about 2.5."""
    matches = best_matches(content_words(label), content_words(wish))
    own = {*map(stem, content_words(label))}
    is_in_wish = bool(own) and own <= {*stems_of(wish)}
    return nearness(label, wish) + (fmean(matches) + max(matches) + is_in_wish - undoes(label, wish)) / 2


def wanted_choice(proposal: str, request: str) -> Choice:
    proposed, requested = content_words(proposal), content_words(request)
    covered, met = best_matches(proposed, requested), best_matches(requested, proposed)
    features = {
        "yes": 1,
        "near": 4 * nearness(proposal, request),
        "words near": 4 * nearness(" ".join(proposed), " ".join(requested)),
        "covered": 4 * fmean(covered),
        "most covered": 4 * max(covered),
        "first covered": 4 * covered[0],
        "request met": 4 * fmean(met),
        "new words": min(5, sum(match < 0.6 for match in covered)),
        "undoes": 3 * undoes(proposal, request),
        "does not undo": 3 * undoes(request, proposal) * (max(covered) > 0.6),
    }
    return [Candidate(None, {}), Candidate("yes", features | crossed("says", ngrams_of(proposal), [""]))]


def _cancels(text: str) -> bool:
    return not _UNDOING.isdisjoint(stems_of(text))
