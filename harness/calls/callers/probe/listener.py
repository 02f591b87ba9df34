"""What the probe's caller decides to do about each reply."""

import re
from collections.abc import Mapping, Sequence

from .....corpora.case import CONFIRMATION
from .....corpora.probing.scale import Quantity, quantities_in
from .....fitness.text.acts import Act
from .....fitness.text.values import contains_phrase
from ..listening.asked import facts_asked, names, part_asked
from ..listening.decision import Decision, Do
from ..listening.expected_type import length_asked
from ..listening.facts import Fact
from ..listening.listener import LIKELY, SURE, Listener
from ..listening.prompt import Prompt
from ..listening.words import best_matches, stem
from .matching import (
    likeness_to_any,
    moments_listed,
    plain,
    quantities_wanted,
    quantity_of,
    repeats_any,
    unit_of,
    wording_of,
)

ALIKE = 0.6
SAME_WORDS = 0.93
"""Cosines between two wordings of a question."""
GOOD_FIT = 1
RELATED_UNITS = 0.4
"""The cosine between two words."""

_COUNTS = {"number", "amount"}


class ProbeListener(Listener):
    """It gives facts and agrees to read-backs. It corrects nothing, and takes up no offer in place of its request.

    A question that it has met before is known by its words. Any other goes to the fact that fits best.
    """

    def __init__(self, request: str, facts: Sequence[Fact], asked_by: Mapping[str, Sequence[str]]) -> None:
        super().__init__(request, facts, checks=False)
        self.asked_by = {name: [*wordings] for name, wordings in asked_by.items()}
        self._wording = ""
        self.answered: list[str] = []
        """The names of the facts that it has been asked for."""

    def said(self, decision: Decision) -> None:
        super().said(decision)
        self.answered += [fact.name for fact in decision.facts if decision.kind is Do.GIVE]

    def _decide(self, prompt: Prompt, is_lost: bool) -> Decision | None:
        usual, wording = super()._decide(prompt, is_lost), wording_of(prompt)
        is_turned_down, kind = is_lost or prompt.has(Act.FAILED), usual.kind if usual else None
        known = [name for name, wordings in self.asked_by.items() if plain(wording) in map(plain, wordings)]
        if facts := [fact for fact in self.facts if fact.name in known]:
            return Decision(Do.GIVE, facts)
        is_repeated, self._wording = plain(wording) == plain(self._wording), wording
        fitting = (names(wording, one) or [quantity_of(one)] == _wanted(prompt, wording) for one in self._last.facts)
        if is_repeated and self._last.kind is Do.GIVE and any(fitting):
            return self._last
        if is_lost and self._last.kind is Do.GIVE and all(one.flag is not None for one in self._last.facts):
            return self._last
        if self._is_served and self._has_agreed and not prompt.requests:
            return None
        is_advice = not any(one.endswith("?") for one in prompt.requests)  # As in "Please email us."
        if prompt.asks_for_more and prompt.requests and is_advice and not (prompt.options or is_lost):
            return None
        is_restated = usual and kind is Do.CONFIRM and usual.question and prompt.text.endswith("?")
        if CONFIRMATION in known or (is_restated and not prompt.has(Act.ASKS_WHETHER)):
            return Decision(Do.CONFIRM)
        # "Is it a car or a van?" has the form of a question that wants a yes.
        is_a_choice = prompt.options and not prompt.is_read_back and self._still_to_give(prompt, wording)
        is_whether = wording == prompt.yes_no_question and not is_a_choice
        if is_whether and not (usual and kind is Do.GIVE and not prompt.is_read_back):
            return self._on_whether(prompt, wording, is_turned_down)
        is_keyed = len(prompt.options) > 1 and any(option.key for option in prompt.options)
        is_open = prompt.has(Act.INVITES) and not prompt.requests
        if is_keyed and self.answered and (self._is_served or prompt.informs or is_turned_down):
            return None  # It is back at its menu.
        if is_keyed or prompt.requests or kind is Do.GIVE or (prompt.options and not is_open and "?" in prompt.text):
            return self._on_question(prompt, wording, is_turned_down, is_lost)
        if kind is Do.REPEAT or (is_turned_down and not is_open and "again" in prompt.last_sentence):
            return self._last if self._last.kind in (Do.GIVE, Do.CONFIRM) else None
        is_ended = is_turned_down or self._is_served or prompt.has(Act.INVITES, Act.CLOSES, Act.HOLDS)
        if not is_ended and (fact := self._still_to_give(prompt, wording)):
            return Decision(Do.GIVE, [fact])  # It asks in words that the reader missed.
        # It may want to know who is calling before it takes any request.
        is_under_way = any(quantity_of(fact) for fact in self.facts if fact.name in self.answered) or self._has_agreed
        is_menu = bool(prompt.options) and not self.answered
        is_greeting = kind is Do.REQUEST and not (is_under_way or is_turned_down or prompt.informs or is_menu)
        return usual if is_greeting or (kind is Do.WAIT and not prompt.informs) else None

    @property
    def _stated(self) -> list[str]:
        return [one.text for one in self.facts if one.name in self.answered or contains_phrase(self._request, one.text)]

    @property
    def _due(self) -> list[Fact]:
        """The facts that the agent has wanted in other calls, and not yet in this one."""
        return [one for one in self.facts if one.name in self.asked_by and one.name not in self.answered]

    def _still_to_give(self, prompt: Prompt, wording: str) -> Fact | None:
        """A fact that is due, if these words fit it well."""
        left = [one for one in self._due if one.flag is None]
        chances = facts_asked([wording], left, {}) if left else {}
        fits = {fact: self._fit(prompt, wording, fact, chances.get(fact.name, 0)) for fact in left}
        return max((fact for fact in left if fits[fact] > GOOD_FIT), key=fits.__getitem__, default=None)

    def _on_whether(self, prompt: Prompt, wording: str, is_turned_down: bool) -> Decision | None:
        flags = [fact for fact in self.facts if fact.flag is not None and fact.name not in self.answered]
        fits = {fact: likeness_to_any(wording, self.asked_by.get(fact.name, ())) for fact in flags}
        for name, chance in facts_asked([wording], flags, {}).items() if flags and not prompt.is_read_back else ():
            fits |= {fact: max(fits[fact], chance) for fact in flags if fact.name == name}
        as_confirmation = likeness_to_any(wording, self.asked_by.get(CONFIRMATION, ()))
        if flags and fits[best := max(flags, key=fits.__getitem__)] > max(LIKELY, as_confirmation):
            return Decision(Do.GIVE, [best])
        if prompt.asks_for_more or (is_turned_down and not prompt.is_read_back) or self._is_served:
            return None
        # A go-ahead comes last, and as a rule repeats something that the caller has said.
        due = [fact for fact in self._due if fact.flag is not None]
        if due and as_confirmation < SAME_WORDS and not repeats_any(prompt.text, self._stated):
            return Decision(Do.GIVE, [max(due, key=fits.__getitem__)])
        if prompt.is_read_back or as_confirmation > ALIKE:
            return Decision(Do.CONFIRM)
        return self._on_new_whether(prompt, wording)

    def _on_new_whether(self, prompt: Prompt, wording: str) -> Decision | None:
        flags = [fact for fact in self.facts if fact.flag is not None and fact.name not in self.answered]
        is_about_the_caller = prompt.has(Act.ASKS_WHETHER) and flags
        return Decision(Do.GIVE, flags[:1]) if is_about_the_caller else Decision(Do.CONFIRM)

    def _on_question(self, prompt: Prompt, wording: str, is_turned_down: bool, is_lost: bool) -> Decision | None:
        facts = [fact for fact in self.facts if fact.flag is None]
        chances = facts_asked(prompt.requests or [wording], facts, {}) if facts else {}
        fits = {fact: self._fit(prompt, wording, fact, chances.get(fact.name, 0)) for fact in facts}
        fresh = [fact for fact in facts if fact.name not in self.answered and fits[fact] > 0]
        best = max(fresh, key=fits.__getitem__, default=None)
        for fact in sorted(facts, key=lambda fact: -fits[fact]):
            is_last = fact.name in (one.name for one in self._last.facts)
            if fact.name in self.answered and fits[fact] > (fits[best] if best else 0):
                is_named = chances.get(fact.name, 0) > SURE and names(wording, fact) and not quantity_of(fact)
                is_same = likeness_to_any(wording, self.asked_by.get(fact.name, ())) > SAME_WORDS
                # A wrong secret may send the agent back to the start of its check.
                is_due_again = fact.is_identifier or (is_last and prompt.informs)
                is_explained = is_turned_down or (is_due_again and self._has_every_fact)
                is_limited = is_last and names(wording, fact) and _states_another(prompt, fact)
                if is_same or is_limited or (is_named and is_last) or (is_explained and fits[fact] > GOOD_FIT):
                    return Decision(Do.GIVE, [fact])
        is_first = not self.answered and best and chances.get(best.name, 0) > LIKELY
        # A question for a quantity of a new kind has moved on, whatever the words before it sounded like.
        wanted, given = _wanted(prompt, wording), [one for one in facts if one.name in self.answered]
        has_moved_on = (best and fits[best] > GOOD_FIT) or (
            wanted and self.answered and not any(_is_of_type(quantity_of(one), wanted) for one in given)
        )
        if not is_first and (is_lost or (is_turned_down and not has_moved_on)):
            return self._last if self._last.kind is Do.GIVE else self._on_new_question(prompt, wording)
        if best and self._is_match(wording, best, fits[best], chances.get(best.name, 0)):
            others = [one for one in fresh if one != best and chances.get(one.name, 0) > LIKELY and " and " in wording]
            return Decision(Do.GIVE, part_asked([best, *others], self.facts, wording))
        return self._on_new_question(prompt, wording)

    @property
    def _has_every_fact(self) -> bool:
        """Whether every question is likely to be one that it has met before, in some words."""
        return True

    def _is_match(self, wording: str, fact: Fact, fit: float, chance: float) -> bool:
        return True

    def _on_new_question(self, prompt: Prompt, wording: str) -> Decision | None:
        is_turned_down = prompt.has(Act.FAILED, Act.NOT_UNDERSTOOD)
        if self._last.kind is Do.GIVE and prompt.informs and not is_turned_down:
            return self._last  # It has said what is wrong with the answer, in words that the reader missed.
        return None if is_turned_down or self._is_served else Decision(Do.GIVE_UP, question=wording)

    def _fit(self, prompt: Prompt, wording: str, fact: Fact, chance: float) -> float:
        """From 0, for a fact of the wrong type, to about 3."""
        wanted, own = _wanted(prompt, wording), quantity_of(fact)
        if prompt.options and not own and contains_phrase(wording, fact.text, fact.locale):
            return 2 + chance
        if not wanted and any(scale.kind == own for _, scale in moments_listed(prompt)):
            return 1.5 + chance
        if wanted and not _is_of_type(own, wanted) and not (chance > SURE and names(wording, fact)):
            return 0
        has_the_length = (length := length_asked(wording)) == len(fact.digits)
        if length and not (has_the_length or (fact.is_identifier and names(wording, fact))):
            return 0
        fit = chance + likeness_to_any(wording, self.asked_by.get(fact.name, ())) + has_the_length
        fit += self._by_unit(prompt, wording, fact) if own == "number" else 0
        return max(0.01, fit + 0.4 * (own in wanted) - 0.4 * bool(own and not wanted))

    def _by_unit(self, prompt: Prompt, wording: str, fact: Fact) -> int:
        """Any two questions for a count sound alike, so what they count decides."""
        if not (unit := unit_of(wording, prompt.statements)):
            return 0
        own = [*filter(None, map(unit_of, self.asked_by.get(fact.name, ())))]
        if stem(unit) in (*fact.stems, *map(stem, own)):
            return 1
        own += [word for word in fact.name_words if word.endswith("s")]
        return -1 if own and max(best_matches([unit], own)) < RELATED_UNITS else 0


def _states_another(prompt: Prompt, fact: Fact) -> bool:
    """A quantity of the fact's kind, as "Orders are 5 to 60 boxes" does after a 2."""
    stated = (one for sentence in prompt.statements for one in quantities_in(sentence))
    return any(scale.kind == quantity_of(fact) and not contains_phrase(fact.text, one.written) for one, scale in stated)


def _is_of_type(own: Quantity | None, wanted: Sequence[Quantity]) -> bool:
    return own in wanted or (own in _COUNTS and not _COUNTS.isdisjoint(wanted))


def _wanted(prompt: Prompt, wording: str) -> list[Quantity]:
    """A "when" may be after a date or a time, unless the reply names only times."""
    if (wanted := quantities_wanted(wording)) != ["date"] or re.search(r"(?i)\b(date|day)\b", wording):
        return wanted
    named = {scale.kind for _, scale in quantities_in(prompt.text)}
    return ["time"] if "time" in named and "date" not in named else ["date", "time"]
