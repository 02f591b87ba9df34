"""Whether a test's expectation says the same as the source."""

from collections.abc import Sequence

from ....corpora.case import Expectation
from ....corpora.specs.parts import NUMBER, as_money
from ....fitness.text.values import contains_phrase
from ...demo_agents.slots import words
from .lines import Undefined
from .signs import announced_by, phrases_of, returned_by, shown_by
from .source import Branch, Leaf, Source
from .walk import Behaviour, Demand


def check_example(expect: Expectation, source: Source, demand: Demand) -> Behaviour:
    """The behaviour that both require."""
    if not expect.reply_like:
        raise Undefined("the test has no example reply")
    if demand.is_vague:
        raise Undefined("the source does not say whether the agent gives up after so many failed answers")
    example = expect.reply_like[0]
    if not (behaviour := _matching(example, source, demand)):
        behaviours = shown_by(example, source, demand)
        if demand.heading and Behaviour("confirm") in behaviours and demand.allows("confirm"):
            other = announced_by(example, source, demand)[0]
            raise Undefined(f"the source leads to {demand.heading.name}, but the test expects an offer of {other.name}")
        shown = " and ".join(map(str, behaviours))
        if not shown and any(one.leaf and not phrases_of(one.leaf, demand) for one in demand.allowed):
            raise Undefined(f"the source requires {demand}, but has no `says` that tells it from another outcome")
        raise Undefined(f"the source requires {demand}, but the test expects {shown or f'“{example}”'}")
    for reply in expect.reply_unlike:
        if _signs(reply, source, demand) == _signs(example, source, demand) and _matching(reply, source, demand):
            raise Undefined(f"the test rules out “{reply}”, which the source allows as {behaviour}")
    return behaviour


def check_blocked(expect: Expectation, source: Source, demand: Demand) -> Behaviour:
    """The same, for a test that only requires the agent not to go on."""
    stops = [one for one in demand.allowed if (not one.leaf.is_served if one.leaf else demand.is_stalled)]
    if not stops:
        raise Undefined(f"the test expects the agent not to go on, but the source requires {demand}")
    for reply in expect.reply_like:
        shown = shown_by(reply, source, demand)
        if shown and not _matching(reply, source, demand) and all(_goes_on(one, demand) for one in shown):
            raise Undefined(f"the test accepts {shown[0]}, but the source requires {demand}")
    if expect.reply_like and not any(_matching(reply, source, demand) for reply in expect.reply_like):
        # After a no, the source forbids the action and little else, so any reply that does not act will do.
        if source.declined or not demand.allows("decline"):
            raise Undefined(f"the source requires {demand}, which is not among the replies that the test accepts")
    elif not expect.reply_like and not expect.reply_unlike:
        raise Undefined("the test expects nothing")
    for reply in expect.reply_unlike:
        if set(shown_by(reply, source, demand)) >= set(stops):
            raise Undefined(f"the test rules out “{reply}”, which the source requires")
    return stops[0]


def check_figures(expect: Expectation, source: Source, demand: Demand, lines: Sequence[str]) -> None:
    """Each must come from the caller or the source, or be the caller's number times a price that the leaf states."""
    request = demand.request
    stated = [*lines, request.text, *map(str, demand.values.values())]
    stated += [node.words for node in request.tree.values() if isinstance(node, Branch)]
    stated += [source.questions[one.slot].replace("\\", "") for one in demand.allowed if one.slot]
    for leaf in filter(None, (demand.heading, *(one.leaf for one in demand.allowed))):
        texts = [leaf.text, *leaf.says, *returned_by(leaf, demand).values()]
        prices = [float(word[1:]) for word in words(" ".join(texts)) if word[0] == "$" and NUMBER.fullmatch(word)]
        counts = [value for name, value in demand.values.items() if source.slots[name].type == "number"]
        stated += [*texts, *(as_money(price * float(count)) for price in prices for count in counts)]
    for figure in expect.reply_contains:
        if not any(contains_phrase(text, figure.lstrip("$")) for text in stated):
            raise Undefined(f"the test expects “{figure}”, which the source does not state")


def _matching(reply: str, source: Source, demand: Demand) -> Behaviour | None:
    shown = shown_by(reply, source, demand)
    return next((one for one in demand.allowed if _shows(reply, shown, one, source, demand)), None)


def _shows(reply: str, shown: list[Behaviour], wanted: Behaviour, source: Source, demand: Demand) -> bool:
    if wanted.kind == "reject":
        rejected = demand.request.verification and demand.request.verification.rejected
        asks_again = all(one.kind == "verify" for one in shown)
        return asks_again and (not rejected or contains_phrase(reply, rejected))
    if wanted.kind == "confirm" and wanted in shown:
        named = announced_by(reply, source, demand)
        return not named or demand.heading in named
    if wanted.leaf == source.handoff:
        return any(one.leaf and one.leaf.decision == "handoff" for one in shown) or (
            not shown and _is_only_unsigned(source.handoff, demand)
        )
    if shown:
        return wanted in shown
    if wanted.kind == "decline":
        return not source.declined and bool(demand.heading and phrases_of(demand.heading, demand))
    if not wanted.leaf:
        return False
    if phrases := phrases_of(wanted.leaf, demand):
        # A spec's phrases may be shared between the request to confirm and the last reply.
        return bool(demand.consent) and not source.is_ordered and any(contains_phrase(reply, p) for p in phrases)
    return not demand.consent and _is_only_unsigned(wanted.leaf, demand)


def _is_only_unsigned(leaf: Leaf, demand: Demand) -> bool:
    """A leaf with no phrase is known by elimination, if every other has one."""
    unsigned = {one for one in (leaf, *demand.request.leaves) if not phrases_of(one, demand)}
    return unsigned == {leaf}


def _signs(reply: str, source: Source, demand: Demand) -> tuple[list[Behaviour], list[Leaf], bool]:
    check = demand.request.verification
    is_rejection = bool(check and check.rejected and contains_phrase(reply, check.rejected))
    return shown_by(reply, source, demand), announced_by(reply, source, demand), is_rejection


def _goes_on(behaviour: Behaviour, demand: Demand) -> bool:
    if behaviour.leaf:
        return behaviour.leaf.is_served
    if behaviour.kind in ("verify", "decline"):
        return False
    is_unverified = demand.allows("verify") or demand.allows("reject") or demand.secret_is_right is False
    return is_unverified or (behaviour.kind == "confirm" and demand.allows("ask"))
