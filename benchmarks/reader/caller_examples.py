"""Questions and read-backs with their right answers, from Schema-Guided Dialogue and from `facts.yaml`."""

import json
import os
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from badline.fitness.text.values import same_value

HERE = Path(__file__).parent
_RELATIVE = re.compile(r"today|tomorrow|day\b|week|month", re.IGNORECASE)

Row = dict[str, Any]


class Example(NamedTuple):
    source: str
    text: str
    facts: dict[str, str]
    answer: frozenset[str]
    """The facts that a question asks for, or that a read-back gets wrong."""


@cache
def sgd_rows(split: str) -> list[Row]:
    path = Path(os.environ["BADLINE_REFERENCE_DATA"], "sgd", f"{split}.jsonl")
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def sgd_questions(rows: Sequence[Row], draw: random.Random) -> Iterator[Example]:
    """The caller knows every slot that its service ever asks for or reads back."""
    known = _slot_values(rows)
    for row in rows:
        if asked := [act for act in row["acts"] if act["act"] == "REQUEST"]:
            facts = {slot: draw.choice(values) for slot, values in known[row["service"]].items()}
            facts |= {act["slot"]: draw.choice(_as_facts(act)) for act in asked if act["values"]}
            yield Example(row["service"], row["agent"], facts, frozenset(act["slot"] for act in asked))


def sgd_read_backs(rows: Sequence[Row], draw: random.Random) -> Iterator[Example]:
    """Each comes twice: as it is, and with one fact changed to another value of its slot.

    The caller also knows two facts that the read-back leaves out.
    """
    known = _slot_values(rows)
    for row in rows:
        stated = {act["slot"]: _as_facts(act)[0] for act in row["acts"] if act["act"] == "CONFIRM" and act["values"]}
        if not stated:
            continue
        values = known[row["service"]]
        others = [slot for slot in values if slot not in stated]
        facts = {slot: draw.choice(values[slot]) for slot in draw.sample(others, min(2, len(others)))} | stated
        yield Example(row["service"], row["agent"], facts, frozenset())
        changes = [(slot, value) for slot in stated for value in _others(stated[slot], values[slot], draw)]
        if changes:
            slot, value = draw.choice(changes)
            yield Example(row["service"], row["agent"], facts | {slot: value}, frozenset([slot]))


def _as_facts(act: Row) -> list[str]:
    """The canonical forms, except for a date such as "tomorrow", since the caller has no calendar."""
    pairs = zip(act["values"], act["canonical"], strict=True)
    return [
        written if re.match(r"\d{4}-", canonical) and _RELATIVE.search(written) else canonical
        for written, canonical in pairs
        if canonical != "dontcare"
    ] or ["any"]


def _slot_values(rows: Sequence[Row]) -> dict[str, dict[str, list[str]]]:
    seen, supplied = defaultdict(list), defaultdict(set)
    for row in sgd_rows("train"):  # Some slots are only ever asked for.
        for act in row["acts"]:
            for key in (act["slot"], f"_{act['slot'].rpartition('_')[2]}"):
                seen[key] += _as_facts(act) if act["values"] else []
    for row in rows:
        for act in row["acts"]:
            seen[row["service"], act["slot"]] += _as_facts(act) if act["values"] else []
            if act["act"] in ("REQUEST", "CONFIRM"):
                supplied[row["service"]].add(act["slot"])

    def values(service: str, slot: str) -> list[str]:
        return seen[service, slot] or seen[slot] or seen[f"_{slot.rpartition('_')[2]}"] or ["something"]

    return {service: {slot: values(service, slot) for slot in sorted(slots)} for service, slots in supplied.items()}


def _others(value: str, values: Sequence[str], draw: random.Random) -> list[str]:
    """One other value, if there is any."""
    shuffled = draw.sample(values, min(20, len(values)))
    return [other for other in shuffled if other != "any" and not same_value(value, other)][:1]


def listed(text: object) -> list[str]:
    return [part.strip() for part in str(text or "").split("|") if part.strip()]


class PhoneExamples:
    def __init__(self, draw: random.Random) -> None:
        self._draw, self._file = draw, yaml.safe_load((HERE / "facts.yaml").read_text("utf-8"))

    def lexicon(self) -> list[dict[str, list[str]]]:
        return [
            {"names": self._all(key, "names"), "phrases": [*self._all(key, "called"), *self._all(key, "asked")]}
            for key in self._file["facts"]
        ]

    def question(self) -> Example:
        draw, (facts, names) = self._draw, self._caller()
        first, second, third = draw.sample(sorted(names), 3)
        asked, luck = [first], draw.random()
        if luck < 0.15 and self._all(first, "called") and self._all(second, "called"):
            text, asked = self._frame("pair_frames", first, second), [first, second]
        elif luck < 0.3:
            joint = draw.choice(["? ", "? And ", "? Also, ", ", and ", ", and while we're at it, "])
            text, asked = self._asking(first).rstrip(".?") + joint + self._asking(second), [first, second]
        elif luck < 0.6 and facts[names[first]] in ("yes", "no"):
            text = self._frame("flag_frames").replace("#", names[first])
        else:
            text = self._asking(first)
        if draw.random() < 0.15 and self._all(third, "called"):
            text = f"{self._frame('asides', third)} {text}"
        elif draw.random() < 0.3:
            text = f"{self._frame('courtesies')} {text}"
        if draw.random() < 0.1:
            text = f"{text} {self._frame('hints')}"
        return Example("phone", text, facts, frozenset(names[key] for key in asked))

    def unanswerable(self) -> Example:
        """A question about something of which the caller knows nothing."""
        facts, names = self._caller()
        alike = [group.split(", ") for group in self._file["alike"]]
        known = {*names, *(key for group in alike if names.keys() & group for key in group)}
        others = [key for key in self._file["facts"] if key not in known and not facts.keys() & self._all(key, "names")]
        return Example("phone", self._asking(self._draw.choice(others)), facts, frozenset())

    def read_back(self) -> Example:
        draw, (facts, names) = self._draw, self._caller()
        keys = [key for key in names if self._all(key, "stated")]
        keys = draw.sample(keys, min(len(keys), draw.choice([1, 1, 2, 2, 3, 4])))
        said, wrong = {key: facts[names[key]] for key in keys}, []
        twins = [(one, two) for one in keys for two in keys if said[one] != said[two] and self._are_twins(one, two)]
        if twins and draw.random() < 0.4:
            one, two = wrong = list(draw.choice(twins))
            said[one], said[two] = said[two], said[one]
            if draw.random() < 0.3:  # The caller has one value for both.
                facts[names[one]], wrong = said[one], [two]
        elif draw.random() < 0.5 and (other := self._other_value(keys[0], said[keys[0]])):
            said[keys[0]], wrong = other, [keys[0]]
        parts = []
        for key in draw.sample(keys, len(keys)):
            forms = [form for form in self._all(key, "stated") if form != "#" or len(keys) == 1]
            parts.append(draw.choice(forms).replace("#", self._as_said(said[key])))
        text = self._one(self._file, "read_back_frames").replace("#", draw.choice([", ", " ", " and "]).join(parts))
        if draw.random() < 0.4:
            text = " ".join(draw.sample([text, self._frame("other_details")], 2))
        return Example("phone", text, facts, frozenset(names[key] for key in wrong))

    def _caller(self) -> tuple[dict[str, str], dict[str, str]]:
        """Its facts, and the name that it has for each entry of the file."""
        draw = self._draw
        keys = draw.choice(self._file["callers"]).split(", ")
        names = {key: self._one(self._file["facts"][key], "names") for key in draw.sample(keys, draw.randint(3, 7))}
        names = {key: key if list(names.values()).count(name) > 1 else name for key, name in names.items()}
        return {name: self._one(self._file["facts"][key], "values") for key, name in names.items()}, names

    def _asking(self, key: str) -> str:
        own, called = self._all(key, "asked"), self._all(key, "called")
        if own and (not called or self._draw.random() < 0.5):
            return self._draw.choice(own)
        return self._frame("question_frames", key)

    def _frame(self, kind: str, *keys: str) -> str:
        text = self._one(self._file, kind)
        for key in keys:
            text = text.replace("#", self._draw.choice(self._all(key, "called")), 1)
        return text

    def _are_twins(self, one: str, two: str) -> bool:
        return {one, two} in ({"from account", "to account"}, {"start", "end"}, {"origin", "destination"})

    def _other_value(self, key: str, value: str) -> str | None:
        """Often as a mishearing would make it, with one digit changed or lost."""
        digits = [at for at, sign in enumerate(value) if sign.isdecimal()]
        if digits and self._draw.random() < 0.6 and not re.search(r"\d{4}-|:|m$|[a-z] \d", value):
            at = self._draw.choice(digits)
            other = self._draw.choice([*"123456789".replace(value[at], ""), *[""] * (len(digits) > 3)])
            return value[:at] + other + value[at + 1 :]
        return next(iter(_others(value, self._all(key, "values"), self._draw)), None)

    def _as_said(self, value: str) -> str:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            day = date.fromisoformat(value)
            return f"{day:%B} {day.day}" + f", {day.year}" * (day.year < 2010 or self._draw.random() < 0.3)
        return " ".join(value) if re.fullmatch(r"\d{4,}", value) and self._draw.random() < 0.3 else value

    def _all(self, key: str, part: str) -> list[str]:
        return listed(self._file["facts"][key].get(part))

    def _one(self, entry: Row, part: str) -> str:
        return self._draw.choice(listed(entry[part]))


def proposals(draw: random.Random) -> Iterator[tuple[str, str, bool]]:
    """What the agent proposes, what the caller asked for, and whether that is a yes."""
    file = yaml.safe_load((HERE / "requests.yaml").read_text("utf-8"))
    for request in file["requests"]:
        others = [one for other in file["requests"] if other is not request for one in listed(other["asked"])]
        for said in listed(request["said"]):
            right = [*listed(request["asked"]) * 2, *draw.sample(listed(file["general"]), 6)]
            wrong = [*draw.sample(others, 6), *draw.sample(listed(file["extras"]), 8)]
            yield from ((proposal, said, proposal in right) for proposal in (*right, *wrong))
