"""How each clip went differently in two runs, and what that adds up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

from ...fitness.transcript import Cause, Outcome
from .comparison import Change, ChangeKind, Move
from .results import Result

Harm = tuple[ChangeKind, str]


class Pair(NamedTuple):
    """The judged repeats of one clip in each run."""

    case: str
    old: list[Result]
    new: list[Result]


def share_passed(calls: Sequence[Result]) -> float:
    return sum(not call.failed for call in calls) / len(calls)


def changes_of(pairs: Iterable[Pair], flaky_before: Iterable[Result]) -> list[Change]:
    """The worst first. What the old agent did at random, in `flaky_before`, is new on no clip of that case."""
    at_random: dict[str, set[Harm | None]] = defaultdict(set)
    for call in flaky_before:
        at_random[call.case].add(_harm(call))
    changes = filter(None, (_change(pair, at_random[pair.case]) for pair in pairs))
    kinds = get_args(ChangeKind)
    return sorted(changes, key=lambda one: (kinds.index(one.kind), (one.new if one.new.failed else one.old).rank))


def moves_of(changes: Iterable[Change]) -> list[Move]:
    """In the order of the changes."""
    groups: dict[tuple[Outcome, Outcome], list[Change]] = defaultdict(list)
    for change in changes:
        groups[change.old.outcome, change.new.outcome].append(change)
    return [
        Move(
            old=old,
            new=new,
            clips=len(group),
            cases=sorted({change.case for change in group}),
            old_causes=_causes(change.old for change in group),
            new_causes=_causes(change.new for change in group),
        )
        for (old, new), group in groups.items()
    ]


def _harm(call: Result) -> Harm | None:
    """A crash and a silence are one harm, since either leaves the caller with nobody."""
    if call.outcome == "wrong":
        return "new_wrong", call.fault
    return ("new_crash", "") if call.outcome in ("crash", "silent") else None


def _change(pair: Pair, at_random: set[Harm | None]) -> Change | None:
    def change(kind: ChangeKind, before: Result, after: Result) -> Change:
        return Change(kind=kind, clip=after.clip, case=pair.case, old=before, new=after)

    # By rank, the worst call comes first and a pass last.
    old, new = (sorted(calls, key=lambda call: call.rank) for calls in (pair.old, pair.new))
    known = at_random | set(map(_harm, old))
    for call in new:
        if (harm := _harm(call)) and harm not in known:
            return change(harm[0], old[-1], call)
    if share_passed(new) < share_passed(old):
        return change("broke", old[-1], new[0])
    if share_passed(new) > share_passed(old):
        return change("fixed", old[0], new[-1])
    return change("moved", old[0], new[0]) if old[0].outcome != new[0].outcome else None


def _causes(calls: Iterable[Result]) -> dict[Cause, int]:
    return dict(Counter[Cause](call.cause for call in calls if call.cause).most_common())
