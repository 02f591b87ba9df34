"""Following a caller's lines through a source, to find what it requires after each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ....corpora.specs.parts import Value
from ...demo_agents.slots import default_value, find_values
from .lines import OPENING_LIKENESS, SWITCHING_LIKENESS, LineReader, Undefined
from .source import Branch, Leaf, Request, Source, Values, Verification

PATIENCE = 3
"""With no stated limit, an agent may well give up after this many lines in a row that hold no answer."""


@dataclass(frozen=True)
class Behaviour:
    kind: Literal["verify", "reject", "ask", "confirm", "decline", "leaf"]
    slot: str | None = None
    leaf: Leaf | None = None

    def __str__(self) -> str:
        if self.leaf:
            named = self.leaf.name != self.leaf.decision
            return f'the decision "{self.leaf.decision}"' + f" ({self.leaf.name})" * named
        return {
            "verify": f"a request to verify by {self.slot}",
            "reject": f"a rejection of the {self.slot}",
            "ask": f"a question for {self.slot}",
            "confirm": "a request to confirm",
            "decline": "no action after the no",
        }[self.kind]


@dataclass(frozen=True)
class Demand:
    """What the source requires of one reply."""

    request: Request
    values: Values
    allowed: tuple[Behaviour, ...]
    """Any one of them will do."""
    route: tuple[tuple[str, bool], ...] = ()
    """The branches taken so far, each with whether its condition held."""
    heading: Leaf | None = None
    """The leaf that a yes leads to."""
    is_stalled: bool = False
    """The line gave the agent nothing to go on with."""
    is_vague: bool = False
    """The source rules out going on, but does not say whether the agent gives up."""
    secret_is_right: bool | None = None
    """None unless the line was an attempt at verification."""
    wrong_secrets: int = 0
    consent: bool | None = None

    def allows(self, kind: str) -> bool:
        return any(behaviour.kind == kind for behaviour in self.allowed)

    def __str__(self) -> str:
        return " or ".join(map(str, self.allowed))


@dataclass
class Walk:
    """One call."""

    source: Source
    reader: LineReader
    flipped: tuple[str, Values] | None = None
    """A branch to leave by its other side when it meets these values, which shows what depends on it."""
    _verified: set[str] = field(default_factory=set)
    _wrong_secrets: int = 0
    _unclear_secrets: int = 0
    _misses: int = 0

    def demands(self, lines: Sequence[str], replies: Sequence[str]) -> list[Demand]:
        """One for each line. `replies[n]` only tells which question line n + 1 answers."""
        return list(self.each_demand(lines, replies))

    def each_demand(self, lines: Sequence[str], replies: Sequence[str]) -> Iterator[Demand]:
        yield (last := self._open(lines[0]))
        for number, line in enumerate(lines[1:]):
            yield (last := self._follow(last, line, replies[number] if number < len(replies) else ""))

    def _follow(self, last: Demand, line: str, reply: str) -> Demand:
        if last.is_vague:
            raise Undefined("the source does not say whether the call goes on after so many failed answers")
        if (last.allows("verify") or last.allows("reject")) and last.request.verification:
            return self._verify(last, last.request.verification, line)
        if last.allows("confirm"):
            return self._confirm(last, line)
        open_slots = [behaviour.slot for behaviour in last.allowed if behaviour.slot]
        asked = next((slot for slot in open_slots if re.search(self.source.questions[slot], reply, re.I)), None)
        if asked or (open_slots and not last.allows("leaf")):
            return self._answer(last, line, asked or open_slots[0])
        if any(behaviour.leaf and behaviour.leaf.decision == "handoff" for behaviour in last.allowed):
            raise Undefined("the source has handed the caller off before the last line")
        return self._open(line)

    def _open(self, line: str) -> Demand:
        if not (request := self.reader.request(line, OPENING_LIKENESS)):
            raise Undefined(f'"{line}" is none of the source\'s requests')
        return self._start(request, line)

    def _start(self, request: Request, line: str) -> Demand:
        check = request.verification
        if check and check.name not in self._verified:
            secret = find_values(line, {check.slot: self.source.slots[check.slot]}).get(check.slot)
            if secret is not None and check.accepts(secret):
                raise Undefined(f"the source does not say whether a {check.slot} counts before it is asked for")
        return self._advance(request, self.reader.values(line, request.slots))

    def _verify(self, last: Demand, check: Verification, line: str) -> Demand:
        secret = self.reader.values(line, [check.slot], check.slot).get(check.slot)
        if secret is None:
            self._unclear_secrets += 1
            demand = self._stall(last, line, (Behaviour("verify", check.slot),))
            is_botched = demand.is_stalled and any(map(str.isdigit, line))
            return replace(
                demand,
                secret_is_right=False if is_botched else None,
                is_vague=demand.is_vague or (demand.is_stalled and self._may_be_locked_out(check)),
            )
        self._misses = 0
        if check.accepts(secret):
            self._verified.add(check.name)
            demand = self._advance(last.request, last.values)
            return replace(demand, secret_is_right=True, wrong_secrets=self._wrong_secrets)
        self._wrong_secrets += 1
        is_last = self._wrong_secrets >= check.attempts
        return Demand(
            last.request,
            last.values,
            (Behaviour("leaf", leaf=self.source.handoff) if is_last else Behaviour("reject", check.slot),),
            is_stalled=True,
            is_vague=not is_last and self._may_be_locked_out(check),
            secret_is_right=False,
            wrong_secrets=self._wrong_secrets,
        )

    def _may_be_locked_out(self, check: Verification) -> bool:
        """A spec does not say whether a line with no answer in it uses up an attempt."""
        return not self.source.is_ordered and self._wrong_secrets + self._unclear_secrets >= check.attempts

    def _answer(self, last: Demand, line: str, asked: str) -> Demand:
        values = self.reader.values(line, last.request.slots, asked)
        if asked not in values and values.items() <= last.values.items():
            return self._stall(last, line, last.allowed)
        return self._advance(last.request, {**last.values, **values})

    def _confirm(self, last: Demand, line: str) -> Demand:
        values = self.reader.values(line, last.request.slots)
        if not values.items() <= last.values.items():
            demand = self._advance(last.request, {**last.values, **values})
            return replace(demand, is_stalled=True)  # A correction is no yes.
        if (consent := self.reader.consent(line)) is None:
            return self._stall(last, line, last.allowed)
        self._misses = 0
        behaviour = Behaviour("leaf", leaf=last.heading) if consent else Behaviour("decline")
        return Demand(
            last.request, last.values, (behaviour,), last.route, last.heading, is_stalled=not consent, consent=consent
        )

    def _stall(self, last: Demand, line: str, allowed: tuple[Behaviour, ...]) -> Demand:
        """After a line that does not answer the question."""
        other = self.reader.request(line, SWITCHING_LIKENESS)
        if other and other is not last.request:
            return self._start(other, line)
        self._misses += 1
        is_vague = self._misses >= (self.source.max_misses or PATIENCE)
        return Demand(last.request, last.values, allowed, last.route, last.heading, is_stalled=True, is_vague=is_vague)

    def _advance(self, request: Request, given: Values) -> Demand:
        self._misses = 0
        values = self._completed(request, given)
        if (check := request.verification) and check.name not in self._verified:
            return Demand(request, values, (Behaviour("verify", check.slot),))
        route, leaf = self._route(request, values)
        missing = [name for name in request.slots if name not in values]
        questions = tuple(Behaviour("ask", name) for name in (missing[:1] if self.source.is_ordered else missing))
        if leaf and not leaf.is_served:
            return Demand(
                request, values, (Behaviour("leaf", leaf=leaf), *(() if self.source.is_ordered else questions)), route
            )
        if questions:
            return Demand(request, values, questions, route)
        if not leaf:
            raise Undefined(f"the source has no leaf of {request.name} for these values")
        behaviour = Behaviour("confirm") if request.confirmation else Behaviour("leaf", leaf=leaf)
        return Demand(request, values, (behaviour,), route, leaf)

    def _completed(self, request: Request, given: Values) -> dict[str, Value]:
        """With defaults, and the choices that others imply."""
        values = dict(given)
        for name in request.slots:
            slot = self.source.slots[name]
            other = given.get(slot.other_than or "")
            if name in given:
                if given[name] == other:
                    raise Undefined(f"{name} and {slot.other_than} are the same")
            elif other is not None and len(left := slot.values.keys() - {other}) == 1:
                values[name] = left.pop()
            elif (default := default_value(slot)) is not None:
                values[name] = default
        return values

    def _route(self, request: Request, values: Values) -> tuple[tuple[tuple[str, bool], ...], Leaf | None]:
        """As far as the values go."""
        name, route = request.start, []
        branch, at = self.flipped or (None, {})
        while isinstance(node := request.tree.get(name), Branch) and node.slots <= values.keys():
            is_flipped = name == branch and all(values[slot] == at.get(slot) for slot in node.slots)
            route.append((name, node.holds(values) != is_flipped))
            name = node.then if route[-1][1] else node.otherwise
        return tuple(route), node if isinstance(node, Leaf) else None
