"""Which of a source's behaviours an example reply shows, by the source's own patterns and phrases alone."""

import re

from ....corpora.specs.parts import PLACEHOLDER, fixture_result
from ....fitness.text.values import contains_phrase
from ...demo_agents.slots import words
from .source import Leaf, Source
from .walk import Behaviour, Demand

TELLING_WORDS = 2
"""The lead, in words that only one of two leaves has, by which a request to confirm names one."""
_EMPTY_WORDS = set(words("a an and are at for I in is it of on or the to with you your"))


def shown_by(reply: str, source: Source, demand: Demand) -> list[Behaviour]:
    """Empty if it shows none that this request has."""
    request, check = demand.request, demand.request.verification
    shown = [Behaviour("ask", slot) for slot in request.slots if re.search(source.questions[slot], reply, re.I)]
    if check and re.search(source.questions[check.slot], reply, re.I):
        shown.append(Behaviour("verify", check.slot))
    if request.confirmation and re.search(request.confirmation, reply, re.I):
        shown.append(Behaviour("confirm"))
    if source.declined and contains_phrase(reply, source.declined):
        shown.append(Behaviour("decline"))
    # A question may explain itself in a leaf's words, as in "Refunds go up to $50. How much?".
    return shown or [Behaviour("leaf", leaf=leaf) for leaf in leaves_in(reply, source, demand)]


def leaves_in(reply: str, source: Source, demand: Demand) -> list[Leaf]:
    """Those whose every phrase it holds, less any whose phrases are only a part of another's."""
    phrases = {leaf: phrases_of(leaf, demand) for leaf in (*demand.request.leaves, source.handoff)}
    held = {leaf: own for leaf, own in phrases.items() if own and all(contains_phrase(reply, text) for text in own)}
    return [leaf for leaf, own in held.items() if not any(_is_part(own, other) for other in held.values())]


def announced_by(reply: str, source: Source, demand: Demand) -> list[Leaf]:
    """A request to confirm may give a leaf's terms ahead of it, in words other than those of its last reply."""
    confirmation = demand.request.confirmation
    if (named := leaves_in(reply, source, demand)) or not (confirmation and re.search(confirmation, reply, re.I)):
        return named
    said = set(words(re.sub(confirmation, "", reply, flags=re.I))) - _EMPTY_WORDS
    shared = {
        leaf: len(said.intersection(words(" ".join([leaf.text, *phrases_of(leaf, demand)]))))
        for leaf in demand.request.leaves
        if leaf.is_served
    }
    ranked = sorted(shared, key=lambda leaf: -shared[leaf])
    return ranked[:1] if ranked[1:] and shared[ranked[0]] - shared[ranked[1]] >= TELLING_WORDS else []


def _is_part(phrases: set[str], others: set[str]) -> bool:
    def within(some: set[str], rest: set[str]) -> bool:
        return all(any(contains_phrase(long, short) for long in rest) for short in some)

    return within(phrases, others) and not within(others, phrases)


def phrases_of(leaf: Leaf, demand: Demand) -> set[str]:
    """What a tool returns is filled in. A slot is left out, since the example was said of other values."""
    returned = returned_by(leaf, demand)
    filled = (PLACEHOLDER.sub(lambda found: returned.get(found[1], found[0]), phrase) for phrase in leaf.says)
    return {part for phrase in filled for part in PLACEHOLDER.split(phrase)[::2] if re.search(r"\w", part)}


def returned_by(leaf: Leaf, demand: Demand) -> dict[str, str]:
    return fixture_result(leaf.fixtures, demand.values) or {}
