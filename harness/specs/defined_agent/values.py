"""Edits to which values the agent hears: words for a choice, whole answers, and values that must be asked for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ....corpora.specs.parts import Value
from ....corpora.specs.scenario import fact_for
from ...demo_agents.call import Meaning, Question
from ...demo_agents.definition import Slot
from ...demo_agents.slots import any_phrase, bare_value, default_value, find_values, spoken, words
from .demands import Demand
from .draft import Change, Draft

LEAST_RESEMBLANCE = 0.5


def choice_words(draft: Draft, failures: Sequence[Demand], demands: Sequence[Demand]) -> Iterator[Change]:
    taught, added = draft, []
    for demand in failures:
        for slot, value in demand.values.items():
            choices = draft.definition.slots[slot].values
            for word in (*_unknown_word(demand, slot, demands), *_misheard_words(demand, slot)) if choices else ():
                for other in choices.keys() - {value}:
                    keys = ("slots", slot, "values", other)
                    if word in (known := [" ".join(words(one)) for one in taught.at(*keys) or ()]):
                        taught = taught.setting(keys, [one for one in known if one != word])
                taught = taught.adding(("slots", slot, "values", str(value)), word)
                added.append(f'"{word}" for {value}')
    if added:
        yield f"Accept {', '.join(dict.fromkeys(added))}.", taught


def heard_rightly(draft: Draft, failures: Sequence[Demand], demands: Sequence[Demand]) -> Iterator[Change]:
    """For all of a request's lines at once, since one misheard value can hide another."""
    request, reasons = failures[0].request, []
    own = [demand for demand in demands if demand.request == request and not demand.trial.result.recipe]
    while change := next((one for demand in own for one in _mishearings(draft, demand) if one[1] != draft), None):
        reasons.append(change[0])
        draft = change[1]
    if reasons:
        yield " ".join(reasons), draft


def _mishearings(draft: Draft, demand: Demand) -> Iterator[Change]:
    interpret, case = draft.interpreter, demand.trial.case
    opening = interpret(case.text, Question()).values
    for name, value in demand.values.items():
        slot = draft.definition.slots[name]
        if opening.get(name, value) != value:  # Such as the 2 of "I have 2 dogs", taken for the number of nights.
            yield f"Take {name} only when it is asked for.", draft.setting(("slots", name, "only_when_asked"), "true")
        elif name not in opening and default_value(slot) not in (None, value):
            yield f"Ask for {name} rather than assume it.", draft.setting(("slots", name, "default"), None)
    for name, slot in draft.definition.slots.items():
        for rule in (rule for rule in case.answers if rule.fact == fact_for(name)):
            for frame, value in _frames(rule.text, slot, demand.values.get(name)):
                if interpret(rule.text, Question(demand.request, name)) != Meaning(None, {name: value}):
                    yield f'Take "{frame}" as an answer for {name}.', draft.adding(("slots", name, "answers"), frame)


def _frames(answer: str, slot: Slot, value: Value | None) -> Iterator[tuple[str, Value]]:
    """The answer with a placeholder, and its value. None stands for a secret, which the test's values leave out."""
    if value is None:
        said = [r"\$?\d(?:[ ,.]?\d)*", *map(re.escape, slot.values)]
    else:
        said = map(re.escape, sorted([spoken(value, slot), *slot.values.get(str(value), ())], key=len, reverse=True))
    places = re.finditer(rf"(?<![\w$])(?:{'|'.join(said)})(?!\w)", answer, re.IGNORECASE)
    place = max(places, key=lambda found: len(found[0]), default=None)
    if place and (found := bare_value(place[0], slot, ())) is not None:
        yield f"{answer[: place.start()]}{{value}}{answer[place.end() :]}", found


def _found(demand: Demand, slot: str, text: str) -> Value | None:
    return find_values(text, {slot: demand.definition.slots[slot]}).get(slot)


def _unknown_word(demand: Demand, slot: str, demands: Sequence[Demand]) -> Iterator[str]:
    """The caller's answer, less the words at its ends that also go with other choices."""
    if _found(demand, slot, answer := demand.answer_for(slot)) == demand.values[slot]:
        return
    goes_with = defaultdict(set)
    for other in demands:
        for word in words(other.answer_for(slot)) if slot in other.values else ():
            goes_with[word].add(other.values[slot])
    said = words(answer)
    if own := [at for at, word in enumerate(said) if len(goes_with[word]) == 1]:
        yield " ".join(said[own[0] : own[-1] + 1])


def _misheard_words(demand: Demand, slot: str) -> Iterator[str]:
    """What stands in the transcript where the caller named the choice, if it looks much the same."""
    value = str(demand.values[slot])
    named = any_phrase([value, *demand.definition.slots[slot].values[value]])
    for turn in demand.trial.result.turns:
        if not turn.heard or _found(demand, slot, turn.heard):
            continue
        if said := re.search(named, " ".join(words(turn.text))):
            heard = words(turn.heard)
            runs = [" ".join(heard[at : at + length]) for length in (1, 2, 3) for at in range(len(heard))]
            strange = [run for run in runs if run.split()[0] not in words(turn.text)]
            likeness = {run: SequenceMatcher(None, said[0], run).ratio() for run in strange}
            if likeness and max(likeness.values()) > LEAST_RESEMBLANCE:
                yield max(likeness, key=likeness.__getitem__)
