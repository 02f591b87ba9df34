"""More ways to ask for a request, written by a language model and kept only if they pass checks that need none."""

import re
from collections.abc import Mapping

from pydantic import BaseModel

from ...audio.voices.key_words import is_negation
from ...corpora.specs.model import Slot, Spec
from ...corpora.specs.parts import PLACEHOLDER
from ...corpora.values.tokens import tokens_of
from ...fitness.text.values import contains_phrase
from ..llm.client import BadReply, Llm
from ..llm.embeddings import shared_embedder

PARAPHRASES = 2
ROUNDS = 2
SPARE_CANDIDATES = 2
TOKENS_PER_CANDIDATE = 60
LEAST_SIMILARITY = 0.6
"""The cosine between the embeddings of a paraphrase and its source."""
MOST_SHARED_WORDS = 0.7
"""Of all the words in the two sentences."""
MOST_EXTRA_WORDS = 10

_INSTRUCTIONS = """\
You reword what a caller says on the phone. Each rewording is one short spoken sentence by the same caller.
It means the same, in different words. Add no detail, number or negation, and leave none out."""
_SPEAKABLE = re.compile(r"[\w .,?!'\u2019$£€%&;-]+")


def paraphrases(llm: Llm, spec: Spec, request: str, phrasing: str) -> list[str]:
    """Other ways to say one phrasing of a request. The model sees no phrasing but that one."""
    kept: list[str] = []
    for seed in range(ROUNDS):
        if len(kept) >= PARAPHRASES:
            break
        for candidate in _candidates(llm, request, phrasing, PARAPHRASES + SPARE_CANDIDATES, seed):
            is_new = all(_is_reworded(other, candidate) for other in (phrasing, *kept))
            if is_new and _means_the_same(phrasing, candidate, spec.slots):
                kept.append(candidate)
    return kept[:PARAPHRASES]


class Rewordings(BaseModel):
    rewordings: list[str]


def _candidates(llm: Llm, request: str, phrasing: str, wanted: int, seed: int) -> list[str]:
    placeholders = " and ".join(found[0] for found in PLACEHOLDER.finditer(phrasing))
    keep = f" Each must hold {placeholders}, with the braces." if placeholders else ""
    question = f'The topic is "{request}". Give {wanted} rewordings of this sentence.{keep}\n\n{phrasing}'
    try:
        reply = llm.ask(_INSTRUCTIONS, question, Rewordings, seed=seed, max_tokens=TOKENS_PER_CANDIDATE * wanted)
    except BadReply:
        return []
    return [" ".join(text.split()) for text in reply.rewordings]


def _is_reworded(source: str, candidate: str) -> bool:
    before, after = set(_words(source)), set(_words(candidate))
    return bool(after - before) and len(before & after) <= MOST_SHARED_WORDS * len(before | after)


def _means_the_same(source: str, candidate: str, slots: Mapping[str, Slot]) -> bool:
    """Embeddings barely notice a changed number, choice or negation, so those are compared exactly."""
    if not _SPEAKABLE.fullmatch(PLACEHOLDER.sub(" ", candidate)):
        return False
    if len(_words(candidate)) > len(_words(source)) + MOST_EXTRA_WORDS:
        return False
    if _facts(source, slots) != _facts(candidate, slots):
        return False
    examples = {name: next(iter((*slot.examples, *slot.values)), name) for name, slot in slots.items()}
    filled = [PLACEHOLDER.sub(lambda found: examples[found[1]], text) for text in (source, candidate)]
    first, second = shared_embedder()(filled)
    return float(first @ second) >= LEAST_SIMILARITY


def _facts(template: str, slots: Mapping[str, Slot]) -> tuple[object, ...]:
    """All that could change which way a test goes."""
    text = PLACEHOLDER.sub(" ; ", template)
    numbers = [token.text for token in tokens_of(text) if token.kind != "word"]
    choices = {
        (name, choice)
        for name, slot in slots.items()
        for choice, synonyms in slot.values.items()
        if any(contains_phrase(text, words) for words in (choice.replace("_", " "), *synonyms))
    }
    # A value brings its own unit, so "${amount}" or "{amount} dollars" would say it twice.
    units = re.findall(r"[$£€%]|\b(?:dollar|buck|cent|pound|euro)(?=s?\b)|\bpercent\b", text.lower())
    return sorted(PLACEHOLDER.findall(template)), sorted(numbers), choices, units, sum(map(is_negation, text.split()))


def _words(template: str) -> list[str]:
    return [token.text for token in tokens_of(PLACEHOLDER.sub(" ", template))]
