"""Pass rates by kind of caller, voice, intent, effect and tag, and which intents are taken for which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...corpora.case import Case, Turn
from ...corpora.scenes import CALLER_TAG
from ...fitness.statistics import Rate
from ..records.result_rows import ResultRow, group_by, rate_of
from ..records.results import Result
from ..records.traffic import REASON_TAGS, WEIGHT_TAGS

MAX_EFFECT_SETTINGS = 6
"""A search tries a new setting on almost every call. Past this many, an effect gets one row."""
FEWEST_DRAWN_CALLS = 10
"""So does an effect whose settings were drawn with the callers, unless each has this many calls."""

Groups = Mapping[str, Sequence[ResultRow]]


@dataclass(frozen=True)
class Breakdown:
    title: str
    rows: list[tuple[str, Rate]]
    different_prompts: bool
    """Whether a gap between two rows may come from their prompts."""


@dataclass(frozen=True)
class Confusion:
    expected: str
    taken_for: str
    calls: int
    of: int
    """The calls that expected this intent."""


def prompts_differ(groups: Iterable[Iterable[ResultRow]]) -> bool:
    return len({frozenset(result.case for result in group) for group in groups}) > 1


def breakdowns(judged: Sequence[ResultRow], cases: Mapping[str, Case]) -> list[Breakdown]:
    """Only those with something to compare, and none that the table of whole calls has made."""
    hidden = {*WEIGHT_TAGS, *REASON_TAGS} if any(case.is_whole_call for case in cases.values()) else set()
    intents = {case.id: case.expected_intent for case in cases.values()}
    tags = sorted({name for result in judged for name in result.tags} - hidden - {CALLER_TAG})
    found = [
        _worst_first("Kind of caller", group_by((r.recipe.caller_kind if r.recipe else None, r) for r in judged)),
        _worst_first("Voice", group_by((r.recipe.voice if r.recipe else None, r) for r in judged)),
        _by_effect(judged),
        _worst_first("Line", group_by((r.recipe.line if r.recipe else None, r) for r in judged)),
        _worst_first("Intent", group_by((intents[r.case], r) for r in judged)),
        *(_worst_first(f"Tag: {name}", group_by((r.tags.get(name), r) for r in judged)) for name in tags),
    ]
    return [breakdown for breakdown in found if len(breakdown.rows) > 1]


def _worst_first(title: str, groups: Groups) -> Breakdown:
    rows = sorted(((label, rate_of(group)) for label, group in groups.items()), key=lambda row: (row[1].rate, row[0]))
    return Breakdown(title, rows, prompts_differ(groups.values()))


def _by_effect(judged: Sequence[ResultRow]) -> Breakdown:
    """Each effect's settings, under the calls that lack it. Noise has its own plots, so it gets one row."""
    by_recipe = {recipe: recipe.effects() for recipe in dict.fromkeys(call.recipe for call in judged) if recipe}
    effects = [(by_recipe[result.recipe], result) for result in judged if result.recipe]
    are_drawn = any(recipe.caller_kind for recipe in by_recipe)
    groups: dict[str, Sequence[ResultRow]] = {}
    for name in dict.fromkeys(name for used, _ in effects for name in used):
        settings = group_by((used.get(name), result) for used, result in effects)
        is_thin = are_drawn and len(settings) > 1 and min(map(len, settings.values())) < FEWEST_DRAWN_CALLS
        if name == "noise" or is_thin or len(settings) > MAX_EFFECT_SETTINGS:
            settings = {f"with {name}": [result for used, result in effects if name in used]}
        without = [result for used, result in effects if name not in used]
        if without or len(settings) > 1:
            groups |= {f"no {name} effect" if name != "noise" else "no noise": without} | dict(sorted(settings.items()))
    groups = {label: group for label, group in groups.items() if group}
    rows = [(label, rate_of(group)) for label, group in groups.items()]
    return Breakdown("Effect", rows, prompts_differ(groups.values()))


def confusions(judged: Iterable[Result], cases: Mapping[str, Case]) -> list[Confusion]:
    """The most frequent first."""
    expecting: Counter[str] = Counter()
    mistaken: Counter[tuple[str, str]] = Counter()
    for result in judged:
        asked = list(_expected_and_given(result, cases[result.case]))
        expecting.update({expected for expected, _ in asked})
        if result.failed:
            mistaken.update({(expected, given[0]) for expected, given in asked if given and expected not in given})
    found = [Confusion(expected, given, calls, expecting[expected]) for (expected, given), calls in mistaken.items()]
    return sorted(found, key=lambda confusion: (-confusion.calls, confusion.expected, confusion.taken_for))


def _expected_and_given(result: Result, case: Case) -> Iterator[tuple[str, list[str]]]:
    """A turn's expectation also covers the answers that follow it, and a case's covers the whole call."""
    lines = case.lines
    stretches: list[tuple[str | None, list[str | None]]] = []
    replies = [(turn.line, turn.intent) for turn in result.turns] or [("turn1", result.intent)]
    for name, intent in replies:
        if isinstance(line := lines.get(name), Turn):
            stretches.append((line.expect.intent, []))
        if stretches:
            stretches[-1][1].append(intent)
    stretches.append((case.expect.intent, [intent for _, intent in replies]))
    return ((expected, [intent for intent in given if intent]) for expected, given in stretches if expected)
