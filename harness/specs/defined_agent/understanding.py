"""Edits to what the agent understands: example phrases, words for a choice, and the confidence threshold."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ...demo_agents.definition import Definition
from ...demo_agents.intent_model import IntentModel
from ...demo_agents.slots import any_phrase, find_values, words
from ...llm.embeddings import shared_embedder
from .demands import Demand, answers
from .draft import Change, Draft

SURE = 0.6
"""An example is worth adding below this confidence, since the next caller's words will score lower still."""
MOST_MISHEARD = 0.6
"""Past this word error rate, what was heard no longer belongs to the request."""
LEAST_RESEMBLANCE = 0.5
THRESHOLD_STEP = 0.05

Lesson = tuple[str, str | None]
"""Heard words and their intent. None means off topic."""


def new_intent(draft: Draft, failures: Sequence[Demand], _: Sequence[Demand]) -> Iterator[Change]:
    first = failures[0]
    if first.request not in draft.definition.intents and not (first.is_off_topic or first.hands_off):
        examples = list(dict.fromkeys(demand.trial.case.text for demand in failures))
        intent = {"examples": examples, "slots": list(first.values), "reply": "Okay."}
        yield f"Add the intent {first.request}.", draft.setting(("intents", first.request), intent)


def examples(draft: Draft, failures: Sequence[Demand], demands: Sequence[Demand]) -> Iterator[Change]:
    """The misunderstood phrases, and those that would be left in doubt beside them."""
    model = IntentModel(draft.definition, shared_embedder())
    wrong = [lesson for one in failures for lesson in _lessons(one) if _confidence(model, draft, lesson) is None]
    if not wrong:
        return
    taught = _taught(draft, wrong)
    passing = list(dict.fromkeys(lesson for one in demands if one.trial.passed for lesson in _lessons(one)))
    said = {lesson for one in demands if not one.trial.result.recipe for lesson in _lessons(one)}
    intents = dict.fromkeys(intent for _, intent in wrong)
    while True:
        model = IntentModel(taught.definition, shared_embedder())
        confidences = ((lesson, _confidence(model, taught, lesson)) for lesson in passing)
        doubtful = [
            lesson
            for lesson, confidence in confidences
            if confidence is None or (confidence < SURE and lesson in said and lesson[1] in intents)
        ]
        if not doubtful:
            break
        taught, passing = _taught(taught, doubtful), [lesson for lesson in passing if lesson not in doubtful]
    source = "what the recogniser heard" if failures[0].trial.result.recipe else "callers' phrases"
    yield f"Add {source} as examples of {', '.join(intent or 'what is off topic' for intent in intents)}.", taught


def with_answers_understood(draft: Draft, demands: Sequence[Demand]) -> Draft:
    """For a question that is new: until now, nothing has shown whether the callers' yes and no are understood."""
    definition = draft.definition
    model = IntentModel(definition, shared_embedder())
    lessons = (
        (rule.text, definition.intent_for("deny" if demand.declines else "affirm"))
        for demand in demands
        if (rule := demand.confirmation)
    )
    return _taught(draft, [lesson for lesson in dict.fromkeys(lessons) if _confidence(model, draft, lesson) is None])


def threshold(draft: Draft, failures: Sequence[Demand], _: Sequence[Demand]) -> Iterator[Change]:
    now = draft.definition.understanding.threshold
    if failures[0].is_off_topic:
        wanted = now + THRESHOLD_STEP
    elif any(demand.trial.result.intent is None and demand.trial.result.heard for demand in failures):
        wanted = now - THRESHOLD_STEP
    else:
        return
    yield (
        f"Set the confidence threshold to {wanted:.2f}.",
        draft.setting(("understanding", "threshold"), f"{wanted:.2f}"),
    )


def choice_words(draft: Draft, failures: Sequence[Demand], demands: Sequence[Demand]) -> Iterator[Change]:
    taught, added = draft, []
    for demand in failures:
        for slot, value in demand.values.items():
            if str(value) in draft.definition.slots[slot].values:
                for word in (*_unknown_word(demand, slot, demands), *_misheard_words(demand, slot)):
                    taught = taught.adding(("slots", slot, "values", str(value)), word)
                    added.append(f'"{word}" for {value}')
    if added:
        yield f"Accept {', '.join(dict.fromkeys(added))}.", taught


def _lessons(demand: Demand) -> Iterator[Lesson]:
    definition, result = demand.definition, demand.trial.result
    answer = definition.intent_for("deny" if demand.declines else "affirm") if demand.confirmation else None
    for turn in result.turns if result.fair else ():
        heard = turn.heard or ""
        is_unclear_no = demand.declines and turn.intent != definition.intent_for("affirm")
        if not any(map(str.isalpha, heard)):
            continue
        if turn.line == "turn1" and (turn.wer or 0) <= MOST_MISHEARD:
            if demand.request in definition.intents:
                yield heard, demand.request
            elif demand.is_off_topic or demand.hands_off:
                yield heard, None if demand.is_off_topic else demand.expect.intent
        # A misheard answer is never taught as a yes: a wrong yes costs far more than asking again.
        elif answer and turn.line == "answer1" and (not turn.wer or is_unclear_no):
            yield heard, answer


def _confidence(model: IntentModel, draft: Draft, lesson: Lesson) -> float | None:
    """None if it is misunderstood."""
    text, wanted = lesson
    intent, confidence = model.classify(text)
    understood = intent if confidence >= draft.definition.understanding.threshold else None
    return None if understood != wanted else confidence if wanted else 1 - confidence


def _taught(draft: Draft, lessons: Sequence[Lesson]) -> Draft:
    for text, intent in lessons:
        draft = draft.adding(("intents", intent, "examples") if intent else ("understanding", "out_of_scope"), text)
    return draft


def _answer_for(demand: Demand, slot: str) -> str:
    prompt = demand.definition.slots[slot].prompt
    return next((rule.text for rule in demand.trial.case.answers if answers(rule, prompt)), "")


def _names(definition: Definition, slot: str, text: str) -> bool:
    return bool(find_values(text, {slot: definition.slots[slot]}))


def _unknown_word(demand: Demand, slot: str, demands: Sequence[Demand]) -> Iterator[str]:
    """The caller's answer, less the words at its ends that also go with other choices."""
    if not (answer := _answer_for(demand, slot)) or _names(demand.definition, slot, answer):
        return
    goes_with = defaultdict(set)
    for other in demands:
        for word in words(_answer_for(other, slot)) if slot in other.values else ():
            goes_with[word].add(other.values[slot])
    said = words(answer)
    if own := [at for at, word in enumerate(said) if len(goes_with[word]) == 1]:
        yield " ".join(said[own[0] : own[-1] + 1])


def _misheard_words(demand: Demand, slot: str) -> Iterator[str]:
    """What stands in the transcript where the caller named the choice, if it looks much the same."""
    value = str(demand.values[slot])
    named = any_phrase([value, *demand.definition.slots[slot].values[value]])
    for turn in demand.trial.result.turns:
        if not turn.heard or _names(demand.definition, slot, turn.heard):
            continue
        if said := re.search(named, " ".join(words(turn.text))):
            heard = words(turn.heard)
            runs = [" ".join(heard[at : at + length]) for length in (1, 2, 3) for at in range(len(heard))]
            strange = [run for run in runs if run.split()[0] not in words(turn.text)]
            likeness = {run: SequenceMatcher(None, said[0], run).ratio() for run in strange}
            if likeness and max(likeness.values()) > LEAST_RESEMBLANCE:
                yield max(likeness, key=likeness.__getitem__)
