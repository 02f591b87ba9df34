"""What a caller's line means in the terms of a source: a request, values, a yes or a no."""

import re
from collections.abc import Sequence
from functools import cached_property

from ....corpora.specs.parts import NUMBER, Value
from ....fitness.text.values import digits_for_words
from ...demo_agents.classifier import wording
from ...demo_agents.slots import any_phrase, find_values, words
from ...llm.embeddings import Vectors, shared_embedder
from .source import Request, Source

OPENING_LIKENESS = 0.5
"""The least cosine between a line and the nearest phrasing of its request."""
SWITCHING_LIKENESS = 0.7
"""The same, for a line that comes in place of an answer."""
MARGIN = 0.03
"""The least lead over the next request."""

_CORRECTION = re.compile(
    r"\b(?:actually|i meant?|make (?:it|that)|scratch that|wait|sorry|on second thoughts?)\b", re.I
)
_SAID_TWICE = re.compile(r"(?<![\w$.,])([\w$][\w$.' -]*)[,.] \1(?!\w)", re.I)
_IDIOM = re.compile(
    r"\b(?:one (?:moment|sec|second|minute|more thing|thing)|no (?:problem|worries|rush|doubt|objections?))\b", re.I
)
_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|possibly|might|not (?:\w+ )?(?:sure|certain)|unsure|(?:don't|do not) know|no idea|let me think"
    r"|think about|depends|what|how|repeat|(?:say|said) (?:\w+ )?again|hold on|hang on|if)\b"
)
_NO = re.compile(r"\b(?:no|nope|nah|not|never|cannot|\w+n't|stop|wrong|incorrect|negative|(?:forget|leave) it)\b")
_YES = re.compile(
    r"\b(?:yes|yeah|yep|yup|sure|ok|okay|alright|correct|right|go ahead|go for it|do it|please do|proceed|absolutely"
    r"|certainly|definitely|of course|fine|confirm|confirmed|sounds good|affirmative|agreed?|by all means|uh huh)\b"
)


class Undefined(Exception):
    """The source does not say what follows. The message says why."""


class LineReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._labelled: list[tuple[str, str | None]] = [(wording(text), None) for text in source.not_requests]
        for request in source.requests.values():
            self._labelled += [(wording(text), request.name) for text in request.phrasings]

    @cached_property
    def _vectors(self) -> Vectors:
        return shared_embedder().cached([text for text, _ in self._labelled])

    def request(self, line: str, likeness: float) -> Request | None:
        """Each sentence is tried as well as the whole, so that small talk does not drown the request."""
        line = _CORRECTION.sub("", line)
        parts = [part for text in (line, *re.split(r"(?<=[.!?])\s+", line)) if (part := wording(text))]
        if not parts:
            return None
        best: dict[str | None, float] = {}
        for scores in shared_embedder()(parts) @ self._vectors.T:
            if self._labelled[int(scores.argmax())][1] is not None:
                for (_, name), score in zip(self._labelled, scores, strict=True):
                    best[name] = max(best.get(name, 0), float(score))
        ranked = sorted(best, key=lambda name: -best[name])
        if not ranked or ranked[0] is None or best[ranked[0]] < likeness:
            return None
        if len(ranked) > 1 and best[ranked[0]] - best[ranked[1]] < MARGIN:
            raise Undefined(f'"{line}" could be {ranked[0]} or {ranked[1] or "no request"}')
        return self._source.requests[ranked[0]]

    def values(self, line: str, names: Sequence[str], asked: str | None = None) -> dict[str, Value]:
        """Where the caller corrects a value, the later one stands."""
        found: dict[str, Value] = {}
        if not any(self._source.slots[name].type == "digits" for name in names):
            line = _SAID_TWICE.sub(r"\1", line)  # Or "2, 2" would be joined into 22, as groups of digits are.
        for part in _CORRECTION.split(_IDIOM.sub("", line)):
            found |= self._values_in(part, names, asked)
        for name, value in found.items():
            if self._source.slots[name].type in ("amount", "number"):
                is_negative = re.search(r"(?<!\w)(?:-|minus |negative )\$?\d", digits_for_words(line), re.I)
                if is_negative or float(value) < self._source.least.get(name, 0):
                    raise Undefined(f'"{line}" is under the least {name} that the source provides for')
        return found

    def _values_in(self, text: str, names: Sequence[str], asked: str | None) -> dict[str, Value]:
        slots = {name: self._source.slots[name] for name in names}
        choices = any_phrase(
            phrase for slot in slots.values() for value, others in slot.values.items() for phrase in (value, *others)
        )
        denied = rf"\b(?:not|instead of|rather than) (?:the |an? |my )?(?:{NUMBER.pattern}|{choices})"
        said = re.sub(denied, "", " ".join(words(text)))
        numbers = {word for word in said.split() if NUMBER.fullmatch(word)}
        found = find_values(text if asked and slots[asked].type == "text" else said, slots, asked)
        if asked in found and slots[asked].type == "choice":  # An answer that is said twice fills no second slot.
            found = {name: value for name, value in found.items() if name == asked or value != found[asked]}
        numeric = [name for name, slot in slots.items() if slot.type in ("amount", "number")]
        if numeric and len(numbers) > 1 and not found.keys() & {*numeric, asked}:
            raise Undefined(f'"{text.strip()}" holds several numbers')
        for name, value in found.items():
            slot = slots[name]
            if name != asked and name in numeric and sum(slots[other].type == slot.type for other in numeric) > 1:
                raise Undefined(f'"{text.strip()}" does not say which slot {value} is for')
            if slot.type == "choice":
                taken = [
                    word for key, one in found.items() for word in (str(one), *slots[key].values.get(str(one), ()))
                ]
                if find_values(re.sub(any_phrase(taken), "", said), {name: slot}):
                    raise Undefined(f'"{text.strip()}" holds several values of {name}')
        return found

    def consent(self, line: str) -> bool | None:
        """A yes, a no, or None for neither."""
        for answer, examples in ((True, self._source.agrees), (False, self._source.declines)):
            if words(line) in map(words, examples):
                return answer
        for part in reversed(_CORRECTION.split(_IDIOM.sub("", re.sub(r"(?i)\b(?:why not|make it so)\b", "yes", line)))):
            clauses = [" ".join(words(clause)) for clause in re.split(r"[,.;!?]", part)]
            answers = [
                not _NO.search(clause)
                for clause in clauses
                if not _HEDGE.search(clause) and (_NO.search(clause) or _YES.search(clause))
            ]
            if len(set(answers)) > 1 and answers[-1]:
                raise Undefined(f'"{line}" is both a no and a yes')
            if answers:
                is_hedged = answers[-1] and _HEDGE.search(" ".join(clauses).partition("yes")[0])
                return None if is_hedged else answers[-1]
        return None
