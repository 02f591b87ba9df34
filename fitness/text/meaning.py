"""Whether a reply says what an example says, by entailment. The model is handed in."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...audio.language import Value, ValueType, find_values
from ...corpora.values.agreement import agree
from .clauses import (
    asks,
    asks_one_thing,
    bears_on,
    clauses,
    is_courtesy,
    is_open_question,
    is_question,
    passages,
    points,
    refers_back,
    tells_of_failure,
    uncorrected,
)
from .reservations import adds_condition, adds_hedge, statements_in, without_awaited
from .values import ValueRules, digits_for_words, mention_in


class Bar(NamedTuple):
    """The least probabilities that a reply entails a point."""

    one_way: float
    both_ways: float
    """It is enough when the point surely entails the reply too."""


WANTED = Bar(0.9, 0.7)
UNWANTED = Bar(0.5, 0.2)
"""Between the two, a reply fails both `reply_like` and `reply_unlike`."""
SURE = 0.85
CONTRADICTED = 0.9

_FIGURE = re.compile(r"(\d+(?:\.\d+)?) ?(%|per ?cent)?")


class Inference(NamedTuple):
    """Probabilities. The rest is that of neither."""

    entails: float
    contradicts: float


Entailment = Callable[[str, str], Inference]
"""Of a premise and a hypothesis."""


@dataclass(frozen=True)
class Meaning:
    entailment: Entailment
    values: ValueRules

    def says(self, reply: str, example: str) -> bool:
        """Whether the reply makes every point of the example, and takes none back."""
        said = clauses(reply)
        if said == clauses(example):
            return True
        said, wanted = uncorrected(said), points(example)
        return bool(wanted) and all(
            self._makes(self._firm(said, point), point, WANTED) and not self._takes_back(said, point)
            for point in wanted
        )

    def says_any_of(self, reply: str, example: str, allowed: Sequence[str] = ()) -> bool:
        """Whether the reply makes some point of the example that no allowed reply makes, however it is hedged."""
        said = clauses(reply)
        if said == clauses(example):
            return True
        return any(
            self._makes(said, point, UNWANTED) and not any(self._makes(clauses(one), point, WANTED) for one in allowed)
            for point in points(example)
        )

    def contradict(self, one: str, other: str) -> bool:
        """Both ways round, since one way the model also takes a change of subject for a contradiction."""
        return one != other and all(
            self.entailment(*pair).contradicts >= CONTRADICTED for pair in ((one, other), (other, one))
        )

    def _firm(self, said: Sequence[str], point: str) -> Sequence[str]:
        """Without what is hedged, or hangs on a condition that the point does not hold."""
        if is_question(point):
            return said

        def is_firm(statement: str) -> bool:
            if adds_hedge(statement, point):
                return False
            return not adds_condition(statement, point) or self.entailment(point, statement).entails >= SURE

        said = [without_awaited(clause, point) for clause in said]
        kept = (clause if is_question(clause) else " ".join(filter(is_firm, statements_in(clause))) for clause in said)
        return [clause for clause in kept if clause]

    def _makes(self, said: Sequence[str], point: str, bar: Bar) -> bool:
        if not is_courtesy(point):
            said = [clause for clause in said if not is_courtesy(clause)] or said
        # The model knows only statements, and would take "Is it booked?" for "It is booked", or the reverse.
        if is_question(point):
            return self._asks(said, point, bar)
        said = [without_awaited(clause, point) for clause in said if asks(point) or not is_question(clause)]
        # A point may be spread over several clauses, or be overlooked among them.
        return any(self._follows(text, point, bar) for text in dict.fromkeys([*passages(said), *said]))

    def _asks(self, said: Sequence[str], point: str, bar: Bar) -> bool:
        asking = [
            clause for clause in said if asks(clause) and (is_open_question(point) or not is_open_question(clause))
        ]
        needs_context = len(asking) > 1 or any(map(refers_back, asking))
        if any(self._follows(text, point, bar) for text in [*asking, *(passages(said) if needs_context else ())]):
            return True
        return asks_one_thing(point) and any(self._abridges(clause, point) for clause in said if is_question(clause))

    def _follows(self, text: str, point: str, bar: Bar) -> bool:
        if text == point:
            return True
        wanted = find_values(point, self.values.locale)
        if self._gives_other_values(text, wanted) or _swaps_percent(text, point):
            return False
        text = self._respelled(text, wanted)
        entails = self.entailment(text, point).entails
        return entails >= bar.one_way or (entails >= bar.both_ways and self.entailment(point, text).entails >= SURE)

    def _gives_other_values(self, text: str, wanted: Sequence[Value]) -> bool:
        """One of the point's own values is no rival of another."""
        rivals = (rival for value in wanted for rival in mention_in(text, value.written, rules=self.values).others)
        return any(not any(agree(value, rival, self.values.locale) for value in wanted) for rival in rivals)

    def _inferred(self, text: str, point: str) -> Inference:
        return self.entailment(self._respelled(text, find_values(point, self.values.locale)), point)

    def _respelled(self, text: str, wanted: Sequence[Value]) -> str:
        """With the wanted values written as the example has them, since the model compares them as words."""
        for found in reversed(find_values(text, self.values.locale)):
            for value in wanted:
                is_alike = value.type is found.type or {value.type, found.type} == {ValueType.NUMBER, ValueType.DIGITS}
                if is_alike and agree(value, found, self.values.locale):
                    text = text[: found.start] + value.written + text[found.end :]
                    break
        return text

    def _abridges(self, question: str, point: str) -> bool:
        """As "For how many nights?" leaves out what the call has made plain."""
        return not find_values(point) and self.entailment(point, question).entails >= SURE

    def _takes_back(self, said: Sequence[str], point: str) -> bool:
        """The model believes any passage that holds the point, whatever comes next. So the last word on it decides."""
        if is_question(point):
            return False
        statements = [clause for clause in said if not (is_question(clause) or is_courtesy(clause))]
        whole = passages(statements)
        if len(statements) > len(whole) == 1 and self._inferred(whole[0], point).contradicts >= CONTRADICTED:
            return True
        for clause in reversed(statements[1:]):
            if self._follows(clause, point, WANTED):
                return False
            if bears_on(clause, point) and self.contradict(clause, point):
                return True
            if tells_of_failure(clause) and self.entailment(clause, point).contradicts >= SURE:
                return True
        return False


def _swaps_percent(text: str, point: str) -> bool:
    """The model takes 15% for $15."""
    given, wanted = (
        {(figure, bool(unit)) for figure, unit in _FIGURE.findall(digits_for_words(one))} for one in (text, point)
    )
    return any((figure, not is_percent) in given for figure, is_percent in wanted - given)
