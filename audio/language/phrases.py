"""A language's `phrases.yaml`: what a caller says in it, and its glossary of English words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from unicodedata import combining, normalize

import yaml

from .languages import Language, language_of

Words = tuple[str, ...]

_CHOICE = re.compile(r"\{([^{}]*)\}")
_OUTSIDE_A_CHOICE = re.compile(r"\|(?![^{]*\})")


@dataclass(frozen=True)
class Phrases:
    """The file's comments describe each part."""

    caller: Mapping[str, Sequence[str]]
    naming: Mapping[str, str]
    compounds: str = ""
    links: str = ""
    forms: Mapping[str, str] = field(default_factory=dict)
    spellings: Mapping[str, str] = field(default_factory=dict)
    verbs: str = ""
    nouns: str = ""
    in_names: str = ""
    words: str = ""

    @cached_property
    def glossary(self) -> dict[Words, str]:
        """An entry is also found without its accents, unless that spelling has an entry of its own."""
        exact = dict([*self._conjugated(), *_entries(self.nouns), *_entries(self.words)])
        return {tuple(map(unaccented, words)): english for words, english in exact.items()} | exact

    @cached_property
    def name_words(self) -> dict[str, str]:
        """Those of which the name of a tool or an argument may be made, without their accents."""
        verbs = ((words, english.split()[0]) for words, english in _entries(self.verbs))
        entries = (*verbs, *_entries(self.nouns), *_entries(self.in_names))
        return {unaccented(words[0]): english for words, english in entries if len(words) == 1}

    @cached_property
    def own_nouns(self) -> dict[str, str]:
        """By their English, in lower case."""
        return {english.lower(): " ".join(words) for words, english in reversed([*_entries(self.nouns)])}

    @cached_property
    def english_words(self) -> frozenset[str]:
        """Those of the glossary that are not also words of its own, and so show a name to be English."""
        own = {word for words in self.glossary for word in words}
        return (
            frozenset(word for english in self.glossary.values() for word in english.lower().split())
            - own
            - {"pin", "id", "email"}
        )

    def _conjugated(self) -> Iterator[tuple[Words, str]]:
        forms = {ending: [*_entries(text)] for ending, text in self.forms.items()}
        for (verb,), english in _entries(self.verbs):
            do, done, doing = english.split()
            ending = next(ending for ending in forms if verb.endswith(ending))
            stem = verb.removesuffix(ending)
            before_e = next((stem[:-1] + new for old, new in self.spellings.items() if verb.endswith(old)), stem)
            for words, gloss in forms[ending]:
                said = tuple(word.replace("~", before_e if word.startswith(("~e", "~é")) else stem) for word in words)
                yield said, gloss.format(do=do, done=done, doing=doing)


@cache
def phrases_of(language: Language) -> Phrases:
    """English stands in for a language that has none."""
    text = (files(str(language.home or language_of(None).home)) / "phrases.yaml").read_text(encoding="utf-8")
    return Phrases(**yaml.safe_load(text))


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(letter for letter in normalize("NFD", word) if not combining(letter))


def _entries(text: str) -> Iterator[tuple[Words, str]]:
    for entry in filter(str.strip, re.split("[;\n]", text)):
        own, _, english = entry.partition("=")
        for alternative in _OUTSIDE_A_CHOICE.split(own):
            yield from ((tuple(phrase.split()), english.strip()) for phrase in _expanded(alternative))


def _expanded(phrase: str) -> list[str]:
    if not (found := _CHOICE.search(phrase)):
        return [phrase]
    before, after = phrase[: found.start()], phrase[found.end() :]
    return [whole for choice in found[1].split("|") for whole in _expanded(before + choice + after)]
