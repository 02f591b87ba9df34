"""Edits to what the agent says: a phrase that it must say, and a value that it must not."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ....corpora.specs.parts import PLACEHOLDER
from ....fitness.text.values import contains_phrase, reveals
from .demands import Course, Demand
from .draft import Change, Draft, Keys


def reply_for(course: Course, draft: Draft) -> str:
    """It holds what the tests look for, and is meant to be reworded by a person."""
    if course.hands_off:
        standard = draft.definition.handoff_reply
        return _extended("That needs a person.", [one for one in course.says if not contains_phrase(standard, one)])
    return _extended("That is done." if course.tool else "Okay." if course.is_served else "Sorry.", course.says)


def holds_phrases(reply: str, course: Course) -> bool:
    return all(phrase.lower() in reply.lower() for phrase in course.says)


def missing_phrases(draft: Draft, failures: Sequence[Demand], _: Sequence[Demand]) -> Iterator[Change]:
    for demand in failures:
        said = " ".join(turn.reply or "" for turn in demand.trial.result.turns)
        wanted = zip(demand.expect.reply_contains, demand.course.says, strict=True)
        missing = [written for phrase, written in wanted if not contains_phrase(said, phrase)]
        if not demand.trial.result.fault.startswith("did not say") or not (keys := _last_reply(demand)):
            continue
        if absent := [phrase for phrase in missing if phrase.lower() not in draft.at(*keys).lower()]:
            yield (
                f'Say "{", ".join(absent)}" in {demand.request}.',
                draft.setting(keys, _extended(draft.at(*keys), absent)),
            )


def leaks(draft: Draft, failures: Sequence[Demand], _: Sequence[Demand]) -> Iterator[Change]:
    for demand in failures:
        if not demand.trial.result.fault.startswith("said ") or not (keys := _last_reply(demand)):
            continue
        secret = demand.trial.result.fault.removeprefix("said ")
        returned = (fixture.returns for tool in draft.definition.tools.values() for fixture in tool.fixtures)
        names = {name for values in returned for name, value in values.items() if reveals(value, secret)}
        parts = re.split(r"(?<=[.!?;,]) ", draft.at(*keys))
        safe = [one for one in parts if not (names & {*PLACEHOLDER.findall(one)} or reveals(one, secret))]
        if safe != parts:
            reply = re.sub(r"[;,]$", ".", " ".join(safe)) or "Okay."
            yield f'Stop saying "{secret}" in {demand.request}.', draft.setting(keys, reply)


def _last_reply(demand: Demand) -> Keys | None:
    """Where the definition has the words that end this call."""
    definition = demand.definition
    intent = definition.intents.get(demand.request)
    if demand.declines:
        return None
    if demand.is_off_topic:
        return "replies", "not_understood"
    if demand.is_locked_out or not intent:
        return ("intents", str(demand.expect.intent), "reply") if demand.hands_off else None
    if rule := intent.deciding_rule(demand.values):
        return "intents", demand.request, "rules", intent.rules.index(rule), "reply"
    return "intents", demand.request, "reply"


def _extended(reply: str, phrases: Iterable[str]) -> str:
    def sentence(phrase: str) -> str:
        if bare := PLACEHOLDER.fullmatch(phrase):
            return f"The {bare[1].replace('_', ' ')} is {phrase}."
        return f"{phrase[0].upper()}{phrase[1:].rstrip('.')}."

    return " ".join([reply, *map(sentence, phrases)])
