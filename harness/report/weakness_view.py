"""The calls by which each weakness plays, as the data that weaknesses.js draws."""

from collections.abc import Iterable, Mapping, Sequence

from ...corpora.case import Case
from ...fitness.weaknesses.edits import HeardLine, edits_of
from ...fitness.weaknesses.trial import Subject, subjects_of
from ...fitness.weaknesses.weakness import Weakness
from ..records.results import Result
from .calls import Json


def example_places(weaknesses: Sequence[Weakness]) -> dict[str, int]:
    """By result id. Every weakness's first example is ahead of any second one."""
    return {name: place for weakness in weaknesses for place, name in enumerate(weakness.examples)}


def weakness_examples(
    weaknesses: Sequence[Weakness], results: Iterable[Result], cases: Mapping[str, Case]
) -> dict[str, list[Json]]:
    """By a weakness's id: each call, and the place among its turns of the one to play."""
    wanted = example_places(weaknesses)
    found = {result.id: result for result in results if result.id in wanted} if wanted else {}
    return {
        weakness.id: [
            {"id": result.id, "turn": _turn_that_shows(Subject(weakness.kind, weakness.subject), result, cases)}
            for result in filter(None, map(found.get, weakness.examples))
        ]
        for weakness in weaknesses
    }


def _turn_that_shows(subject: Subject, result: Result, cases: Mapping[str, Case]) -> int:
    case = cases[result.case]
    for place, turn in enumerate(result.turns):
        edits = () if turn.heard is None else edits_of(HeardLine(turn.line, turn.text, turn.heard), case.text_locale)
        if any(subject in subjects_of(edit, case) for edit in edits):
            return place
    return result.failed_at or 0
